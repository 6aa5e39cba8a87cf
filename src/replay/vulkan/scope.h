// Records the program's commands, keeping track of all that they have begun and not yet ended, so
// that the replay can stop anywhere. At a stepwise pace it stops after each action, and takes up
// the pass and the state again in a new command buffer.
#pragma once

#include "replay/vulkan/feedback.h"
#include "replay/vulkan/rendering.h"
#include "replay/vulkan/settings.h"

struct scope *scope_create(void);
void scope_destroy(struct scope *scope);
// Forgets everything, before a replay.
void scope_reset(struct scope *scope);
const struct rendering *scope_rendering(const struct scope *scope);
// What the program's command buffer has set, at any pace but the faithful one.
const setting_list *scope_settings(const struct scope *scope);
// Linked. NULL if the program has none open.
const struct vkCmdBeginConditionalRenderingEXT *scope_condition(const struct scope *scope);
// Whether a stop has ended one of the program's queries early.
bool scope_has_cut_a_query(const struct scope *scope);

// Whether a query, transform feedback or a condition is open.
bool scope_watches_draws(const struct scope *scope);

// Any command of a command buffer, with linked arguments that last as long as the replay.
bool scope_record(struct replay *replay, enum command_id id, const void *arguments);
// Ends all that is open in our command buffer, runs it, and waits. The next command takes it up.
bool scope_finish(struct replay *replay);
// The same, and then begins another in the program's pass and with its state. At any pace but the
// faithful one.
bool scope_take_up(struct replay *replay);
