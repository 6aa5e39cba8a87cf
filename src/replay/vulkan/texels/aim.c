#include "replay/vulkan/texels/aim.h"

#include <inttypes.h>

#include "capture/event.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/probe/place.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/target.h"
#include "vulkan/pass.h"

static bool is_pass_beginning(const struct step *step, struct rendering *rendering)
{
    *rendering = (struct rendering){0};
    return place_follow(rendering, step) && rendering_is_open(rendering);
}

// How many steps there are up to an event's own, that included.
static size_t steps_through(const struct replay *replay, uint64_t event)
{
    size_t low = 0, high = replay->steps.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct step *step = &replay->steps.items[middle];
        if (step->event < event || (step->event == event && !(step->call->flags & CALL_HIDDEN)))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_aspect(const struct object *image, VkFlags aspect)
{
    const struct format *format = image ? format_find(image_info(image)->format) : NULL;
    return format && format->aspects & aspect;
}

static struct object *depth_view(const struct rendering *rendering, VkFlags aspect)
{
    if (rendering->dynamic) {
        const VkRenderingAttachmentInfo *attachment = aspect == VK_IMAGE_ASPECT_DEPTH_BIT
                                                          ? rendering->dynamic->pDepthAttachment
                                                          : rendering->dynamic->pStencilAttachment;
        return attachment ? OBJECT(attachment->imageView) : NULL;
    }
    uint32_t count,
        index = pass_subpass(OBJECT(rendering->pass->renderPass), rendering->subpass).depth;
    struct object *const *views = pass_views(rendering->pass, &count);
    return index < count && has_aspect(view_image(views[index]), aspect) ? views[index] : NULL;
}

// Outside a pass it is the last that any pass had.
static struct object *last_depth_view(const struct replay *replay, size_t end, VkFlags aspect)
{
    while (end--) {
        struct rendering rendering;
        if (!is_pass_beginning(&replay->steps.items[end], &rendering))
            continue;
        uint32_t count =
            rendering.pass ? pass_subpass_count(OBJECT(rendering.pass->renderPass)) : 1;
        for (rendering.subpass = count; rendering.subpass--;)
            if (depth_view(&rendering, aspect))
                return depth_view(&rendering, aspect);
    }
    return NULL;
}

// What a step that has not run yet will make the target. The replay's own stays as it is.
static struct target coming_target(struct replay *replay, const struct step *step)
{
    struct target present = replay->target;
    if (step->id == COMMAND_dsVkPresented)
        target_follow_present(replay, step->call);
    else if (step->arguments && command_table[step->id].flags & COMMAND_RECORDED)
        target_follow(replay, step->id, step->arguments);
    struct target coming = replay->target;
    replay->target = present;
    return coming;
}

bool aim_seek(struct replay *replay, const struct image_question *asked, struct target *target)
{
    struct moment moment = asked->moment;
    size_t end = steps_through(replay, moment.event);
    const struct step *last = end ? &replay->steps.items[end - 1] : NULL;
    // What a dispatch writes is known only once it has been followed.
    bool looks_ahead =
        moment.is_before && event_call(replay->capture, moment.event)->action == ACTION_DISPATCH;
    if (!execute_seek(replay, (struct moment){moment.event, moment.is_before && !looks_ahead}))
        return false;
    struct rendering rendering = *scope_rendering(replay->scope), beginning;
    *target = moment.is_before && last ? coming_target(replay, last) : replay->target;
    if (moment.is_before && last && is_pass_beginning(last, &beginning)) {
        rendering = beginning;
        *target = target_of_view(rendering_target(&rendering));
    }
    // Before anything is drawn, the window is what there is to see.
    for (size_t i = 0; !target->image && i < replay->steps.count; i++)
        if (replay->steps.items[i].id == COMMAND_dsVkPresented)
            *target = coming_target(replay, &replay->steps.items[i]);

    VkFlags aspect = asked->aspect == ASPECT_DEPTH     ? VK_IMAGE_ASPECT_DEPTH_BIT
                     : asked->aspect == ASPECT_STENCIL ? VK_IMAGE_ASPECT_STENCIL_BIT
                                                       : 0;
    if (aspect && rendering_is_open(&rendering))
        *target = target_of_view(depth_view(&rendering, aspect));
    else if (aspect && !has_aspect(target->image, aspect))
        *target = target_of_view(last_depth_view(replay, end, aspect));
    if (!target->image && aspect)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Event %" PRIu64 " has no %s target. Choose another event, or name a resource.",
                    moment.event, texels_aspect_name(asked->aspect));
    if (!target->image)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Nothing has been drawn to by event %" PRIu64
                    ". Choose another event, or name a resource.",
                    moment.event);
    return !looks_ahead || execute_seek(replay, moment);
}
