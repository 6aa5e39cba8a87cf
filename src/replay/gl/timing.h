// Times each action of a replay, while `replay->timer` is set.
#pragma once

#include "replay/gl/state.h"

bool timing_replay(struct replay *replay, struct replay_timing *timing);

// Before each action and glBegin, and after each action.
void timing_start(struct replay *replay, const struct call *call);
void timing_stop(struct replay *replay);
