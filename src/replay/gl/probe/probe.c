#include "replay/gl/probe/probe.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "capture/event.h"
#include "gl/query.h"
#include "replay/choice.h"
#include "replay/gl/context.h"
#include "replay/gl/glsl.h"
#include "replay/gl/probe/changes.h"
#include "replay/gl/probe/scratch.h"
#include "replay/gl/probe/writes.h"
#include "replay/gl/seek.h"
#include "replay/gl/window.h"
#include "replay/probe.h"

// Fragments are counted by how far they fade a pixel, which needs no shader of ours. A float tells
// one step from the next for tens of thousands of them.
static const double FADING = 1 - 0x1p-10;

struct prober {
    struct rehearsal rehearsal;
    const struct probe_question *question;
    struct probe_result result;
    struct picture_place place;  // of the target
    struct picture_place tested; // of the depth that the last draw had
    struct region region;

    struct context *context; // whose scratch holds what is yet to be read, or NULL
    struct scratch_wish wish;
    GLint samples;
    bool counts_pixels; // a query would count those of other layers too
    bool has_depth;     // that is up to date in the scratch
    GLint fragment;     // the one that is let through
    float *coverage;
};

static bool measure(struct replay *replay, struct prober *prober, const struct canvas *canvas)
{
    const struct probe_question *question = prober->question;
    uint32_t width = (uint32_t)canvas->width, height = (uint32_t)canvas->height;
    struct region region;
    if (!width || !height)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Nothing is bound to draw to at event %" PRIu64 ".", question->event);
    if (!choice_probed(question, width, height, (uint32_t)MAXIMUM(canvas->layers, 1), &region,
                       replay->error))
        return false;
    if (question->attachment >= MAXIMUM(canvas->color_count, 1))
        return FAIL(replay->error, ERROR_OUT_OF_RANGE,
                    "Event %" PRIu64 " has no colour output %u: it has 0 to %u.", question->event,
                    question->attachment, MAXIMUM(canvas->color_count, 1) - 1);
    prober->result.width = width;
    prober->result.height = height;
    prober->region = region;
    prober->place = canvas_place(canvas);
    return true;
}

static const struct format *format_at(const struct canvas *canvas, uint32_t attachment)
{
    const struct format *format = canvas->colors[attachment].picture.format;
    return format ?: format_of_window_color(canvas->surface ? canvas->surface->shape.red : 8);
}

static bool is_integer(const struct format *format)
{
    return format->class == CLASS_SIGNED || format->class == CLASS_UNSIGNED;
}

static bool tests_depth_or_stencil(const struct features *features, uint32_t changes)
{
    return (!(changes & PROBE_NO_DEPTH) && driver.glIsEnabled(GL_DEPTH_TEST)) ||
           (!(changes & PROBE_NO_STENCIL) && driver.glIsEnabled(GL_STENCIL_TEST)) ||
           (!(changes & PROBE_NO_DEPTH_BOUNDS) && features->has[FEATURE_DEPTH_BOUNDS] &&
            driver.glIsEnabled(GL_DEPTH_BOUNDS_TEST_EXT));
}

static struct scratch_wish wish_for(const struct prober *prober, const struct canvas *canvas)
{
    const struct probe_question *question = prober->question;
    const struct region *region = &prober->region;
    struct scratch_wish wish = {
        format_of(GL_R32F),
        canvas_depth_format(canvas),
        .layer = (GLint)question->layer,
        .box = {(GLint)region->x, (GLint)(prober->result.height - region->y - region->height),
                (GLint)region->width, (GLint)region->height},
    };
    if (question->output != PROBE_FRAGMENTS)
        return wish;
    bool is_plain = question->changes & PROBE_PLAIN;
    enum format_class class =
        is_plain ? CLASS_FLOAT : format_at(canvas, question->attachment)->class;
    wish.attachment = is_plain ? 0 : question->attachment;
    wish.color = format_of(class == CLASS_SIGNED     ? GL_RGBA32I
                           : class == CLASS_UNSIGNED ? GL_RGBA32UI
                                                     : GL_RGBA32F);
    // A polygon's offset depends on whether depth is a float.
    bool is_fixed = wish.depth && wish.depth->class != CLASS_STENCIL &&
                    wish.depth->internal != GL_DEPTH_COMPONENT32F &&
                    wish.depth->internal != GL_DEPTH32F_STENCIL8;
    wish.depth = format_of(is_fixed ? GL_DEPTH24_STENCIL8 : GL_DEPTH32F_STENCIL8);
    return wish;
}

