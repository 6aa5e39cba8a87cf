// A buffer after an event, with the layout that the shaders give it.
#pragma once

#include "replay/vulkan/state.h"

bool buffer_after(struct replay *replay, uint64_t event, uint64_t resource,
                  struct replay_buffer *buffer);
