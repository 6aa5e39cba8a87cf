#include "replay/vulkan/probe/writers.h"

#include "replay/vulkan/execute.h"
#include "replay/vulkan/probe/run.h"

struct finder {
    struct execution execution;
    struct place place;
    uint32_t x, y;
    writer_list *found;

    const struct step *step;
    struct rendering rendering;
    struct attachments attachments;
    const struct attached *attached; // the picture, in the present subpass
    uint32_t index, layer;
    bool may_store; // the step's shaders
};

static bool is_among(uint32_t value, int64_t first, int64_t count)
{
    return value >= first && value - first < count;
}

static bool is_inside(const struct finder *finder, VkRect2D area)
{
    return is_among(finder->x, area.offset.x, area.extent.width) &&
           is_among(finder->y, area.offset.y, area.extent.height);
}

static bool is_volume(const struct finder *finder)
{
    return image_info(finder->place.image)->imageType == VK_IMAGE_TYPE_3D;
}

static bool is_in_range(const struct finder *finder, const VkImageSubresourceRange *range)
{
    return is_among(finder->place.level, range->baseMipLevel, range->levelCount) &&
           (is_volume(finder) ||
            is_among(finder->place.layer, range->baseArrayLayer, range->layerCount));
}

// An event comes once, and a touch that hits counts before one that is scissored.
static void add_at(struct finder *finder, uint64_t event, enum touch_kind kind, bool is_certain)
{
    writer_list *found = finder->found;
    if (!found->count || found->items[found->count - 1].touch.event != event)
        VECTOR_PUSH(found,
                    (struct writer){{event, kind, .is_certain = is_certain}, .step = finder->step});
    else if (found->items[found->count - 1].touch.kind == TOUCH_SCISSORED_CLEAR)
        found->items[found->count - 1].touch.kind = kind;
}

static void add(struct finder *finder, enum touch_kind kind, bool is_certain)
{
    add_at(finder, finder->step->event, kind, is_certain);
}

static void use_image(struct execution *execution, struct object *image, struct object *view,
                      enum access access)
{
    struct finder *finder = (struct finder *)execution;
    finder->may_store |=
        access != ACCESS_READ && image == finder->place.image && view &&
        is_in_range(finder, &((const VkImageViewCreateInfo *)view->info)->subresourceRange);
}

static void add_load(const struct object *view, VkImageAspectFlags aspects, uint32_t view_mask,
                     void *context)
{
    (void)aspects;
    struct finder *finder = context;
    uint32_t layer;
    if (place_is_in_view(finder->place, view, finder->attachments.layers, view_mask, &layer))
        add(finder,
            is_inside(finder, finder->attachments.area) ? TOUCH_CLEAR : TOUCH_SCISSORED_CLEAR,
            false);
}

static void add_resolves(struct finder *finder)
{
    const struct attachments *all = &finder->attachments;
    uint32_t layer;
    for (uint32_t i = 0; attachments_drawn(all, i) && is_inside(finder, all->area); i++)
        if (place_is_in_view(finder->place, attachments_drawn(all, i)->resolved, all->layers,
                             all->view_mask, &layer))
            add(finder, TOUCH_OTHER, true);
}

static void follow_pass(struct finder *finder)
{
    struct rendering before = finder->rendering;
    if (!place_follow(&finder->rendering, finder->step))
        return;
    if (!before.dynamic || !(before.dynamic->flags & VK_RENDERING_SUSPENDING_BIT))
        add_resolves(finder);
    attachments_find(&finder->rendering, &finder->attachments);
    finder->attached =
        place_among(finder->place, &finder->attachments, &finder->index, &finder->layer);
    if (!finder->rendering.subpass)
        attachments_visit_clears(&finder->rendering, add_load, finder);
}