// What becomes of alpha depends on the first target's format, which the scratch does not have.
static void treat_alpha_alike(struct overrides *overrides, const struct canvas *canvas,
                              bool is_plain)
{
    const struct format *first = format_at(canvas, 0);
    if (is_integer(first))
        override_switch(overrides, GL_SAMPLE_ALPHA_TO_COVERAGE, false);
    if (!overrides->features->has[FEATURE_LEGACY])
        return;
    if (is_integer(first))
        override_switch(overrides, GL_ALPHA_TEST, false);
    GLint clamping = gl_integer(GL_CLAMP_FRAGMENT_COLOR);
    if (is_plain || (first->class != CLASS_FLOAT && clamping == GL_FIXED_ONLY &&
                     driver.glIsEnabled(GL_ALPHA_TEST))) {
        OVERRIDES_NOTE(overrides, glClampColor, GL_CLAMP_FRAGMENT_COLOR, clamping);
        driver.glClampColor(GL_CLAMP_FRAGMENT_COLOR, !is_plain);
    }
}

static void direct_output(const struct prober *prober, struct overrides *overrides)
{
    GLuint attachment = prober->wish.attachment;
    if (!overrides->features->es)
        override_switch(overrides, GL_COLOR_LOGIC_OP, false);
    override_color_mask(overrides, attachment, 0xf);
    if (prober->question->output != PROBE_FRAGMENTS) {
        override_fading(overrides, (float)FADING);
        return;
    }
    override_blend(overrides, attachment, false);
    override_switch(overrides, GL_DEPTH_TEST, true);
    override_value(overrides, COMMAND_glDepthFunc, GL_DEPTH_FUNC, GL_ALWAYS);
    override_value(overrides, COMMAND_glDepthMask, GL_DEPTH_WRITEMASK, true);
    override_switch(overrides, GL_STENCIL_TEST, true);
    override_stencil(overrides, GL_EQUAL, prober->fragment, GL_INCR);
}

// Adds what the scratch holds to the coverage.
static bool settle(struct replay *replay, struct rehearsal *rehearsal)
{
    struct prober *prober = (struct prober *)rehearsal;
    struct context *context = prober->context;
    prober->context = NULL;
    if (!context || !prober->counts_pixels)
        return true;
    size_t width = prober->region.width, height = prober->region.height;
    float *faded = memory_allocate(width * height * sizeof(*faded));
    prober->coverage = prober->coverage ?: memory_allocate(width * height * sizeof(*faded));
    bool worked = scratch_read(replay, context, &prober->wish, false, SAMPLES_ALL, faded);
    for (size_t i = 0; worked && i < width * height; i++) {
        if (faded[i] == 1)
            continue;
        // A fragment counts whole though it has only some of the samples.
        double steps = log(fmax(faded[i], 0x1p-126)) / log(FADING);
        double count = prober->samples ? ceil(steps - 0.5 / prober->samples) : round(steps);
        prober->coverage[(height - 1 - i / width) * width + i % width] +=
            isnan(faded[i]) ? 1 : (float)fmax(count, 1);
    }
    free(faded);
    return worked;
}

