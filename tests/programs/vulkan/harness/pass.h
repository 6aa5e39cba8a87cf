#pragma once

#include "image.h"

enum pass_start {
    PASS_CLEARS,
    PASS_KEEPS,
    PASS_DISCARDS
};

/* One subpass. Attachments come in this order, are stored, and end in their resting layouts. */
struct pass_description {
    const struct image *color, *depth, *resolve;
    enum pass_start start;
    uint32_t view_mask;
};

struct pass {
    VkRenderPass handle;
    VkFramebuffer framebuffer;
};

/* They order subpass 0 after all earlier work, and before all later work. */
extern const VkSubpassDependency pass_dependencies[2];

VkRenderPass pass_create_handle(struct pass_description description);
VkFramebuffer pass_create_framebuffer(VkRenderPass pass, struct pass_description description);
struct pass pass_create(struct pass_description description);
VkFramebuffer pass_create_framebuffer_of_views(VkRenderPass pass, uint32_t count,
                                               const VkImageView *views);

/* The colour to clear to depends on the frame. Depth is cleared to 1 and stencil to 0. */
VkClearValue pass_background(int frame);
void pass_begin(VkCommandBuffer commands, struct pass pass, int frame, VkSubpassContents contents);

/* For dynamic rendering. The image is cleared to the background or kept, as `start` says. */
VkRenderingAttachmentInfo pass_describe_attachment(const struct image *image, enum pass_start start,
                                                   int frame);
void pass_begin_rendering(VkCommandBuffer commands, VkRenderingFlags flags,
                          const VkRenderingAttachmentInfo *color,
                          const VkRenderingAttachmentInfo *depth);
