// Which queue family has each part of an image, so that we read it as Vulkan allows. With the lock.
#pragma once

#include "hooks/vulkan/queue.h"
#include "vulkan/layouts.h"

// For each change of layout or of family, as the driver is about to get it.
void ownership_follow(struct queue *queue, const struct layout_change *change);
// Reads a part on whichever queue may and can, and leaves the image as it was, a release that
// awaits its acquire included. `queue` has been entered.
VkResult ownership_read(struct queue *queue, struct object *image,
                        const struct transfer_image *part, void *out);
