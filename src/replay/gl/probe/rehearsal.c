#include "replay/gl/probe/rehearsal.h"

#include <inttypes.h>

#include "capture/event.h"
#include "gl/buffer.h"
#include "gl/matrix.h"
#include "gl/query.h"
#include "replay/gl/backdrop.h"
#include "replay/gl/context.h"
#include "replay/gl/edit/edit.h"
#include "replay/gl/execute.h"
#include "replay/gl/glsl.h"
#include "replay/gl/pins.h"
#include "replay/gl/primitives.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"
#include "replay/gl/stroke.h"

// `query_each_active` and `matrix_each_stack` carry nothing to their visitors.
static struct {
    bool has_query, lacks_room;
    int32_t room;
} found;

static void note_query(GLenum target, GLuint index, GLuint query)
{
    (void)index, (void)query;
    found.has_query |= target != GL_TIME_ELAPSED;
}

// GL allows one occlusion query at a time. The program's starts again from nothing.
static void interrupt_queries(struct replay *replay, struct overrides *overrides)
{
    static const GLenum targets[] = {GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
                                     GL_SAMPLES_PASSED};
    const struct features *features = &replay->context->features;
    found.has_query = false;
    if (replay->heeds_queries)
        query_each_active(features, note_query);
    replay->rehearsal->is_spoiled |= found.has_query;
    for (size_t i = 0; replay->begins_queries && i < ARRAY_COUNT(targets); i++) {
        GLint query = 0;
        if (!features->es || targets[i] != GL_SAMPLES_PASSED)
            driver.glGetQueryiv(targets[i], GL_CURRENT_QUERY, &query);
        if (query) {
            driver.glEndQuery(targets[i]);
            OVERRIDES_NOTE(overrides, glBeginQuery, targets[i], query);
        }
    }
}

static void delete_buffer(void *name)
{
    driver.glDeleteBuffers(1, name);
}

static void back_up(const struct features *features, struct buffer_range range,
                    struct overrides *overrides)
{
    GLuint reading = buffer_bound_to(GL_COPY_READ_BUFFER),
           writing = buffer_bound_to(GL_COPY_WRITE_BUFFER);
    GLuint copy = 0;
    driver.glGenBuffers(1, &copy);
    driver.glBindBuffer(GL_COPY_READ_BUFFER, range.name);
    driver.glBindBuffer(GL_COPY_WRITE_BUFFER, copy);
    int64_t size =
        MAXIMUM(buffer_parameter(features, GL_COPY_READ_BUFFER, GL_BUFFER_SIZE) - range.start, 0);
    size = range.size ? MINIMUM(range.size, size) : size;
    driver.glBufferData(GL_COPY_WRITE_BUFFER, size, NULL, GL_STREAM_COPY);
    driver.glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, range.start, 0, size);
    driver.glBindBuffer(GL_COPY_READ_BUFFER, reading);
    driver.glBindBuffer(GL_COPY_WRITE_BUFFER, writing);

    VECTOR_PUSH(&overrides->undoings, (struct undoing){.data = memory_copy(&copy, sizeof(copy)),
                                                       .function = delete_buffer});
    OVERRIDES_NOTE(overrides, glBindBuffer, GL_COPY_READ_BUFFER, reading);
    OVERRIDES_NOTE(overrides, glBindBuffer, GL_COPY_WRITE_BUFFER, writing);
    OVERRIDES_NOTE(overrides, glCopyBufferSubData, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0,
                   range.start, size);
    OVERRIDES_NOTE(overrides, glBindBuffer, GL_COPY_READ_BUFFER, copy);
    OVERRIDES_NOTE(overrides, glBindBuffer, GL_COPY_WRITE_BUFFER, range.name);
}

static void back_up_storage(const struct features *features, struct overrides *overrides)
{
    static const GLenum targets[] = {GL_SHADER_STORAGE_BUFFER, GL_ATOMIC_COUNTER_BUFFER};
    driver.glMemoryBarrier(GL_ALL_BARRIER_BITS);
    ARRAY_EACH(each, targets) {
        const struct buffer_target *target = buffer_target_find(*each);
        for (GLint i = 0, count = features->has[target->feature] ? gl_integer(target->limit) : 0;
             i < count; i++) {
            struct buffer_range range = buffer_bound_at(target, (GLuint)i);
            if (range.name)
                back_up(features, range, overrides);
        }
    }
    OVERRIDES_NOTE(overrides, glMemoryBarrier, GL_ALL_BARRIER_BITS);
}

