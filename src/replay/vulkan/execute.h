// Runs a capture's steps.
#pragma once

#include "replay/vulkan/state.h"

// Puts everything back as it was when the capture began.
bool execute_reset(struct replay *replay, enum pace pace);
// From where the replay stands: runs up to an event, that included, and waits.
bool execute_through(struct replay *replay, uint64_t event);
// From wherever the replay stands, and waits. Whatever is open is then closed in our command
// buffer, and every attachment holds what has been drawn. `replay->execution` and the scope tell
// the state at that moment. It goes on from the last seek if it can.
bool execute_seek(struct replay *replay, struct moment moment);
// After a seek, goes on to a later moment without waiting for the device, so only the state is
// that moment's. Call `scope_finish` before reading a resource, and before the request ends.
bool execute_approach(struct replay *replay, struct moment moment);
// Whether a seek would need no reset.
bool execute_can_reach(const struct replay *replay, struct moment moment);
// Call this after changing any of the program's resources, so that the next seek resets.
void execute_forget(struct replay *replay);
// Makes the shadow of each descriptor set what it is after so many steps. A walk over the steps
// that writes to the shadows begins with 0, and ends with `replay->steps_run`.
void execute_shadow_sets(struct replay *replay, size_t steps);
// For such a walk: if the step writes to sets, writes the same to their shadows.
void execute_follow_sets(const struct step *step);
// Makes every buffer that has an address, if a pipeline may read or write through one.
bool execute_reach_addresses(struct replay *replay, const struct object *pipeline);
// The step that an event is, or NULL.
const struct step *execute_step_of(const struct replay *replay, uint64_t event);
// Destroys all of the driver's objects.
void execute_release(struct replay *replay);
