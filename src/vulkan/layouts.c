#include "vulkan/layouts.h"

#include "vulkan/pass.h"

static const struct format *format_of(const struct object *image)
{
    return format_find(image_info(image)->format);
}

static size_t per_aspect(const struct object *image)
{
    return (size_t)image_info(image)->mipLevels * image_info(image)->arrayLayers;
}

size_t layouts_count(const struct object *image)
{
    const struct format *format = format_of(image);
    return format ? (size_t)__builtin_popcount(format->aspects) * per_aspect(image) : 0;
}

VkImageLayout *layouts_of(struct object *image)
{
    if (!image->layouts) {
        size_t count = layouts_count(image);
        image->layouts = arena_allocate(&image->arena, count * sizeof(*image->layouts));
        for (size_t i = 0; i < count; i++)
            image->layouts[i] = image_info(image)->initialLayout;
    }
    return image->layouts;
}

struct transfer_image layouts_part(struct object *image, size_t index)
{
    const VkImageCreateInfo *info = image_info(image);
    return (struct transfer_image){
        .image = HANDLE(VkImage, image),
        .type = info->imageType,
        .format = info->format,
        .extent = info->extent,
        .samples = info->samples,
        .aspect = format_of(image)->parts[index / per_aspect(image)].aspect,
        .level = (uint32_t)(index % per_aspect(image) / info->arrayLayers),
        .layer = (uint32_t)(index % info->arrayLayers),
        .layout = layouts_of(image)[index],
    };
}

size_t layouts_index(const struct object *image, VkImageAspectFlagBits aspect, uint32_t level,
                     uint32_t layer)
{
    const VkImageCreateInfo *info = image_info(image);
    const struct format *format = format_of(image);
    const struct format_part *part = format ? format_part(format, aspect) : NULL;
    if (!part || level >= info->mipLevels || layer >= info->arrayLayers)
        return SIZE_MAX;
    return (size_t)(part - format->parts) * per_aspect(image) + (size_t)level * info->arrayLayers +
           layer;
}

void layouts_visit(struct object *image, VkImageSubresourceRange range,
                   void (*visit)(struct object *image, size_t index, void *context), void *context)
{
    const VkImageCreateInfo *info = image_info(image);
    const struct format *format = format_of(image);
    // In a view of a 3D image, the layers are its slices.
    if (info->imageType == VK_IMAGE_TYPE_3D)
        range.baseArrayLayer = 0;
    uint64_t levels = MINIMUM((uint64_t)range.baseMipLevel + range.levelCount, info->mipLevels);
    uint64_t layers = MINIMUM((uint64_t)range.baseArrayLayer + range.layerCount, info->arrayLayers);
    for (size_t part = 0; format && part < ARRAY_COUNT(format->parts); part++) {
        // The colour aspect stands for all planes.
        VkImageAspectFlags aspect = format->parts[part].aspect;
        if (!aspect || !(range.aspectMask & (aspect | VK_IMAGE_ASPECT_COLOR_BIT)))
            continue;
        for (uint32_t level = range.baseMipLevel; level < levels; level++)
            for (uint32_t layer = range.baseArrayLayer; layer < layers; layer++)
                visit(image, part * per_aspect(image) + (size_t)level * info->arrayLayers + layer,
                      context);
    }
}

static void set_one(struct object *image, size_t index, void *layout)
{
    layouts_of(image)[index] = *(VkImageLayout *)layout;
}

void layouts_set(struct object *image, VkImageSubresourceRange range, VkImageLayout layout)
{
    layouts_visit(image, range, set_one, &layout);
}

// A barrier whose layouts and families are equal changes none, whatever they are.
#define VISIT_BARRIERS(owner)                                                                     \
    for (uint32_t at = 0; at < (owner)->imageMemoryBarrierCount; at++) {                          \
        __auto_type barrier = &(owner)->pImageMemoryBarriers[at];                                 \
        struct layout_change change = {                                                           \
            OBJECT(barrier->image), barrier->subresourceRange,    barrier->oldLayout,             \
            barrier->newLayout,     barrier->srcQueueFamilyIndex, barrier->dstQueueFamilyIndex};  \
        if (change.image && (change.from != change.to || change.from_family != change.to_family)) \
            visit(&change, context);                                                              \
    }

// By "Render Pass Creation" in the specification, only the layers that a pass draws to change.
static void visit_layers(struct layout_change change, const VkRenderPassBeginInfo *begin,
                         layout_visitor *visit, void *context)
{
    const struct object *pass = OBJECT(begin->renderPass);
    uint32_t views = 0, first = change.range.baseArrayLayer;
    for (uint32_t i = 0; i < pass_subpass_count(pass); i++)
        views |= pass_subpass(pass, i).view_mask;
    if (!views && begin->framebuffer)
        change.range.layerCount =
            MINIMUM(change.range.layerCount,
                    ((const VkFramebufferCreateInfo *)OBJECT(begin->framebuffer)->info)->layers);
    if (!views)
        visit(&change, context);
    for (change.range.layerCount = 1; views; views &= views - 1) {
        change.range.baseArrayLayer = first + (uint32_t)__builtin_ctz(views);
        visit(&change, context);
    }
}

static void visit_pass(const VkRenderPassBeginInfo *begin, layout_visitor *visit, void *context)
{
    uint32_t count;
    struct object *const *views = pass_views(begin, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct layout_change change = {.image = view_image(views[i])};
        if (!change.image)
            continue;
        struct pass_attachment attachment = pass_attachment(OBJECT(begin->renderPass), i);
        change.range = ((const VkImageViewCreateInfo *)views[i]->info)->subresourceRange;
        // An attachment has all its format's aspects, whatever the view names.
        if (change.range.aspectMask & (VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT)) {
            change.range.aspectMask = VK_IMAGE_ASPECT_STENCIL_BIT;
            change.from = attachment.stencil_initial;
            change.to = attachment.stencil_final;
            visit_layers(change, begin, visit, context);
            change.range.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT;
        }
        change.from = attachment.initial;
        change.to = attachment.final;
        visit_layers(change, begin, visit, context);
    }
}

void layouts_visit_changes(enum command_id id, const void *arguments, layout_visitor *visit,
                           void *context)
{
    const union any_arguments *given = arguments;
    switch (command_table[id].canonical) {
    case COMMAND_vkCmdPipelineBarrier:
        VISIT_BARRIERS(&given->vkCmdPipelineBarrier)
        break;
    case COMMAND_vkCmdPipelineBarrier2:
        VISIT_BARRIERS(given->vkCmdPipelineBarrier2.pDependencyInfo)
        break;
    case COMMAND_vkCmdWaitEvents:
        VISIT_BARRIERS(&given->vkCmdWaitEvents)
        break;
    case COMMAND_vkCmdWaitEvents2:
        for (uint32_t i = 0; i < given->vkCmdWaitEvents2.eventCount; i++)
            VISIT_BARRIERS(&given->vkCmdWaitEvents2.pDependencyInfos[i])
        break;
    case COMMAND_vkCmdBeginRenderPass:
    case COMMAND_vkCmdBeginRenderPass2:
        visit_pass(given->vkCmdBeginRenderPass.pRenderPassBegin, visit, context);
        break;
    default:
        break;
    }
}

static void make_change(const struct layout_change *change, void *context)
{
    (void)context;
    if (change->from != change->to || layout_change_is_arrival(change))
        layouts_set(change->image, change->range, change->to);
}

void layouts_follow(enum command_id id, const void *arguments)
{
    layouts_visit_changes(id, arguments, make_change, NULL);
}
