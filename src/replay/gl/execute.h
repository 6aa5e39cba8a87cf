// Replays calls. A call that the driver refuses is a problem to report; only a failure of the
// replay itself, such as a context that cannot be made, is an error.
#pragma once

#include "replay/gl/state.h"

bool execute_stored(struct replay *replay, const struct call *stored);
// Whether a replay leaves the call out.
bool execute_is_skipped(const struct call *stored, const struct command *command);
// The driver runs an action some time after its call, so a failure there seems a later event's.
void execute_expect_vagueness(struct replay *replay);