// The hidden calls before the first have run, and what they gave must serve the true draw too.
static bool repeat_calls(struct replay *replay, uint64_t event)
{
    struct context *context = replay->context;
    const struct capture *capture = replay->capture;
    const struct context before = *context;
    uint64_t present = replay->event;
    const struct call *last = event_call(capture, event);
    replay->event = event;
    context->compiling = false;
    bool worked = true;
    for (const struct call *call = event_call(capture, primitives_start(replay, event));
         worked && call <= last; call++)
        worked = call->context != last->context || execute_stored(replay, call);
    if (worked && primitives_is_open(replay))
        driver.glEnd();
    replay->event = present;
    context->in_primitive = false;
    context->compiling = before.compiling;
    context->client_arrays.count = before.client_arrays.count;
    context->client_indices = before.client_indices;
    context->has_feedback_count = before.has_feedback_count;
    return worked;
}

bool rehearsal_perform(struct replay *replay, const struct stroke *stroke,
                       struct performance performance)
{
    const struct context *context = replay->context;
    struct overrides overrides = {.features = &context->features};
    GLenum target = context->features.es ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
    replay->rehearsal->is_spoiled |= performance.traits & GLSL_STORES_TO_IMAGES;
    if (performance.traits & GLSL_STORES_TO_BUFFERS && context->features.has[FEATURE_IMAGES])
        back_up_storage(&context->features, &overrides);
    interrupt_queries(replay, &overrides);
    if (performance.query) {
        driver.glBeginQuery(target, performance.query);
        OVERRIDES_NOTE(&overrides, glEndQuery, target);
    }
    if (performance.is_conditional && context->conditional) {
        driver.glBeginConditionalRender(context->condition_query, context->condition_mode);
        OVERRIDES_NOTE(&overrides, glEndConditionalRender, 0);
    }
    lists_call(stroke->pieces, stroke->piece_count);
    bool worked = stroke->pieces || repeat_calls(replay, stroke->event);
    overrides_undo(&overrides);
    return worked;
}

static void check_room(const struct matrix_stack *stack)
{
    GLenum limit = stack->mode == GL_MODELVIEW    ? GL_MAX_MODELVIEW_STACK_DEPTH
                   : stack->mode == GL_PROJECTION ? GL_MAX_PROJECTION_STACK_DEPTH
                   : stack->mode == GL_TEXTURE    ? GL_MAX_TEXTURE_STACK_DEPTH
                                                  : GL_MAX_PROGRAM_MATRIX_STACK_DEPTH_ARB;
    // Lists seldom use the programs' matrices, whose stacks are short.
    int32_t room = limit == GL_MAX_PROGRAM_MATRIX_STACK_DEPTH_ARB ? 1 : found.room;
    found.lacks_room |= gl_integer(stack->depth) + room > gl_integer(limit);
}

static void push_matrix(const struct matrix_stack *stack)
{
    (void)stack;
    driver.glPushMatrix();
}

static void pop_matrix(const struct matrix_stack *stack)
{
    (void)stack;
    driver.glPopMatrix();
}

static void pop_matrices(void *features)
{
    matrix_each_stack(features, pop_matrix);
}

// Has the overrides take back what a run of legacy calls sets. False if they cannot.
static bool shelter(struct replay *replay, struct piece run, struct overrides *overrides)
{
    const struct features *features = &replay->context->features;
    found.room = 1 + run.stacks.highest;
    found.lacks_room =
        gl_integer(GL_ATTRIB_STACK_DEPTH) + found.room > gl_integer(GL_MAX_ATTRIB_STACK_DEPTH);
    if (run.sets_state)
        matrix_each_stack(features, check_room);
    if (run.lasts || run.stacks.lowest || run.stacks.net || found.lacks_room)
        return false;
    driver.glPushAttrib(run.sets_state ? GL_ALL_ATTRIB_BITS : GL_CURRENT_BIT | GL_LIGHTING_BIT);
    OVERRIDES_NOTE(overrides, glPopAttrib, 0);
    if (!run.sets_state)
        return true;
    matrix_each_stack(features, push_matrix);
    VECTOR_PUSH(&overrides->undoings,
                (struct undoing){.data = memory_copy(features, sizeof(*features)),
                                 .function = pop_matrices});
    return true;
}

