// The texels and layouts of images.
#pragma once

#include "replay/vulkan/state.h"

// Changes our copy of an image's description to suit the replay, and checks that it can be made.
bool pictures_adapt(struct replay *replay, const struct object *image, VkImageCreateInfo *info);
// Gives an image what it held when the capture began. Parts that held nothing get zeros.
bool pictures_restore(struct replay *replay, struct entity *image);
// A write by the program. No commands may be pending.
bool pictures_write(struct replay *replay, const struct call *call);
// A part as the driver has it now.
struct transfer_image pictures_part(struct object *image, size_t index);