static bool prepare(struct replay *replay, struct prober *prober, struct stroke *stroke,
                    const struct canvas *canvas)
{
    struct context *context = replay->context;
    const struct probe_question *question = prober->question;
    bool lists = question->output == PROBE_FRAGMENTS;
    if (prober->context != context &&
        !(settle(replay, &prober->rehearsal) && context_enter(replay, context)))
        return false;
    bool is_first = !prober->context;
    prober->wish = wish_for(prober, canvas);
    prober->samples = canvas->samples;
    prober->counts_pixels = question->output == PROBE_COVERAGE || (!lists && canvas->layers);
    if (!scratch_bind(replay, canvas, &prober->wish, &stroke->overrides))
        return false;
    prober->context = context;
    if (is_first)
        scratch_clear_color(context, &prober->wish, !lists);
    if (is_first && lists)
        scratch_clear_stencil(context, &prober->wish);
    if (is_first && lists && stroke->running.traits[STAGE_FRAGMENT] & GLSL_READS_TARGET &&
        !scratch_copy_color(replay, canvas, &prober->wish))
        return false;

    bool is_needed = stroke->action == ACTION_CLEAR ||
                     tests_depth_or_stencil(&context->features, question->changes);
    prober->has_depth &= !is_first;
    if (lists || !prober->wish.depth || prober->has_depth || !is_needed)
        return true;
    prober->has_depth = true;
    return scratch_copy_depth(replay, canvas, &prober->wish);
}

// One in a display list, before its draws.
static bool repeat_clear(struct replay *replay, const struct prober *prober, struct stroke *stroke)
{
    override_color_mask(&stroke->overrides, 0, 0);
    override_scissor(&stroke->overrides, false, prober->wish.box, true);
    return rehearsal_perform(replay, stroke, (struct performance){.is_conditional = true});
}

static bool perform(struct replay *replay, struct prober *prober, const struct stroke *stroke,
                    struct performance performance, bool counts_samples)
{
    if (counts_samples)
        driver.glGenQueries(1, &performance.query);
    bool worked = rehearsal_perform(replay, stroke, performance);
    if (counts_samples) {
        prober->result.passed += query_result(&replay->context->features, performance.query);
        driver.glDeleteQueries(1, &performance.query);
    }
    return worked;
}

static bool draw(struct replay *replay, struct prober *prober, struct stroke *stroke)
{
    const struct probe_question *question = prober->question;
    struct performance performance;
    bool lists = question->output == PROBE_FRAGMENTS;
    if (!changes_apply(replay, stroke, question->changes, prober->wish.box, lists, &performance))
        return false;
    direct_output(prober, &stroke->overrides);
    return perform(replay, prober, stroke, performance, !lists && !prober->counts_pixels);
}

// ES cannot copy the depth of a window that has samples. The window's colour can say whether a
// pixel is covered, though not how often.
static bool needs_window(const struct context *context, const struct probe_question *question,
                         const struct canvas *canvas)
{
    return context->features.es && canvas->surface && canvas->samples && !question->first_event &&
           (question->output == PROBE_ANY ||
            (question->output == PROBE_COVERAGE && !(question->changes & PROBE_PLAIN))) &&
           tests_depth_or_stencil(&context->features, question->changes);
}

static bool read_window(struct replay *replay, struct prober *prober, struct surface *surface)
{
    uint8_t *colors = window_read(replay, surface, format_of(GL_RGBA8));
    if (!colors)
        return false;
    struct region region = prober->region;
    prober->coverage = memory_allocate((size_t)region.width * region.height * sizeof(float));
    for (size_t y = 0; y < region.height; y++) {
        const uint8_t *row =
            colors + (prober->result.height - 1 - region.y - y) * prober->result.width * 4;
        for (size_t x = 0; x < region.width; x++)
            prober->coverage[y * region.width + x] = row[(region.x + x) * 4] < UINT8_MAX;
    }
    free(colors);
    return true;
}

static bool draw_in_window(struct replay *replay, struct prober *prober, struct stroke *stroke,
                           const struct canvas *canvas)
{
    struct overrides *overrides = &stroke->overrides;
    bool covers = prober->question->output == PROBE_COVERAGE;
    struct scratch_wish wish = wish_for(prober, canvas);
    struct performance performance;
    if (covers) {
        prober->rehearsal.is_spoiled = true;
        driver.glDrawBuffers(1, &(GLenum){GL_BACK});
        scratch_clear_color(replay->context, &wish, 1);
        override_fading(overrides, 0);
    }
    override_color_mask(overrides, 0, covers);
    if (!changes_apply(replay, stroke, prober->question->changes, wish.box, false, &performance))
        return false;
    // Whether any fragment passes does not depend on the depth that those which pass write.
    if (!driver.glIsEnabled(GL_STENCIL_TEST))
        override_value(overrides, COMMAND_glDepthMask, GL_DEPTH_WRITEMASK, false);
    prober->rehearsal.is_spoiled |= driver.glIsEnabled(GL_STENCIL_TEST);
    return perform(replay, prober, stroke, performance, !covers) &&
           (!covers || read_window(replay, prober, canvas->surface));
}