static bool visit(struct replay *replay, struct stroke stroke)
{
    struct context *context = replay->context;
    const struct features *features = &context->features;
    struct overrides *overrides = &stroke.overrides;
    overrides->features = features;
    if (context->conditional) {
        driver.glEndConditionalRender();
        OVERRIDES_NOTE(overrides, glBeginConditionalRender, context->condition_query,
                       context->condition_mode);
    }
    if (!features->has[FEATURE_FEEDBACK_OBJECTS]) {
        replay->rehearsal->is_spoiled |=
            features->has[FEATURE_FEEDBACK] && gl_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
    } else if (gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) &&
               !gl_integer(GL_TRANSFORM_FEEDBACK_PAUSED)) {
        driver.glPauseTransformFeedback();
        OVERRIDES_NOTE(overrides, glResumeTransformFeedback, 0);
    }
    edit_apply(replay, stroke.event, stroke.action, overrides);
    stroke.running = linkage_running(context);
    replay->rehearses = true;
    bool worked = replay->rehearsal->visit(replay, replay->rehearsal, &stroke);
    replay->rehearses = false;
    worked = context_enter(replay, context) && worked;
    overrides_undo(overrides);
    gl_clear_errors();
    return worked;
}

// One that the true stroke follows.
static bool visit_pieces(struct replay *replay, const struct piece *pieces, size_t count)
{
    struct overrides overrides = {.features = &replay->context->features};
    struct piece run = lists_join(pieces, count);
    if (run.action == ACTION_DRAW)
        replay->rehearsal->is_spoiled |= !shelter(replay, run, &overrides);
    bool worked = visit(replay, (struct stroke){replay->event, run.action, pieces, count,
                                                .part = (uint32_t)(replay->lists.step + 1) / 2});
    overrides_undo(&overrides);
    return worked;
}

static bool visit_lists(struct replay *replay, uint64_t event, struct overrides *overrides)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    piece_list pieces = {0};
    bool worked = script_call(replay, event_call(replay->capture, event), &call, arguments) &&
                  lists_expand(replay, &call, &pieces);
    if (worked)
        replay->rehearsal->is_spoiled |=
            !shelter(replay, lists_join(pieces.items, pieces.count), overrides);
    for (size_t at = 0, length; worked && at < pieces.count; at += length) {
        const struct piece *run = &pieces.items[at];
        length = lists_run_length(run, pieces.count - at);
        enum action action = lists_join(run, length).action;
        if (action)
            worked = visit(replay, (struct stroke){event, action, run, length, .running = {{0}}});
        else
            lists_call(run, length);
    }
    VECTOR_RELEASE(&pieces);
    return worked;
}

static bool is_list(const struct replay *replay, uint64_t event)
{
    enum command_id id = script_id(replay, event_call(replay->capture, event));
    return id == COMMAND_glCallList || id == COMMAND_glCallLists;
}

// A draw that the driver refused, or that lies inside another's primitive, does nothing.
static bool is_idle(const struct replay *replay, uint64_t event)
{
    const struct call *call = event_call(replay->capture, event);
    return !replay->context || replay->context->in_primitive || edit_skips(replay, event) ||
           (call->error &&
            !(command_table[script_id(replay, call)].flags & COMMAND_SURVIVES_ERROR));
}

// The replay stands before it.
static bool visit_event(struct replay *replay, uint64_t event)
{
    struct context *context = replay->context;
    const struct call *call = event_call(replay->capture, event);
    if (!context->features.has[FEATURE_SHADERS])
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64
                    " is in a context with no shaders, such as one of OpenGL ES 1, "
                    "where a draw cannot be followed or edited.",
                    event);
    lists_suspend(context);
    if (context->draw && context->draw->due && !gl_integer(GL_FRAMEBUFFER_BINDING) &&
        !(backdrop_restore(replay, context->draw) && context_enter(replay, context)))
        return false;
    struct overrides overrides = {.features = &context->features};
    bool worked;
    if (seek_has_parts(replay, event)) {
        worked = visit_lists(replay, event, &overrides);
    } else {
        uint64_t start = primitives_start(replay, event);
        if (start != event || script_id(replay, call) == COMMAND_glBitmap || is_list(replay, event))
            replay->rehearsal->is_spoiled |= !shelter(
                replay, (struct piece){.lasts = is_list(replay, start) || is_list(replay, event)},
                &overrides);
        worked = visit(replay, (struct stroke){.event = event, .action = call->action});
    }
    overrides_undo(&overrides);
    return worked;
}

