// The objects that users see.
#pragma once

#include "replay/d3d/state.h"

bool resources_list(struct replay *replay, replay_resources *resources);
