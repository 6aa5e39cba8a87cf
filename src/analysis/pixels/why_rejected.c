// Says which test a draw's fragments fail, with the values at one pixel.
#include <inttypes.h>

#include "analysis/pixels/why_case.h"
#include "base/text.h"

static const char *const comparisons[] = {
    "never", "less", "equal", "less or equal", "greater", "not equal", "greater or equal", "always",
};

// Finds the draw's fragment at the pixel, what the buffer held, and the event that put that there.
static bool look_closer(struct why_case *given, enum texels_aspect aspect,
                        struct fragment *fragment, struct texel *stored)
{
    const struct pipeline_summary *state = &given->state;
    struct history_question question = {
        {{given->event, false},
         aspect == ASPECT_DEPTH ? state->depth_target : state->stencil_target,
         .aspect = aspect,
         .region = given->verdict->pixel},
        .with_fragments = true};
    struct history history = {0};
    bool worked = !given->verdict->has_pixel ||
                  history_find(&history, given->worker, &question, given->error);
    VECTOR_EACH(entry, &history.entries) {
        if (entry->event != given->event || entry->part < given->part) {
            if (!texel_is_same(&entry->before, &entry->after))
                given->verdict->other_event = entry->event;
            continue;
        }
        VECTOR_EACH(each, &entry->fragments)
            if (each->failed == entry->failed) {
                *fragment = *each;
                *stored = entry->before;
            }
        break;
    }
    history_release(&history);
    // The cause is known even if the buffer cannot be read.
    return worked || given->error->code == ERROR_NO_IMAGE;
}

static bool blame_buffer(struct why_case *given, enum cause cause, const char *pixels)
{
    const struct pipeline_summary *state = &given->state;
    struct verdict *verdict = given->verdict;
    struct fragment fragment = {0};
    struct texel stored = {0};
    bool is_depth = cause == CAUSE_DEPTH;
    if (!look_closer(given, is_depth ? ASPECT_DEPTH : ASPECT_STENCIL, &fragment, &stored))
        return false;
    const struct pipeline_stencil *face = &state->stencil[fragment.is_back];
    verdict_give(verdict, cause,
                 "It covers %s, and fails the %s test at every one. The test is `%s`.", pixels,
                 is_depth ? "depth" : "stencil",
                 comparisons[is_depth ? state->depth_compare : face->compare]);
    if (!stored.is_defined)
        return true;
    verdict_give(verdict, cause, " At %" PRIu32 ",%" PRIu32, verdict->pixel.x, verdict->pixel.y);
    if (is_depth)
        verdict_give(verdict, cause, " its depth is %.7g", fragment.depth);
    else
        verdict_give(verdict, cause, " the reference is %" PRIu32 " under the mask 0x%02" PRIX32,
                     face->reference, face->compare_mask & UINT8_MAX);
    verdict_give(verdict, cause, ", and the buffer has %.7g", stored.values[0]);
    return verdict->other_event
               ? verdict_give(verdict, cause, ", from event %" PRIu64 ".", verdict->other_event)
               : verdict_give(verdict, cause, ", which no earlier event of the capture changed.");
}

static bool blame(struct why_case *given, enum test test, const char *pixels)
{
    const struct pipeline_summary *state = &given->state;
    struct verdict *verdict = given->verdict;
    switch (test) {
    case TEST_RASTERIZER:
        return verdict_give(verdict, CAUSE_CONDITION,
                            "It would cover %s, but conditional rendering leaves it out.", pixels);
    case TEST_CULL:
        return verdict_give(
            verdict, CAUSE_CULLED,
            "It would cover %s, but every triangle there is culled. The state culls %s, and "
            "takes front faces to wind %sclockwise.%s",
            pixels,
            state->cull == CULL_BOTH    ? "all faces"
            : state->cull == CULL_FRONT ? "front faces"
                                        : "back faces",
            state->front_is_clockwise ? "" : "counter-",
            state->cull == CULL_BOTH ? ""
                                     : " Check the order of the vertices, and whether a matrix or "
                                       "the viewport mirrors them.");
    case TEST_SCISSOR:
        return verdict_give(
            verdict, CAUSE_SCISSORED,
            "It would cover %s, all outside the scissor rectangle, which is %" PRId32 "x%" PRId32
            " at %" PRId32 ",%" PRId32 " from the top left.",
            pixels, state->scissor[2], state->scissor[3], state->scissor[0], state->scissor[1]);
    case TEST_DISCARD:
        return verdict_give(
            verdict, CAUSE_DISCARDED, "It covers %s, and %s discards every fragment.%s%s", pixels,
            state->has_alpha_test ? "the alpha test, alpha to coverage or the fragment shader"
                                  : "the fragment shader",
            *state->texture_fault ? " " : "", state->texture_fault);
    case TEST_SAMPLE_MASK:
        return verdict_give(verdict, CAUSE_SAMPLE_MASK,
                            "It covers %s, but the sample mask leaves it none of their samples.",
                            pixels);
    case TEST_DEPTH_BOUNDS:
        return verdict_give(
            verdict, CAUSE_DEPTH_BOUNDS,
            "It covers %s, and at every one the stored depth is outside the depth bounds.", pixels);
    default:
        return blame_buffer(given, test == TEST_DEPTH ? CAUSE_DEPTH : CAUSE_STENCIL, pixels);
    }
}

bool why_rejected(struct why_case *given, enum test test)
{
    if (given->state.discards_primitives)
        return verdict_give(given->verdict, CAUSE_RASTERIZER_DISCARD,
                            "Rasteriser discard is on, so its primitives never become pixels.");
    struct probed probed = {0};
    struct bytes pixels = {0};
    uint64_t count = 0;
    bool worked = why_note_pixel(given, PROBE_ALL_PASS >> test << test, &probed, &count);
    bytes_print(&pixels, "%s pixel%s", text_count(count).text, text_plural(count));
    worked = worked && blame(given, test, (const char *)pixels.data);
    bytes_release(&pixels);
    probing_release(&probed);
    return worked;
}
