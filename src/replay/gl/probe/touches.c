#include "replay/gl/probe/touches.h"

#include "capture/event.h"
#include "gl/query.h"
#include "replay/gl/context.h"
#include "replay/gl/glsl.h"
#include "replay/gl/probe/changes.h"
#include "replay/gl/probe/probe.h"
#include "replay/gl/probe/writes.h"
#include "replay/gl/script.h"
#include "replay/touch.h"

struct candidate {
    struct touch touch;
    struct context *context;
    GLuint query; // that says whether it holds; 0 if it surely does
    bool is_layered;
};

struct toucher {
    struct rehearsal rehearsal;
    const struct touches_question *question;
    VECTOR(struct candidate) pending, found;
};

static void keep(struct toucher *toucher, struct candidate candidate)
{
    size_t count = toucher->found.count;
    struct candidate *last = count ? &toucher->found.items[count - 1] : NULL;
    if (!count || last->touch.event != candidate.touch.event ||
        last->touch.part != candidate.touch.part)
        VECTOR_PUSH(&toucher->found, candidate);
    else if (candidate.touch.kind == TOUCH_DRAW)
        *last = candidate;
}

static bool settle(struct replay *replay, struct rehearsal *rehearsal)
{
    struct toucher *toucher = (struct toucher *)rehearsal;
    bool worked = true;
    VECTOR_EACH(candidate, &toucher->pending) {
        if (!candidate->query) {
            keep(toucher, *candidate);
        } else if ((worked = worked && context_enter(replay, candidate->context))) {
            // GL answers nothing inside a primitive.
            if (candidate->context->in_primitive && context_close(candidate->context))
                replay->position = SIZE_MAX;
            if (query_result(&candidate->context->features, candidate->query))
                keep(toucher, *candidate);
            driver.glDeleteQueries(1, &candidate->query);
        }
    }
    toucher->pending.count = 0;
    return worked;
}

// With every test off and no colour written, the true target can serve.
static bool try_draw(struct replay *replay, struct toucher *toucher, struct stroke *stroke,
                     const struct canvas *canvas, struct candidate candidate)
{
    const struct touches_question *question = toucher->question;
    GLint box[4];
    if (!writes_find_pixel(canvas, question, candidate.touch.attachment, box))
        return true;
    struct performance performance;
    // With no plain shader to be had, the draw's own tells what it can.
    if (!changes_apply(replay, stroke, PROBE_ALL_PASS, box, false, &performance))
        performance.traits |= stroke->running.traits[STAGE_FRAGMENT];
    for (GLuint i = 0; i < canvas->color_count; i++) {
        override_color_mask(&stroke->overrides, i, 0);
        // Some equations refuse a shader that does not name them.
        override_blend(&stroke->overrides, i, false);
    }
    // It can write stencil with the test off.
    if (stroke->pieces ||
        script_id(replay, event_call(replay->capture, stroke->event)) == COMMAND_glDrawPixels)
        override_stencil_writes(&stroke->overrides, 0);
    driver.glGenQueries(1, &candidate.query);
    performance.query = candidate.query;
    VECTOR_PUSH(&toucher->pending, candidate);
    return rehearsal_perform(replay, stroke, performance);
}

static bool visit(struct replay *replay, struct rehearsal *rehearsal, struct stroke *stroke)
{
    struct toucher *toucher = (struct toucher *)rehearsal;
    struct context *context = replay->context;
    struct picture_place place = toucher->question->place;
    struct candidate candidate = {{stroke->event, .kind = TOUCH_OTHER, .part = stroke->part},
                                  .context = context};
    if (!changes_are_possible(replay, stroke->event) ||
        (toucher->pending.count >= TOUCH_PENDING_LIMIT &&
         !(settle(replay, rehearsal) && context_enter(replay, context))))
        return false;
    bool computes = stroke->action == ACTION_DISPATCH;
    unsigned traits = computes ? stroke->running.traits[STAGE_COMPUTE]
                               : linkage_traits_before(&stroke->running, STAGE_COMPUTE);
    if (traits & GLSL_STORES_TO_IMAGES && writes_may_store(context, place))
        VECTOR_PUSH(&toucher->pending, candidate);
    if (computes)
        return true;

    struct canvas canvas;
    canvas_read(context, &canvas);
    if (!canvas_holds(&canvas, place, writes_bits_asked(toucher->question),
                      &candidate.touch.attachment, &candidate.touch.layer))
        return true;
    // Of a clear or a copy in a display list we know no more.
    if (stroke->action != ACTION_DRAW) {
        VECTOR_PUSH(&toucher->pending, candidate);
        return true;
    }
    candidate.touch.kind = TOUCH_DRAW;
    candidate.is_layered = canvas.layers;
    return try_draw(replay, toucher, stroke, &canvas, candidate);
}

static bool pass(struct replay *replay, struct rehearsal *rehearsal, uint64_t event)
{
    struct toucher *toucher = (struct toucher *)rehearsal;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    struct candidate candidate = {.touch.event = event};
    if (replay->context->compiling_only)
        return true;
    if (!changes_are_possible(replay, event) ||
        !script_call(replay, event_call(replay->capture, event), &call, arguments))
        return false;
    lists_suspend(replay->context);
    if (writes_touch(replay->context, &call, toucher->question, &candidate.touch))
        VECTOR_PUSH(&toucher->pending, candidate);
    gl_clear_errors();
    return true;
}

bool touches_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct touches_question *asked = question;
    struct toucher toucher = {{visit, writes_are_possible, pass, settle, .ignores_windows = true},
                              .question = asked};
    bool worked = rehearsal_sweep(replay, &toucher.rehearsal, 1, asked->last_event);
    VECTOR_EACH(found, &toucher.found)
        worked = worked &&
                 touch_add(replay, probe_answer, asked, &found->touch, found->is_layered, answer);
    VECTOR_RELEASE(&toucher.pending);
    VECTOR_RELEASE(&toucher.found);
    return worked;
}
