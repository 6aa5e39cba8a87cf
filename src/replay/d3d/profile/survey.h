// The back end's `survey`.
#pragma once

#include "replay/d3d/state.h"

bool survey_replay(struct replay *replay, struct replay_survey *survey);
