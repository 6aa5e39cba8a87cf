#include "vulkan/pass.h"

uint32_t pass_subpass_count(const struct object *pass)
{
    if (!pass)
        return 0;
    return pass_is_second_kind(pass) ? ((const VkRenderPassCreateInfo2 *)pass->info)->subpassCount
                                     : ((const VkRenderPassCreateInfo *)pass->info)->subpassCount;
}

#define READ_SUBPASS(found, given)                                                \
    do {                                                                          \
        for (uint32_t i = (given)->colorAttachmentCount; i--;)                    \
            if ((given)->pColorAttachments[i].attachment != VK_ATTACHMENT_UNUSED) \
                (found).color = (given)->pColorAttachments[i].attachment;         \
        if ((given)->pDepthStencilAttachment)                                     \
            (found).depth = (given)->pDepthStencilAttachment->attachment;         \
    } while (0)

struct pass_subpass pass_subpass(const struct object *pass, uint32_t index)
{
    struct pass_subpass found = {VK_ATTACHMENT_UNUSED, VK_ATTACHMENT_UNUSED, 0};
    if (index >= pass_subpass_count(pass))
        return found;
    if (pass_is_second_kind(pass)) {
        const VkRenderPassCreateInfo2 *info = pass->info;
        READ_SUBPASS(found, &info->pSubpasses[index]);
        found.view_mask = info->pSubpasses[index].viewMask;
        return found;
    }
    const VkRenderPassCreateInfo *info = pass->info;
    const VkRenderPassMultiviewCreateInfo *views =
        CHAINED(info->pNext, RENDER_PASS_MULTIVIEW_CREATE_INFO);
    READ_SUBPASS(found, &info->pSubpasses[index]);
    found.view_mask = views && index < views->subpassCount ? views->pViewMasks[index] : 0;
    return found;
}

#define LAYOUTS_OF(given)                                                                      \
    (struct pass_attachment)                                                                   \
    {                                                                                          \
        (given).initialLayout, (given).finalLayout, (given).initialLayout, (given).finalLayout \
    }

struct pass_attachment pass_attachment(const struct object *pass, uint32_t index)
{
    const VkRenderPassCreateInfo *first = pass ? pass->info : NULL;
    if (!pass || index >= first->attachmentCount) // both kinds have it in the same place
        return (struct pass_attachment){0};
    if (!pass_is_second_kind(pass))
        return LAYOUTS_OF(first->pAttachments[index]);
    const VkAttachmentDescription2 *given =
        &((const VkRenderPassCreateInfo2 *)pass->info)->pAttachments[index];
    const VkAttachmentDescriptionStencilLayout *stencil =
        CHAINED(given->pNext, ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT);
    struct pass_attachment found = LAYOUTS_OF(*given);
    if (stencil) {
        found.stencil_initial = stencil->stencilInitialLayout;
        found.stencil_final = stencil->stencilFinalLayout;
    }
    return found;
}

struct object *const *pass_views(const VkRenderPassBeginInfo *begin, uint32_t *count)
{
    const VkFramebufferCreateInfo *info =
        begin->framebuffer ? OBJECT(begin->framebuffer)->info : NULL;
    const VkRenderPassAttachmentBeginInfo *given =
        CHAINED(begin->pNext, RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    if (info && info->pAttachments) {
        *count = info->attachmentCount;
        return (struct object *const *)info->pAttachments;
    }
    *count = given ? given->attachmentCount : 0;
    return given ? (struct object *const *)given->pAttachments : NULL;
}
