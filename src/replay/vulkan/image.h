// An image after an event, as a picture.
#pragma once

#include "replay/vulkan/state.h"

bool image_after(struct replay *replay, uint64_t event, uint64_t resource, struct image *image);
// As it is now. No commands may be pending.
bool image_read(struct replay *replay, struct target target, struct image *image);