static bool names_picture(const struct finder *finder, const VkClearAttachment *clear)
{
    const struct attachments *all = &finder->attachments;
    if (finder->attached->aspects & VK_IMAGE_ASPECT_COLOR_BIT)
        return clear->aspectMask & VK_IMAGE_ASPECT_COLOR_BIT &&
               clear->colorAttachment == finder->index;
    return clear->aspectMask & (all->depth.aspects | all->stencil.aspects);
}

static void add_attachment_clear(struct finder *finder, const struct vkCmdClearAttachments *given)
{
    bool is_named = false;
    for (uint32_t i = 0; finder->attached && given->pAttachments && i < given->attachmentCount; i++)
        is_named |= names_picture(finder, &given->pAttachments[i]);
    for (uint32_t i = 0; is_named && given->pRects && i < given->rectCount; i++) {
        const VkClearRect *each = &given->pRects[i];
        if (finder->attachments.view_mask ||
            is_among(finder->layer, each->baseArrayLayer, each->layerCount))
            add(finder, is_inside(finder, each->rect) ? TOUCH_CLEAR : TOUCH_SCISSORED_CLEAR, false);
    }
}

static void add_box(struct finder *finder, VkImageSubresourceLayers layers, VkOffset3D corner,
                    VkExtent3D size)
{
    uint32_t layer = finder->place.layer;
    if (layers.mipLevel == finder->place.level &&
        is_inside(finder, (VkRect2D){{corner.x, corner.y}, {size.width, size.height}}) &&
        (is_volume(finder) ? is_among(layer, corner.z, size.depth)
                           : is_among(layer, layers.baseArrayLayer, layers.layerCount)))
        add(finder, TOUCH_OTHER, true);
}

static void add_blit(struct finder *finder, VkImageSubresourceLayers layers, const VkOffset3D *ends)
{
    add_box(finder, layers,
            (VkOffset3D){MINIMUM(ends[0].x, ends[1].x), MINIMUM(ends[0].y, ends[1].y),
                         MINIMUM(ends[0].z, ends[1].z)},
            (VkExtent3D){(uint32_t)llabs((int64_t)ends[1].x - ends[0].x),
                         (uint32_t)llabs((int64_t)ends[1].y - ends[0].y),
                         (uint32_t)llabs((int64_t)ends[1].z - ends[0].z)});
}

// A copy's size is in the source's texels, which may be blocks of the destination's.
static VkExtent3D size_in_picture(const struct finder *finder, VkImage source, VkExtent3D size)
{
    const struct format *from = source ? format_find(image_info(OBJECT(source))->format) : NULL;
    const struct format *to = format_find(image_info(finder->place.image)->format);
    if (!from || !to)
        return size;
    return (VkExtent3D){
        (size.width + from->block.width - 1) / from->block.width * to->block.width,
        (size.height + from->block.height - 1) / from->block.height * to->block.height, size.depth};
}

// These serve both generations of the commands, whose members have the same names.
#define EACH_REGION(given)                                             \
    for (__auto_type region = (given)->pRegions;                       \
         OBJECT((given)->dstImage) == finder->place.image && region && \
         region < (given)->pRegions + (given)->regionCount;            \
         region++)
#define ADD_UPLOADS(given) \
    EACH_REGION(given)     \
    add_box(finder, region->imageSubresource, region->imageOffset, region->imageExtent)
#define ADD_COPIES(given)                                      \
    EACH_REGION(given)                                         \
    add_box(finder, region->dstSubresource, region->dstOffset, \
            size_in_picture(finder, (given)->srcImage, region->extent))
#define ADD_BLITS(given) \
    EACH_REGION(given)   \
    add_blit(finder, region->dstSubresource, region->dstOffsets)

static void add_first_kind(struct finder *finder, enum command_id id,
                           const union any_arguments *given)
{
    if (id == COMMAND_vkCmdCopyBufferToImage)
        ADD_UPLOADS(&given->vkCmdCopyBufferToImage);
    if (id == COMMAND_vkCmdCopyImage)
        ADD_COPIES(&given->vkCmdCopyImage);
    if (id == COMMAND_vkCmdResolveImage)
        ADD_COPIES(&given->vkCmdResolveImage);
    if (id == COMMAND_vkCmdBlitImage)
        ADD_BLITS(&given->vkCmdBlitImage);
}

