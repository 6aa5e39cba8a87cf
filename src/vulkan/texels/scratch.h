// A 2D image of our own, for the length of one transfer. A zeroed one can be released.
#pragma once

#include "vulkan/texels/batch.h"
#include "vulkan/texels/format.h"

struct scratch {
    VkImage image;
    VkDeviceMemory memory;
    const struct format *format;
    VkImageView attached, sampled;
    VkImageLayout layout; // as of the last command recorded
};

// Release it whether or not this works.
VkResult scratch_init(struct scratch *scratch, struct batch *batch, VkFormat format,
                      VkExtent2D extent, VkSampleCountFlagBits samples, VkImageUsageFlags usage);
// Makes a view to attach, and one of the `sampled` aspect unless that is 0.
VkResult scratch_make_views(struct scratch *scratch, struct batch *batch,
                            VkImageAspectFlags sampled);
// No command that uses it may be pending.
void scratch_release(struct scratch *scratch, struct batch *batch);
// Records a full barrier and a change of layout.
void scratch_enter(struct scratch *scratch, struct batch *batch, VkImageLayout layout);
