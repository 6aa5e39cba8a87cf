// What a capture needs of a device, against what this one has.
#pragma once

#include "replay/vulkan/state.h"

// Each fails with an error that names all that is lacking.
bool needs_check_device(struct replay *replay, const VkDeviceCreateInfo *info);
bool needs_check_image(struct replay *replay, const struct object *image,
                       const VkImageCreateInfo *info);