static bool visit_part(struct replay *replay, uint64_t event, uint64_t part)
{
    size_t length;
    if (!seek_into_lists(replay, (struct moment){event, true}, part))
        return false;
    const struct piece *run = stroke_next_run(replay, &length);
    return !length || is_idle(replay, event) || visit_pieces(replay, run, length);
}

bool rehearsal_of(struct replay *replay, struct rehearsal *rehearsal, uint64_t event)
{
    replay->rehearsal = rehearsal;
    rehearsal->is_spoiled = false;
    bool worked =
        rehearsal->part && seek_has_parts(replay, event)
            ? visit_part(replay, event, rehearsal->part)
            : seek_before(replay, event) && (is_idle(replay, event) || visit_event(replay, event));
    if (rehearsal->is_spoiled)
        replay->position = SIZE_MAX;
    replay->rehearsal = NULL;
    return worked;
}

static bool changes_only_window(struct replay *replay)
{
    struct context *context = replay->context;
    if (replay->copies_pixels || replay->heeds_queries || replay->has_doubts ||
        gl_integer(GL_FRAMEBUFFER_BINDING) || !context->features.has[FEATURE_FEEDBACK_OBJECTS] ||
        gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE))
        return false;
    struct running running = linkage_running(context);
    return !(linkage_traits_before(&running, STAGE_COMPUTE) &
             (GLSL_STORES_TO_BUFFERS | GLSL_STORES_TO_IMAGES));
}

static bool sweep_event(struct replay *replay, struct rehearsal *rehearsal, uint64_t event)
{
    const struct call *call = event_call(replay->capture, event);
    bool is_visited = call->action == ACTION_DRAW || call->action == ACTION_DISPATCH ||
                      (call->action && is_list(replay, event));
    if (!map_get(&replay->contexts, call->context) ||
        (!is_visited && !(rehearsal->wants && rehearsal->wants(replay, call))))
        return true;
    if (rehearsal->settles && seek_must_reset(replay, event) &&
        !rehearsal->settles(replay, rehearsal))
        return false;
    if (!seek_before(replay, event))
        return false;
    if (is_idle(replay, event))
        return true;
    if (!is_visited)
        return rehearsal->passes(replay, rehearsal, event);
    if (!seek_has_parts(replay, event)) {
        bool worked = visit_event(replay, event);
        if (worked && rehearsal->ignores_windows && call->action == ACTION_DRAW &&
            changes_only_window(replay))
            replay->omitted = event;
        return worked;
    }
    replay->list_visitor = visit_pieces;
    bool worked = seek_through(replay, event);
    replay->list_visitor = NULL;
    return worked;
}

bool rehearsal_sweep(struct replay *replay, struct rehearsal *rehearsal, uint64_t first,
                     uint64_t last)
{
    bool pins = replay->heeds_queries, worked = !pins || pins_hold(replay);
    if (pins)
        replay->position = SIZE_MAX;
    replay->rehearsal = rehearsal;
    for (uint64_t event = first; worked && event <= last && !rehearsal->is_over; event++) {
        rehearsal->is_spoiled = false;
        worked = sweep_event(replay, rehearsal, event);
        if (rehearsal->is_spoiled)
            replay->position = SIZE_MAX;
    }
    struct error *error = replay->error, ignored;
    replay->error = worked ? error : &ignored;
    worked = (!rehearsal->settles || rehearsal->settles(replay, rehearsal)) && worked;
    replay->error = error;
    replay->rehearsal = NULL;
    if (replay->omitted)
        replay->position = SIZE_MAX;
    replay->omitted = 0;
    if (pins)
        pins_let_go(replay);
    return worked;
}
