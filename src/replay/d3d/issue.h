// Gives one step's call to the runtime.
#pragma once

#include "replay/d3d/state.h"

// Whether the replay makes the call at all.
bool issue_is_wanted(const struct replay *replay, const struct step *step);
// Whether it changes only the context's state.
bool issue_only_sets_state(const struct step *step);
// The step is wanted, and its device is the present one.
bool issue_step(struct replay *replay, const struct step *step);
// Forgets the command lists that are running.
void issue_reset(struct replay *replay);
