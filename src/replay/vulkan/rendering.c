#include "replay/vulkan/rendering.h"

#include "replay/vulkan/make.h"
#include "vulkan/pass.h"

static void drop_resolve(const VkRenderingAttachmentInfo *attachment)
{
    if (attachment)
        ((VkRenderingAttachmentInfo *)attachment)->resolveMode = VK_RESOLVE_MODE_NONE;
}

static bool enter_dynamic(struct replay *replay, const VkRenderingInfo *given, unsigned variant)
{
    VkRenderingInfo *real = make_real(replay, &shape_VkRenderingInfo, given, variant);
    if (!real)
        return false;
    // A pass that is suspended is simply left open, and secondaries are inlined.
    real->flags &= ~(VK_RENDERING_SUSPENDING_BIT | VK_RENDERING_RESUMING_BIT |
                     VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT);
    if (variant & PASS_UNRESOLVED) {
        for (uint32_t i = 0; i < real->colorAttachmentCount; i++)
            drop_resolve(&real->pColorAttachments[i]);
        drop_resolve(real->pDepthAttachment);
        drop_resolve(real->pStencilAttachment);
    }
    return make_call(replay, replay->device, COMMAND_vkCmdBeginRendering,
                     &(struct vkCmdBeginRendering){replay->device->commands, real});
}

bool rendering_enter(struct replay *replay, struct rendering *rendering, unsigned variant)
{
    const struct device *device = replay->device;
    if (rendering->dynamic)
        return rendering->is_entered = enter_dynamic(replay, rendering->dynamic, variant);
    if (!rendering->pass->renderPass || !rendering->pass->framebuffer)
        return FAIL(replay->error, ERROR_REPLAY_FAILED,
                    "The program began a render pass whose pass or framebuffer it had destroyed.");
    VkRenderPassBeginInfo *real =
        make_real(replay, &shape_VkRenderPassBeginInfo, rendering->pass, 0);
    if (!real ||
        !(real->renderPass = make_pass(replay, OBJECT(rendering->pass->renderPass), variant)))
        return false;
    device->call.vkCmdBeginRenderPass(device->commands, real, VK_SUBPASS_CONTENTS_INLINE);
    for (uint32_t i = 0; i < rendering->subpass; i++)
        device->call.vkCmdNextSubpass(device->commands, VK_SUBPASS_CONTENTS_INLINE);
    return rendering->is_entered = true;
}

static uint32_t subpasses_left(const struct rendering *rendering)
{
    uint32_t count = rendering->pass ? pass_subpass_count(OBJECT(rendering->pass->renderPass)) : 0;
    return count > rendering->subpass ? count - rendering->subpass - 1 : 0;
}

void rendering_next_subpass(const struct replay *replay, struct rendering *rendering)
{
    if (!subpasses_left(rendering))
        return;
    rendering->subpass++;
    if (rendering->is_entered)
        replay->device->call.vkCmdNextSubpass(replay->device->commands, VK_SUBPASS_CONTENTS_INLINE);
}

void rendering_leave(const struct replay *replay, struct rendering *rendering)
{
    const struct device *device = replay->device;
    if (!rendering->is_entered)
        return;
    for (uint32_t i = subpasses_left(rendering); i; i--)
        device->call.vkCmdNextSubpass(device->commands, VK_SUBPASS_CONTENTS_INLINE);
    (rendering->dynamic ? device->call.vkCmdEndRendering
                        : device->call.vkCmdEndRenderPass)(device->commands);
    rendering->is_entered = false;
}

struct object *rendering_target(const struct rendering *rendering)
{
    const VkRenderingInfo *info = rendering->dynamic;
    for (uint32_t i = 0; info && i < info->colorAttachmentCount; i++)
        if (info->pColorAttachments[i].imageView)
            return OBJECT(info->pColorAttachments[i].imageView);
    if (info && info->pDepthAttachment && info->pDepthAttachment->imageView)
        return OBJECT(info->pDepthAttachment->imageView);
    if (info)
        return info->pStencilAttachment ? OBJECT(info->pStencilAttachment->imageView) : NULL;
    if (!rendering->pass)
        return NULL;
    uint32_t count;
    struct object *const *views = pass_views(rendering->pass, &count);
    struct pass_subpass subpass =
        pass_subpass(OBJECT(rendering->pass->renderPass), rendering->subpass);
    return subpass.color < count   ? views[subpass.color]
           : subpass.depth < count ? views[subpass.depth]
                                   : NULL;
}

uint32_t rendering_views(const struct rendering *rendering)
{
    uint32_t mask =
        !rendering->is_entered ? 0
        : rendering->dynamic
            ? rendering->dynamic->viewMask
            : pass_subpass(OBJECT(rendering->pass->renderPass), rendering->subpass).view_mask;
    return mask ? (uint32_t)__builtin_popcount(mask) : 1;
}
