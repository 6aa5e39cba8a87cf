// Times each action: by timestamps, or where those are no durations, by submitting it alone.
#pragma once

#include "replay/vulkan/state.h"

bool timing_replay(struct replay *replay, struct replay_timing *timing);
// Around the recording of each action. They do nothing unless the replay is timed.
bool timing_before(struct replay *replay);
bool timing_after(struct replay *replay);
