// Which layout each part of an image is in, which Vulkan cannot be asked.
#pragma once

#include "vulkan/object.h"
#include "vulkan/texels/format.h"
#include "vulkan/texels/transfer.h"

// An image has a part for each aspect, level and layer, numbered with the layer changing fastest.
size_t layouts_count(const struct object *image);
// One for each part. They start as the image's initial layout.
VkImageLayout *layouts_of(struct object *image);
// A part, with the image's handle and the layout that it is in.
struct transfer_image layouts_part(struct object *image, size_t index);
// SIZE_MAX if there is no such part.
size_t layouts_index(const struct object *image, VkImageAspectFlagBits aspect, uint32_t level,
                     uint32_t layer);
// Calls `visit` with the number of each part in a range.
void layouts_visit(struct object *image, VkImageSubresourceRange range,
                   void (*visit)(struct object *image, size_t index, void *context), void *context);

void layouts_set(struct object *image, VkImageSubresourceRange range, VkImageLayout layout);

static inline bool layout_is_defined(VkImageLayout layout)
{
    return layout != VK_IMAGE_LAYOUT_UNDEFINED && layout != VK_IMAGE_LAYOUT_PREINITIALIZED;
}

struct layout_change {
    struct object *image;
    VkImageSubresourceRange range;
    VkImageLayout from, to;
    uint32_t from_family, to_family; // equal unless it goes from one queue family to another
};

static inline bool family_is_outside(uint32_t family)
{
    return family == VK_QUEUE_FAMILY_EXTERNAL || family == VK_QUEUE_FAMILY_FOREIGN_EXT;
}

// Whether it takes the image from another process or API. Only `from` tells how that left it.
static inline bool layout_change_is_arrival(const struct layout_change *change)
{
    return change->from_family != change->to_family && family_is_outside(change->from_family);
}

typedef void layout_visitor(const struct layout_change *change, void *context);

// The changes that a command makes. Those of a render pass all count from its beginning.
void layouts_visit_changes(enum command_id id, const void *arguments, layout_visitor *visit,
                           void *context);
// Makes them.
void layouts_follow(enum command_id id, const void *arguments);
