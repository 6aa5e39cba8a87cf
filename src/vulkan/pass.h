// Render passes, read alike whichever of the two commands made them.
#pragma once

#include "vulkan/object.h"

struct pass_attachment {
    VkImageLayout initial, final, stencil_initial, stencil_final;
};

struct pass_subpass {
    uint32_t color; // the first colour attachment in use, or VK_ATTACHMENT_UNUSED
    uint32_t depth; // likewise, for depth and stencil
    uint32_t view_mask;
};

static inline bool pass_is_second_kind(const struct object *pass)
{
    return command_table[pass->created_by].canonical == COMMAND_vkCreateRenderPass2;
}

// These take NULL for a pass with nothing in it, and any index.
uint32_t pass_subpass_count(const struct object *pass);
struct pass_subpass pass_subpass(const struct object *pass, uint32_t index);
struct pass_attachment pass_attachment(const struct object *pass, uint32_t index);

// The image views that an instance of a pass has as its attachments.
struct object *const *pass_views(const VkRenderPassBeginInfo *begin, uint32_t *count);
