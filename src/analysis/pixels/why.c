#include "analysis/pixels/why.h"

#include <inttypes.h>

#include "analysis/pixels/why_case.h"
#include "analysis/pixels/why_geometry.h"
#include "analysis/state/summary.h"
#include "calls/print.h"
#include "capture/event.h"

enum {
    LAYER_LIMIT = 1 << 16 // far past any driver's
};

bool why_note_pixel(struct why_case *given, uint32_t changes, struct probed *probed,
                    uint64_t *count)
{
    struct probe_question question = {given->event, .changes = changes, .output = PROBE_COVERAGE,
                                      .layer = given->layer, .part = given->part};
    if (!probing_ask(given->worker, &question, probed, given->error))
        return false;
    uint32_t width = probed->result.width;
    size_t pixels = (size_t)width * probed->result.height;
    *count = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++)
        *count += probed->coverage[pixel] > 0;
    for (size_t pixel = 0, seen = 0; pixel < pixels && !given->verdict->has_pixel; pixel++) {
        if (!(probed->coverage[pixel] > 0) || seen++ < *count / 2)
            continue;
        // The middle of its run in the row.
        size_t first = pixel, last = pixel;
        while (first % width && probed->coverage[first - 1] > 0)
            first--;
        while ((last + 1) % width && probed->coverage[last + 1] > 0)
            last++;
        given->verdict->has_pixel = true;
        given->verdict->pixel = (struct region){(uint32_t)((first + last) / 2 % width),
                                                (uint32_t)(pixel / width), 1, 1};
    }
    return true;
}

static bool blame_call(struct why_case *given)
{
    const struct call *call = event_call(worker_capture(given->worker), given->event);
    const struct pipeline_summary *state = &given->state;
    if (*state->framebuffer_fault)
        return verdict_give(given->verdict, CAUSE_INCOMPLETE_FRAMEBUFFER, "%s",
                            state->framebuffer_fault);
    if (*state->shader_fault)
        return verdict_give(given->verdict, CAUSE_NO_SHADER, "%s", state->shader_fault);
    if (!call->error)
        return false;
    struct bytes name = {0};
    print_raised(&name, call);
    verdict_give(given->verdict, CAUSE_REFUSED,
                 "The driver refused the call, with %s. `drawscope messages` may have its reason.",
                 (const char *)name.data);
    bytes_release(&name);
    return true;
}

static bool blame_geometry(struct why_case *given, bool is_clipped)
{
    struct mesh_positions positions = {0};
    bool worked = mesh_read_positions(given->worker, given->event, &positions, given->error);
    if (worked)
        why_geometry(given->verdict, &positions, &given->state, is_clipped);
    else if (given->error->code == ERROR_UNSUPPORTED)
        worked = verdict_give(given->verdict, is_clipped ? CAUSE_OFF_SCREEN : CAUSE_NO_PIXELS,
                              "%s Its positions cannot be read to say more. %s",
                              is_clipped ? "All that it covers is clipped away."
                                         : "It covers no pixel, even with every test off.",
                              given->error->message);
    VECTOR_RELEASE(&positions.clip);
    return worked;
}

// It gives no verdict if the draw covers nothing there.
static bool follow_layer(struct why_case *given)
{
    struct probe_question question = {given->event, .layer = given->layer, .part = given->part};
    bool covers;
    enum test test;
    if (!probing_passes(given->worker, question, PROBE_ALL_PASS, &covers, given->error))
        return false;
    if (!covers)
        return true;
    if (!probing_find_test(given->worker, question, &test, given->error))
        return false;
    return test == TEST_NONE   ? why_output(given)
           : test == TEST_CLIP ? blame_geometry(given, true)
                               : why_rejected(given, test);
}

// Returns the new layer's number in the first target.
static uint32_t go_to_next_layer(struct why_case *given)
{
    struct pipeline_summary *state = &given->state;
    given->layer++;
    state->depth_target.layer++;
    state->stencil_target.layer++;
    const struct picture_place *first = NULL;
    ARRAY_EACH(color, state->colors) {
        color->place.layer++;
        first = first || !color->place.resource ? first : &color->place;
    }
    return (first
                ?: state->depth_target.resource ? &state->depth_target
                                                : &state->stencil_target)
        ->layer;
}

// The verdict is that of the layer, or view, in which the draw gets furthest.
static bool follow_layers(struct why_case given)
{
    struct verdict *best = given.verdict;
    for (uint32_t layer = 0; given.layer < LAYER_LIMIT && (best->cause || !best->message.size);
         layer = go_to_next_layer(&given)) {
        struct verdict found = {.layer = layer};
        given.verdict = &found;
        bool worked = follow_layer(&given) && why_buffers(&given);
        if (worked && found.message.size && (!found.cause || found.cause > best->cause)) {
            bytes_release(&best->message);
            *best = found;
        } else {
            bytes_release(&found.message);
        }
        if (!worked)
            return given.layer && given.error->code == ERROR_OUT_OF_RANGE;
    }
    return true;
}

static bool writes_colors(const struct pipeline_summary *state)
{
    ARRAY_EACH(color, state->colors)
        if (color->place.resource && color->write_mask)
            return true;
    return false;
}

// Each part of a display list has state of its own, and the first to get furthest speaks for all.
static bool choose_part(struct why_case *given)
{
    unsigned best = 0;
    for (uint32_t part = 1, count = given->state.parts; count > 1 && part <= count; part++) {
        struct probe_question question = {given->event, .part = part};
        struct pipeline_summary state;
        bool covers;
        enum test test;
        if (!probing_passes(given->worker, question, PROBE_ALL_PASS, &covers, given->error))
            return false;
        if (!covers)
            continue;
        if (!state_read_summary(given->worker, given->event, part, &state, given->error) ||
            !probing_find_test(given->worker, question, &test, given->error))
            return false;
        unsigned reach = 1 + test + (test == TEST_NONE && writes_colors(&state));
        if (reach > best) {
            best = reach;
            given->part = part;
            given->state = state;
        }
        if (best == TEST_NONE + 2)
            break;
    }
    return true;
}

bool why_find(struct verdict *verdict, struct worker *worker, uint64_t event, struct error *error)
{
    struct why_case given = {verdict, worker, event, .error = error};
    if (worker_skips(worker, event))
        return verdict_give(verdict, CAUSE_SKIPPED, "An edit leaves it out.");
    if (!state_read_summary(worker, event, 0, &given.state, error))
        return false;
    if (blame_call(&given))
        return true;
    if (!choose_part(&given))
        return false;
    if (given.state.discards_primitives)
        return why_rejected(&given, TEST_RASTERIZER);
    if (!follow_layers(given))
        return false;
    if (given.part && verdict->cause && verdict->cause != CAUSE_PAINTED_OVER)
        verdict_give(verdict, verdict->cause,
                     " That is the list's part %" PRIu32 " of %" PRIu32
                     ", and no other gets further.",
                     given.part, given.state.parts);
    if (verdict->layer)
        verdict_give(verdict, verdict->cause, " That is in layer %" PRIu32 ".", verdict->layer);
    return verdict->message.size || blame_geometry(&given, false);
}
