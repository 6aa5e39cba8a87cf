// The program's render pass, of either kind, which the replay may leave and enter again.
#pragma once

#include "replay/vulkan/state.h"

struct rendering {
    // One of these two, if the program is in a pass. Both are linked.
    const VkRenderPassBeginInfo *pass;
    const VkRenderingInfo *dynamic;
    uint32_t subpass;
    bool is_entered; // in our command buffer
};

static inline bool rendering_is_open(const struct rendering *rendering)
{
    return rendering->pass || rendering->dynamic;
}

// Records the beginning of the pass, and goes on to its present subpass.
bool rendering_enter(struct replay *replay, struct rendering *rendering, unsigned variant);
void rendering_next_subpass(const struct replay *replay, struct rendering *rendering);
// Records the subpasses that are left, with nothing in them, and the end. Does nothing outside one.
void rendering_leave(const struct replay *replay, struct rendering *rendering);

// The first colour attachment, or else depth; or NULL.
struct object *rendering_target(const struct rendering *rendering);
// How many queries each one stands for: the views of a multiview pass, and otherwise 1.
uint32_t rendering_views(const struct rendering *rendering);
