// A draw whose colours come to nothing may be there for the depth or the stencil that it writes.
#include <inttypes.h>

#include "analysis/pixels/lasting.h"
#include "base/text.h"
#include "capture/event.h"

// By any fragment that gets no further than the cause allows.
static bool may_write(const struct pipeline_summary *state, enum texels_aspect aspect,
                      enum cause cause)
{
    bool passes = cause > CAUSE_DEPTH, writes = false;
    if (aspect == ASPECT_DEPTH)
        return passes && state->tests_depth && state->writes_depth;
    ARRAY_EACH(face, state->stencil)
        writes |= face->write_mask & UINT8_MAX &&
                  (face->on_fail != STENCIL_KEEP ||
                   (cause >= CAUSE_DEPTH && face->on_depth_fail != STENCIL_KEEP) ||
                   (passes && face->on_pass != STENCIL_KEEP));
    return state->tests_stencil && writes;
}

static bool acquit(struct why_case *given, const char *written, const struct pixels_apart *lasting,
                   uint64_t resource, struct moment horizon)
{
    struct verdict *verdict = given->verdict;
    verdict->message.size = verdict->other_event = 0;
    verdict->pixel = lasting->middle;
    return verdict_give(verdict, CAUSE_NONE,
                        "None of its own colours shows, but the %s that it writes makes a "
                        "difference to %s pixel%s of resource %" PRIu64 " at event %" PRIu64 ".",
                        written, text_count(lasting->count).text, text_plural(lasting->count),
                        resource, horizon.event);
}

// Later draws may be tested against it.
static bool follow_colors(struct why_case *given, const char *written)
{
    ARRAY_EACH(color, given->state.colors) {
        struct pixels_apart lasting;
        struct moment horizon;
        if (!color->place.resource)
            continue;
        if (!lasting_find_horizon(given, color->place.resource, ASPECT_COLOR, &horizon) ||
            !lasting_count(given, color->place, ASPECT_FIRST, horizon, &lasting))
            return false;
        if (lasting.count)
            return acquit(given, written, &lasting, color->place.resource, horizon);
    }
    return true;
}

// Or the buffer itself may be read, or be all that the draw has.
static bool follow_buffer(struct why_case *given, enum texels_aspect aspect, bool has_colors)
{
    struct picture_place place =
        aspect == ASPECT_DEPTH ? given->state.depth_target : given->state.stencil_target;
    struct moment horizon = {.event = given->event};
    struct pixels_apart lasting;
    if (has_colors) {
        if (!lasting_find_horizon(given, place.resource, aspect, &horizon))
            return false;
        if (!horizon.is_before ||
            event_call(worker_capture(given->worker), horizon.event)->action == ACTION_PRESENT)
            return true;
    }
    return lasting_count(given, place, aspect, horizon, &lasting) &&
           (!lasting.count ||
            acquit(given, texels_aspect_name(aspect), &lasting, place.resource, horizon));
}

bool why_buffers(struct why_case *given)
{
    enum cause cause = given->verdict->cause;
    if (cause < CAUSE_STENCIL || cause == CAUSE_INCOMPLETE_TEXTURE)
        return true;
    bool depth = may_write(&given->state, ASPECT_DEPTH, cause);
    bool stencil = may_write(&given->state, ASPECT_STENCIL, cause);
    bool has_colors = false;
    ARRAY_EACH(color, given->state.colors)
        has_colors |= color->place.resource != 0;
    // To find it painted over, its colours have been followed already.
    if ((depth || stencil) && cause != CAUSE_PAINTED_OVER &&
        !follow_colors(given, !stencil ? "depth"
                              : depth  ? "depth or stencil"
                                       : "stencil"))
        return false;
    return (!depth || !given->verdict->cause || follow_buffer(given, ASPECT_DEPTH, has_colors)) &&
           (!stencil || !given->verdict->cause || follow_buffer(given, ASPECT_STENCIL, has_colors));
}
