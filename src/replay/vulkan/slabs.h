// Allocations that many images lie in, for a capture with too many to give each its own. A device
// may allow as few as 4,096.
#pragma once

#include "replay/vulkan/device.h"

bool slabs_are_needed(const struct replay *replay);
bool slabs_suit(const struct device *device, const struct entity *image,
                VkMemoryRequirements needs);
// Binds an image that suits.
bool slabs_place(struct replay *replay, struct device *device, struct entity *image,
                 VkMemoryRequirements needs);
// For any entity that the driver no longer has. A slab goes with its last image.
void slabs_leave(struct device *device, struct entity *entity);