static bool is_same_place(struct picture_place a, struct picture_place b)
{
    return a.resource == b.resource && a.level == b.level && a.layer == b.layer;
}

static bool is_target(const struct prober *prober, const struct canvas *canvas)
{
    return is_same_place(canvas_place(canvas), prober->place) &&
           (uint32_t)canvas->width == prober->result.width &&
           (uint32_t)canvas->height == prober->result.height &&
           prober->question->layer < (uint32_t)MAXIMUM(canvas->layers, 1) &&
           driver.glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool follow(struct replay *replay, struct prober *prober, struct stroke *stroke,
                   const struct canvas *canvas)
{
    if (needs_window(replay->context, prober->question, canvas))
        return draw_in_window(replay, prober, stroke, canvas);
    if (!prepare(replay, prober, stroke, canvas))
        return false;
    treat_alpha_alike(&stroke->overrides, canvas, prober->question->changes & PROBE_PLAIN);
    return stroke->action == ACTION_CLEAR ? repeat_clear(replay, prober, stroke)
                                          : draw(replay, prober, stroke);
}

static bool visit_one(struct replay *replay, struct rehearsal *rehearsal, struct stroke *stroke)
{
    struct prober *prober = (struct prober *)rehearsal;
    struct canvas canvas;
    if (stroke->action != ACTION_DRAW &&
        (stroke->action != ACTION_CLEAR || prober->question->output == PROBE_FRAGMENTS))
        return true;
    canvas_read(replay->context, &canvas);
    // A display list may bind its own.
    if (!prober->context && stroke->pieces && !measure(replay, prober, &canvas))
        return false;
    return !is_target(prober, &canvas) || follow(replay, prober, stroke, &canvas);
}

// The copy of depth stays good for as long as each draw does to it what it does to the true one.
static bool visit_each(struct replay *replay, struct rehearsal *rehearsal, struct stroke *stroke)
{
    struct prober *prober = (struct prober *)rehearsal;
    struct canvas canvas;
    canvas_read(replay->context, &canvas);
    struct picture_place tested = canvas_tested_place(&canvas);
    bool counts = stroke->action == ACTION_DRAW && is_target(prober, &canvas);
    bool tests = tests_depth_or_stencil(&replay->context->features, 0);
    bool keeps_depth = counts && (!tests || changes_keep_depth(stroke, prober->question->changes));
    prober->has_depth &= is_same_place(tested, prober->tested);
    prober->tested = tested;
    rehearsal->ignores_windows = !tests;
    bool worked = !counts || follow(replay, prober, stroke, &canvas);
    prober->has_depth &= keeps_depth;
    return worked;
}

static bool forget_depth(struct replay *replay, struct rehearsal *rehearsal, uint64_t event)
{
    (void)replay, (void)event;
    ((struct prober *)rehearsal)->has_depth = false;
    return true;
}

// The stencil counts the fragments, whichever of them was let through.
static bool read_depth(struct replay *replay, const struct prober *prober, GLint sample,
                       float *depth, GLint *count)
{
    uint32_t words[2] = {0};
    if (!scratch_read(replay, prober->context, &prober->wish, true, sample, words))
        return false;
    bool is_float = prober->wish.depth->internal == GL_DEPTH32F_STENCIL8;
    *depth = is_float ? value_at(VALUE_F32, words, 0).f : (float)((words[0] >> 8) / (0x1p24 - 1));
    *count = (GLint)(words[is_float] & UINT8_MAX);
    return true;
}

static bool read_fragment(struct replay *replay, const struct prober *prober, GLint sample,
                          struct probe_fragment *fragment)
{
    uint32_t words[4] = {0};
    GLint count;
    if (!read_depth(replay, prober, sample, &fragment->depth, &count) ||
        !scratch_read(replay, prober->context, &prober->wish, false, sample, words))
        return false;
    enum format_class class = prober->wish.color->class;
    for (size_t i = 0; i < 4; i++)
        fragment->color[i] = class == CLASS_FLOAT    ? value_at(VALUE_F32, words, i).f
                             : class == CLASS_SIGNED ? (float)(int32_t)words[i]
                                                     : (float)words[i];
    fragment->primitive = -1;
    if (prober->question->changes & PROBE_PLAIN) {
        // The pixels of glBitmap and glDrawPixels may leave anything there.
        float number = fragment->color[0];
        fragment->primitive = number >= 1 && number < 0x1p31F ? (int64_t)number - 1 : -1;
        fragment->is_back = fragment->color[2] == 1;
        memset(fragment->color, 0, sizeof(fragment->color));
    }
    return true;
}

// Of a pixel with several samples, these are the fragments of the one that has the most.
static bool list_fragments(struct replay *replay, struct prober *prober, struct answer *answer)
{
    GLint count = 1, sample = 0;
    for (prober->fragment = 0; prober->fragment < MINIMUM(count, PROBE_FRAGMENT_LIMIT);
         prober->fragment++) {
        struct probe_fragment fragment = {0};
        prober->context = NULL;
        if (!rehearsal_of(replay, &prober->rehearsal, prober->question->event))
            return false;
        if (!prober->context)
            return true;
        for (GLint i = 0, here; !prober->fragment && i < MAXIMUM(prober->samples, 1); i++) {
            if (!read_depth(replay, prober, i, &fragment.depth, &here))
                return false;
            if (!i || here > count) {
                count = here;
                sample = i;
            }
        }
        prober->result.passed = (uint64_t)count;
        if (count && !read_fragment(replay, prober, sample, &fragment))
            return false;
        if (count)
            ANSWER_ADD(answer, PROBE_PART_OUTPUT, fragment);
    }
    return true;
}

static bool cover(struct replay *replay, struct prober *prober, struct answer *answer)
{
    const struct probe_question *question = prober->question;
    if (!(question->first_event
              ? rehearsal_sweep(replay, &prober->rehearsal, question->first_event, question->event)
              : rehearsal_of(replay, &prober->rehearsal, question->event) &&
                    settle(replay, &prober->rehearsal)))
        return false;
    size_t count = (size_t)prober->region.width * prober->region.height;
    for (size_t i = 0; prober->coverage && i < count; i++) {
        prober->result.passed += (uint64_t)prober->coverage[i];
        if (!(question->changes & PROBE_PLAIN))
            prober->coverage[i] = MINIMUM(prober->coverage[i], 1);
    }
    if (question->output == PROBE_COVERAGE) {
        void *coverage = prober->coverage ?: memory_allocate(count * sizeof(float));
        answer->parts[PROBE_PART_OUTPUT] = (struct bytes){coverage, count * sizeof(float), 0};
        prober->coverage = NULL;
    }
    return true;
}

static bool find_target(struct replay *replay, struct prober *prober)
{
    uint64_t event = prober->question->event;
    struct context *context =
        map_get(&replay->contexts, event_call(replay->capture, event)->context);
    if (!context)
        return FAIL(replay->error, ERROR_NO_IMAGE, "No context is current at event %" PRIu64 ".",
                    event);
    if (!seek_part(replay, (struct moment){event, true}, prober->rehearsal.part) ||
        !changes_are_possible(replay, event))
        return false;
    struct canvas canvas;
    canvas_read(context, &canvas);
    return measure(replay, prober, &canvas);
}

bool probe_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct probe_question *asked = question;
    struct prober prober = {{asked->first_event ? visit_each : visit_one, writes_are_possible,
                             forget_depth, .settles = settle, .part = asked->part},
                            .question = asked};
    bool worked = find_target(replay, &prober);
    if (worked && asked->output == PROBE_FRAGMENTS &&
        (prober.region.width > 1 || prober.region.height > 1))
        worked = FAIL(replay->error, ERROR_USAGE, "Fragments are listed for one pixel at a time.");
    worked = worked &&
             (asked->output == PROBE_FRAGMENTS ? list_fragments : cover)(replay, &prober, answer);
    ANSWER_ADD(answer, PROBE_PART_RESULT, prober.result);
    free(prober.coverage);
    return worked;
}
