#include "replay/d3d/texels/aim.h"

#include "replay/d3d/bound.h"

static bool suits(const struct object *texture, uint32_t aspect)
{
    if (!texture || texture->kind != OBJECT_TEXTURE)
        return false;
    if (aspect != ASPECT_DEPTH && aspect != ASPECT_STENCIL)
        return true;
    return resource_shape_is_depth(&texture->storage) &&
           (aspect == ASPECT_DEPTH || dxgi_format_depth_views(texture->storage.format).stencil);
}

// What a clear, a copy or a dispatch writes, or a present shows.
static bool find_written(struct replay *replay, const struct step *step, uint32_t aspect,
                         struct object_use *target)
{
    use_list uses = {0};
    if (step->call->action && step->call->action != ACTION_DRAW)
        uses_list_planned(replay, step, &uses);
    VECTOR_EACH(use, &uses) {
        bool is_own = use->role != USE_HOST_WRITE && use->role != USE_DISCARD;
        if (!target->object && is_own && suits(use->object, aspect) &&
            (use->access & USE_WRITES || use->role == USE_PRESENT))
            *target = *use;
    }
    VECTOR_RELEASE(&uses);
    if (target->object && target->role == USE_MIPMAPS && !target->levels)
        target->first_level--;
    return target->object;
}

static bool take_view(struct object *view, uint32_t aspect, struct object_use *target)
{
    if (!view || !suits(view->view.resource, aspect))
        return false;
    *target = (struct object_use){view->view.resource, view, .first_level = view->view.first_level,
                                  .first_layer = view->view.first_layer};
    return true;
}

static bool find_bound(struct replay *replay, uint32_t aspect, struct object_use *target)
{
    struct bound_targets targets = bound_targets(replay);
    ARRAY_EACH(color, targets.colors)
        if (take_view(*color, aspect, target))
            return true;
    return take_view(targets.depth, aspect, target);
}

// The one that is presented next, or else last.
static struct object *find_window(const struct replay *replay, const struct step *from)
{
    struct object *window = NULL;
    VECTOR_EACH(step, &replay->steps) {
        if (step->method != METHOD_dsD3DPresented)
            continue;
        window = step_object(replay, ((const struct dsD3DPresented *)step->given)->texture);
        if (step > from)
            break;
    }
    return window;
}

// A present may unbind the targets, and the end of a command list clears them.
static bool find_last_depth(const struct replay *replay, const struct step *step, uint32_t aspect,
                            struct object_use *target)
{
    for (; step >= replay->steps.items; step--) {
        const struct ID3D11DeviceContext_OMSetRenderTargets *given = step->given;
        bool binds =
            step->method == METHOD_ID3D11DeviceContext_OMSetRenderTargets ||
            step->method == METHOD_ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews;
        struct object *view = binds ? step_object(replay, given->pDepthStencilView) : NULL;
        if (view && view->kind == OBJECT_DEPTH_VIEW && take_view(view, aspect, target))
            return true;
    }
    return false;
}

bool aim_find(struct replay *replay, const struct image_question *asked, struct object_use *target)
{
    uint64_t event = asked->moment.event;
    const struct step *step = event ? step_of(replay, event) : replay->steps.items;
    bool is_draw = event && step->call->action == ACTION_DRAW;
    *target = (struct object_use){0};
    if ((event && find_written(replay, step, asked->aspect, target)) ||
        find_bound(replay, asked->aspect, target))
        return true;
    if (asked->aspect == ASPECT_DEPTH || asked->aspect == ASPECT_STENCIL)
        return (event && !is_draw && find_last_depth(replay, step, asked->aspect, target)) ||
               FAIL(replay->error, ERROR_NO_IMAGE,
                    "Event %llu has no %s target. Choose another event, or name a resource.", event,
                    texels_aspect_name(asked->aspect));
    target->object = is_draw ? NULL : find_window(replay, step);
    return suits(target->object, asked->aspect) ||
           FAIL(replay->error, ERROR_NO_IMAGE,
                "Event %llu has no render target. Choose another event, or name a resource.",
                event);
}
