#include "analysis/pixels/fragments.h"

#include <math.h>
#include <string.h>

static bool ask(struct worker *worker, const struct fragment_case *given, uint32_t tests_on,
                struct probed *probed, struct error *error)
{
    struct probe_question question = given->question;
    question.changes = PROBE_ALL_PASS & ~tests_on;
    question.output = PROBE_FRAGMENTS;
    return probing_ask(worker, &question, probed, error);
}

static void fail(struct fragment *fragment, enum test test)
{
    fragment->failed = MINIMUM(fragment->failed, test);
}

// Clipping a triangle moves its corners, and so the depths of its fragments, a little.
static size_t find_nearest(const fragment_list *fragments, size_t start, size_t end,
                           const struct probe_fragment *wanted)
{
    size_t found = end;
    double least = INFINITY;
    for (size_t i = start; i < end; i++) {
        const struct fragment *each = &fragments->items[i];
        double distance = fabs(each->depth - wanted->depth);
        if (each->primitive == wanted->primitive && each->is_back == (bool)wanted->is_back &&
            distance < least) {
            least = distance;
            found = i;
        }
    }
    return found;
}

static void note_clipped(fragment_list *fragments, const struct probed *kept)
{
    VECTOR_EACH(fragment, fragments)
        fragment->failed = TEST_CLIP;
    for (size_t i = 0, start = 0; i < kept->fragment_count; i++) {
        // Those after it need theirs.
        size_t end = fragments->count - MINIMUM(kept->fragment_count - i - 1, fragments->count);
        size_t found = find_nearest(fragments, start, end, &kept->fragments[i]);
        if (found == end)
            continue;
        fragments->items[found].failed = TEST_NONE;
        fragments->items[found].depth = kept->fragments[i].depth;
        start = found + 1;
    }
}

// The shader's own fragments are told apart by their depths, unless it writes those itself. Then
// they can be matched only if it discards none.
static void note_shaded(fragment_list *fragments, const struct probed *shaded)
{
    size_t candidates = 0, next = 0;
    VECTOR_EACH(fragment, fragments)
        candidates += fragment->failed != TEST_CLIP;
    VECTOR_EACH(fragment, fragments) {
        if (fragment->failed == TEST_CLIP)
            continue;
        size_t left = shaded->fragment_count - next;
        if (!left ||
            (left < candidates-- && fabs(shaded->fragments[next].depth - fragment->depth) > 1e-6)) {
            fail(fragment, TEST_DISCARD);
            continue;
        }
        fragment->depth = shaded->fragments[next].depth;
        fragment->has_color = true;
        for (size_t i = 0; i < 4; i++)
            fragment->color[i] = shaded->fragments[next].color[i];
        next++;
    }
}

static bool compare(uint32_t operation, double ours, double stored)
{
    // Its bits stand for less, equal and greater.
    return operation & (ours < stored    ? COMPARE_LESS
                        : ours == stored ? COMPARE_EQUAL
                                         : COMPARE_GREATER);
}

// As the depth buffer would hold it.
static double quantize(const struct texel *buffer, double depth)
{
    double steps = texel_depth_steps(buffer->format);
    return steps > 0 ? round(fmin(fmax(depth, 0), 1) * steps) : depth;
}

static uint8_t operate(const struct pipeline_stencil *face, uint32_t operation, uint8_t value)
{
    const uint8_t results[] = {
        [STENCIL_KEEP] = value,
        [STENCIL_ZERO] = 0,
        [STENCIL_REPLACE] = (uint8_t)face->reference,
        [STENCIL_INCREMENT] = (uint8_t)MINIMUM(value + 1, UINT8_MAX),
        [STENCIL_DECREMENT] = (uint8_t)MAXIMUM(value - 1, 0),
        [STENCIL_INVERT] = (uint8_t)~value,
        [STENCIL_INCREMENT_WRAP] = (uint8_t)(value + 1),
        [STENCIL_DECREMENT_WRAP] = (uint8_t)(value - 1),
    };
    return (uint8_t)((results[operation] & face->write_mask) | (value & ~face->write_mask));
}

static void test_in_turn(fragment_list *fragments, const struct fragment_case *given)
{
    const struct pipeline_summary *state = given->summary;
    double depth = quantize(&given->depth, given->depth.values[0]);
    uint8_t stencil = (uint8_t)fmin(fmax(given->stencil.values[0], 0), UINT8_MAX);
    VECTOR_EACH(fragment, fragments) {
        const struct pipeline_stencil *face = &state->stencil[fragment->is_back];
        double ours = quantize(&given->depth, fragment->depth);
        if (fragment->failed != TEST_NONE)
            continue;
        if (state->tests_stencil &&
            !compare(face->compare, face->reference & face->compare_mask & UINT8_MAX,
                     stencil & face->compare_mask))
            fragment->failed = TEST_STENCIL;
        else if (state->tests_depth && !compare(state->depth_compare, ours, depth))
            fragment->failed = TEST_DEPTH;
        else if (state->tests_depth && state->writes_depth)
            depth = ours;
        if (state->tests_stencil)
            stencil = operate(face,
                              fragment->failed == TEST_STENCIL ? face->on_fail
                              : fragment->failed == TEST_DEPTH ? face->on_depth_fail
                                                               : face->on_pass,
                              stencil);
    }
}

static void judge(fragment_list *fragments, const struct fragment_case *given)
{
    const struct pipeline_summary *state = given->summary;
    VECTOR_EACH(fragment, fragments) {
        if (state->cull & (fragment->is_back ? CULL_BACK : CULL_FRONT))
            fail(fragment, TEST_CULL);
        // These are the same for all of a pixel's fragments.
        if (given->failed < TEST_STENCIL && given->failed != TEST_CLIP &&
            given->failed != TEST_CULL && given->failed != TEST_DISCARD)
            fail(fragment, given->failed);
    }
    test_in_turn(fragments, given);
    // The driver has the last word.
    VECTOR_EACH(fragment, fragments)
        fragment->failed =
            fragments->count == 1 ? given->failed : MINIMUM(fragment->failed, given->failed);
}

bool fragments_find(fragment_list *fragments, struct worker *worker,
                    const struct fragment_case *given, struct error *error)
{
    struct probed all = {0}, unclipped = {0}, shaded = {0};
    bool worked = ask(worker, given, 0, &all, error) &&
                  ask(worker, given, PROBE_NO_DEPTH_CLIP | PROBE_PLAIN, &shaded, error);
    for (size_t i = 0; worked && i < all.fragment_count; i++)
        VECTOR_PUSH(fragments, (struct fragment){all.fragments[i].primitive, all.fragments[i].depth,
                                                 all.fragments[i].is_back, .failed = TEST_NONE});
    if (worked && shaded.fragment_count < all.fragment_count &&
        (worked = ask(worker, given, PROBE_NO_DEPTH_CLIP, &unclipped, error)))
        note_clipped(fragments, &unclipped);
    if (worked) {
        note_shaded(fragments, &shaded);
        judge(fragments, given);
    }
    probing_release(&all);
    probing_release(&unclipped);
    probing_release(&shaded);
    return worked;
}
