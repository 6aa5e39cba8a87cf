#include "replay/vulkan/texels/unresolved.h"

#include <inttypes.h>

#include "replay/vulkan/execute.h"
#include "replay/vulkan/scope.h"
#include "vulkan/pass.h"

static bool resolves_to(const struct attachments *all, struct place place)
{
    uint32_t layer;
    for (uint32_t i = 0; attachments_drawn(all, i); i++)
        if (place_is_in_view(place, attachments_drawn(all, i)->resolved, all->layers,
                             all->view_mask, &layer))
            return true;
    return false;
}

static uint64_t find_beginning(const struct replay *replay)
{
    for (size_t i = replay->steps_run; i--;) {
        struct rendering begun = {0};
        if (place_follow(&begun, &replay->steps.items[i]) && begun.pass)
            return replay->steps.items[i].event;
    }
    return 0;
}

bool unresolved_seek(struct replay *replay, struct place place)
{
    struct rendering each = *scope_rendering(replay->scope);
    uint32_t count = each.pass ? pass_subpass_count(OBJECT(each.pass->renderPass)) : 0;
    uint32_t present = each.subpass, index, layer;
    bool is_early = false, is_written = false;
    for (each.subpass = 0; count > 1 && each.subpass < count; each.subpass++) {
        struct attachments all;
        attachments_find(&each, &all);
        if (resolves_to(&all, place))
            *(each.subpass < present ? &is_written : &is_early) = true;
        is_written |= each.subpass <= present && place_among(place, &all, &index, &layer);
    }
    if (is_early && is_written)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Image %" PRIu64 " cannot be read at event %" PRIu64
                    ": its render pass has written to it, and resolves to it later. Choose an "
                    "event after that resolve.",
                    place.image->id, replay->event);
    return !is_early || execute_seek(replay, (struct moment){find_beginning(replay), true});
}
