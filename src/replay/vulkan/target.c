#include "replay/vulkan/target.h"

#include "replay/vulkan/scope.h"

struct target target_of_view(const struct object *view)
{
    if (!view)
        return (struct target){0};
    const VkImageSubresourceRange *range =
        &((const VkImageViewCreateInfo *)view->info)->subresourceRange;
    return (struct target){view_image(view), range->aspectMask, range->baseMipLevel,
                           range->baseArrayLayer};
}

// The first region's.
#define COPIED_TO(given, layers)                                                            \
    ((given)->regionCount                                                                   \
         ? (struct target){OBJECT((given)->dstImage), (given)->pRegions->layers.aspectMask, \
                           (given)->pRegions->layers.mipLevel,                              \
                           (given)->pRegions->layers.baseArrayLayer}                        \
         : (struct target){0})

static struct target written_by(enum command_id id, const union any_arguments *given)
{
    switch (command_table[id].canonical) {
    case COMMAND_vkCmdClearColorImage:
    case COMMAND_vkCmdClearDepthStencilImage: { // their parameters are laid out alike
        const VkImageSubresourceRange *range = given->vkCmdClearColorImage.pRanges;
        return given->vkCmdClearColorImage.rangeCount
                   ? (struct target){OBJECT(given->vkCmdClearColorImage.image), range->aspectMask,
                                     range->baseMipLevel, range->baseArrayLayer}
                   : (struct target){0};
    }
    case COMMAND_vkCmdCopyBufferToImage:
        return COPIED_TO(&given->vkCmdCopyBufferToImage, imageSubresource);
    case COMMAND_vkCmdCopyBufferToImage2:
        return COPIED_TO(given->vkCmdCopyBufferToImage2.pCopyBufferToImageInfo, imageSubresource);
    case COMMAND_vkCmdCopyImage:
        return COPIED_TO(&given->vkCmdCopyImage, dstSubresource);
    case COMMAND_vkCmdCopyImage2:
        return COPIED_TO(given->vkCmdCopyImage2.pCopyImageInfo, dstSubresource);
    case COMMAND_vkCmdBlitImage:
        return COPIED_TO(&given->vkCmdBlitImage, dstSubresource);
    case COMMAND_vkCmdBlitImage2:
        return COPIED_TO(given->vkCmdBlitImage2.pBlitImageInfo, dstSubresource);
    case COMMAND_vkCmdResolveImage:
        return COPIED_TO(&given->vkCmdResolveImage, dstSubresource);
    case COMMAND_vkCmdResolveImage2:
        return COPIED_TO(given->vkCmdResolveImage2.pResolveImageInfo, dstSubresource);
    default:
        return (struct target){0};
    }
}

void target_follow(struct replay *replay, enum command_id id, const void *arguments)
{
    const struct rendering *rendering = scope_rendering(replay->scope);
    struct target target = rendering_is_open(rendering)
                               ? target_of_view(rendering_target(rendering))
                               : written_by(id, arguments);
    if (target.image)
        replay->target = target;
}

void target_follow_present(struct replay *replay, const struct call *presented)
{
    struct object *image =
        map_get(&replay->entities, presented->arguments[PRESENTED_SURFACE].value.u);
    if (image && image->kind == KIND_IMAGE)
        replay->target = (struct target){.image = image, .aspects = VK_IMAGE_ASPECT_COLOR_BIT};
}
