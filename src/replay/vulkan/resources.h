// The objects of a capture that are worth listing. It needs no driver.
#pragma once

#include "replay/vulkan/state.h"

void resources_list(const struct replay *replay, replay_resources *resources);