static void add_second_kind(struct finder *finder, enum command_id id,
                            const union any_arguments *given)
{
    if (id == COMMAND_vkCmdCopyBufferToImage2)
        ADD_UPLOADS(given->vkCmdCopyBufferToImage2.pCopyBufferToImageInfo);
    if (id == COMMAND_vkCmdCopyImage2)
        ADD_COPIES(given->vkCmdCopyImage2.pCopyImageInfo);
    if (id == COMMAND_vkCmdResolveImage2)
        ADD_COPIES(given->vkCmdResolveImage2.pResolveImageInfo);
    if (id == COMMAND_vkCmdBlitImage2)
        ADD_BLITS(given->vkCmdBlitImage2.pBlitImageInfo);
}

static void add_action(struct finder *finder, enum command_id id, const union any_arguments *given)
{
    // Both have their parameters laid out alike.
    const struct vkCmdClearColorImage *clear = &given->vkCmdClearColorImage;
    bool clears = id == COMMAND_vkCmdClearColorImage || id == COMMAND_vkCmdClearDepthStencilImage;
    if (clears && OBJECT(clear->image) == finder->place.image)
        for (uint32_t i = 0; clear->pRanges && i < clear->rangeCount; i++)
            if (is_in_range(finder, &clear->pRanges[i]))
                add(finder, TOUCH_CLEAR, false);
    if (id == COMMAND_vkCmdClearAttachments)
        add_attachment_clear(finder, &given->vkCmdClearAttachments);
    add_first_kind(finder, id, given);
    add_second_kind(finder, id, given);
    if (run_is_draw(finder->step) && finder->attached)
        VECTOR_PUSH(finder->found, (struct writer){{finder->step->event, TOUCH_DRAW, finder->index,
                                                    .layer = finder->layer},
                                                   finder->step,
                                                   finder->attachments.layers > 1,
                                                   finder->may_store});
    else if (finder->may_store)
        add(finder, TOUCH_OTHER, false);
}

static void follow_command(struct finder *finder, const struct step *step)
{
    // Each action is to say what it may store to.
    struct bind_point *point = execution_bind_point(&finder->execution, step->id);
    if (point)
        point->has_changed = true;
    finder->may_store = false;
    execution_follow(&finder->execution, step->id, step->arguments);
    follow_pass(finder);
    if (command_table[step->id].action && !step->is_skipped)
        add_action(finder, command_table[step->id].canonical, step->arguments);
}

// The host's write belongs to the event after it.
static void follow_host(struct finder *finder, const struct step *step, uint64_t last_event)
{
    const struct argument *given = step->call->arguments;
    if (step->event < last_event && given[0].value.u == finder->place.image->id &&
        given[2].value.u == finder->place.level &&
        (is_volume(finder) || given[3].value.u == finder->place.layer))
        add_at(finder, step->event + 1, TOUCH_OTHER, false);
}

void writers_find(struct replay *replay, struct place place,
                  const struct touches_question *question, writer_list *found)
{
    struct finder finder = {{execution_ignore_buffer, use_image, .visit = UINT64_MAX},
                            place,
                            question->x,
                            question->y,
                            .found = found};
    execute_shadow_sets(replay, 0);
    VECTOR_EACH(step, &replay->steps) {
        if (step->event > question->last_event)
            break;
        finder.step = step;
        replay->progress->steps++;
        execute_follow_sets(step);
        if (step->id == COMMAND_dsVkTexels)
            follow_host(&finder, step, question->last_event);
        if (step->arguments && command_table[step->id].flags & COMMAND_RECORDED)
            follow_command(&finder, step);
    }
    execution_release(&finder.execution);
    execute_shadow_sets(replay, replay->steps_run);
}
