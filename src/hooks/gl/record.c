#include "hooks/gl/record.h"

#include <string.h>

#include "gl/buffer.h"
#include "gl/pane.h"
#include "gl/query.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/helper.h"
#include "hooks/gl/list.h"
#include "hooks/gl/mapping.h"
#include "hooks/gl/measure.h"
#include "hooks/gl/platform.h"
#include "hooks/gl/proof.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/gl/surface.h"
#include "hooks/stream.h"

void record_unrecordable(const struct call *call)
{
    stream_incomplete("%s cannot be recorded", call->signature->name);
}

bool record_names_front_buffer(const struct call *call)
{
    bool for_reading;
    const struct argument *chosen = pane_choice(call, &for_reading);
    if (!chosen)
        return false;
    if (!command_argument(call, "n"))
        return window_buffer_has_front((GLenum)chosen->value.u);
    const GLenum *buffers = chosen->value.data;
    return command_number(call, "n", 0) > 0 && buffers && window_buffer_has_front(buffers[0]);
}

void record_prepare(struct context *context, const struct call *call)
{
    // A driver looks at its window's size when it first draws after a swap.
    bool first = context->has_presented &&
                 (command_of(call)->action || command_id_of(call) == COMMAND_glBegin ||
                  command_id_of(call) == COMMAND_glCallList);
    if (context->in_primitive || !context->draw || (!first && !record_names_front_buffer(call)))
        return;
    platform_lock(context);
    if (capture_includes(context) && first)
        surface_follow_size(context);
    else if (capture_includes(context))
        surface_save_front(context);
    context->has_presented &= !first;
    platform_unlock(context);
}

static bool draws_feedback(const struct call *call)
{
    return command_of(call)->flags & COMMAND_DRAWS_ARRAYS && command_argument(call, "id");
}

// GL has no query for how many vertices a feedback object holds, so we count them as they are
// drawn.
static void begin_counting(struct context *context, const struct call *call)
{
    GLint busy = 1;
    if (map_get(&context->ended_feedback, (uint64_t)command_number(call, "id", 0)))
        return;
    if (context->features.has[FEATURE_PIPELINE_STATISTICS])
        driver.glGetQueryiv(GL_VERTICES_SUBMITTED, GL_CURRENT_QUERY, &busy);
    if (busy || context->list) {
        stream_incomplete("%s draws vertices from before the capture, which could not be counted",
                          call->signature->name);
        return;
    }
    driver.glGenQueries(1, &context->counting_query);
    driver.glBeginQuery(GL_VERTICES_SUBMITTED, context->counting_query);
}

static void end_counting(struct context *context, const struct call *call)
{
    driver.glEndQuery(GL_VERTICES_SUBMITTED);
    int64_t instances = command_number(call, "instancecount", 1);
    uint64_t vertices = query_result(&context->features, context->counting_query);
    driver.glDeleteQueries(1, &context->counting_query);
    context->counting_query = 0;
    if (!call->error)
        EMIT(dsFeedbackCount, (GLsizei)(vertices / (uint64_t)MAXIMUM(instances, 1)));
}

void record_before(struct context *context, const struct call *call)
{
    if (context->in_primitive || !capture_includes(context))
        return;
    emit_to_frame(context);
    mapping_before(context, call);
    // A read with no barrier before it may race with the GPU, and we keep what it gets as a proof.
    if (command_of(call)->flags & COMMAND_READS_BACK && command_argument(call, "size"))
        driver.glFinish();
    if (draws_feedback(call))
        begin_counting(context, call);
    gl_clear_errors();
}

static void follow_accumulation(struct context *context, const struct call *call)
{
    uint64_t first = call->arguments[0].value.u;
    if (command_id_of(call) == COMMAND_glClear ? first & GL_ACCUM_BUFFER_BIT : first == GL_LOAD)
        context->accumulation_defined = true;
    else if (command_id_of(call) == COMMAND_glAccum && !context->accumulation_defined)
        stream_incomplete(
            "glAccum uses what the accumulation buffer held before the capture, which "
            "GL cannot read back");
}

// A replay cannot give a query from before the capture its result again, nor any query its time or
// the moment at which it became ready. So what those write to a buffer is kept.
static void keep_query_result(const struct context *context, const struct call *call)
{
    const struct features *features = &context->features;
    const struct object *query =
        object_find(context, OBJECT_QUERY, (GLuint)command_number(call, "id", 0));
    if (!query || !features->has[FEATURE_QUERY_BUFFERS] ||
        (query->saved_in == context->saved_in && query->target != GL_TIME_ELAPSED &&
         command_number(call, "pname", 0) == GL_QUERY_RESULT))
        return;
    GLuint bound = buffer_bound_to(GL_QUERY_BUFFER);
    GLuint buffer = (GLuint)command_number(call, "buffer", bound);
    if (!buffer)
        return;
    uint64_t offset = call->arguments[call->signature->parameter_count - 1].value.u, value;
    size_t size = strstr(call->signature->name, "64") ? sizeof(uint64_t) : sizeof(uint32_t);
    driver.glBindBuffer(GL_QUERY_BUFFER, buffer);
    if (buffer_read(features, GL_QUERY_BUFFER, offset, size, &value))
        EMIT(dsBufferWrite, buffer, (intptr_t)offset, (intptr_t)size, &value);
    driver.glBindBuffer(GL_QUERY_BUFFER, bound);
}

static void note_query_begun(const struct context *context, const struct call *call)
{
    struct object *query =
        object_find(context, OBJECT_QUERY, (GLuint)command_number(call, "id", 0));
    if (query)
        query->saved_in = context->saved_in;
}

// The hidden calls that go before the program's.
static void emit_inputs(struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    const char *flaw = NULL;
    if (command->flags & COMMAND_DRAWS_ARRAYS)
        flaw = client_emit_draw(context, call, CLIENT_MEMORY_ONLY);
    else if (command->base == COMMAND_glArrayElement)
        flaw = client_emit_element(context, (GLint)call->arguments[0].value.i, CLIENT_MEMORY_ONLY);
    else if (command->base == COMMAND_glLinkProgram)
        save_attribute_locations(command_name(call, 0, 0));
    if (flaw)
        stream_incomplete("The frame has %s", flaw);
}

// The hidden calls that go after it, and what it tells us.
static void follow(struct context *context, const struct call *call)
{
    const struct features *features = &context->features;
    switch (command_of(call)->base) {
    case COMMAND_glLinkProgram:
        save_program_names(features, command_name(call, 0, 0));
        break;
    case COMMAND_glCreateShaderProgramv:
    case COMMAND_glCreateShaderProgramEXT:
        save_program_names(features, (GLuint)command_number(call, "result", 0));
        break;
    case COMMAND_glEndTransformFeedback:
        if (features->has[FEATURE_FEEDBACK_OBJECTS])
            map_set(&context->ended_feedback, (GLuint)gl_integer(GL_TRANSFORM_FEEDBACK_BINDING),
                    context);
        break;
    case COMMAND_glCallList:
    case COMMAND_glCallLists:
        if (list_primitive_change(context, call))
            EMIT(dsPrimitive, context->in_primitive);
        break;
    case COMMAND_glClear:
    case COMMAND_glAccum:
        follow_accumulation(context, call);
        break;
    case COMMAND_glBeginQuery:
    case COMMAND_glBeginQueryIndexed:
        note_query_begun(context, call);
        break;
    default:
        if (command_of(call)->flags & COMMAND_GETTER &&
            command_of(call)->flags & COMMAND_READS_BUFFERS && !context->in_primitive)
            keep_query_result(context, call);
    }
    if (!context->in_primitive)
        mapping_after(context, call);
}

void record_after(struct context *context, const struct call *call, bool executed, uint64_t start,
                  uint64_t end)
{
    emit_to_frame(context);
    if (context->counting_query)
        end_counting(context, call);
    if (!capture_includes(context))
        return;

    uint32_t flags = command_of(call)->flags;
    bool worked = !call->error || flags & COMMAND_SURVIVES_ERROR;
    struct measured measured;
    measure_call(&measured, call, &context->features, MEASURE_KEEP_OFFSETS);
    if (worked && flags & COMMAND_UNRECORDABLE)
        record_unrecordable(call);
    else if (!measured.whole)
        stream_incomplete("The data of a call to %s could not be read", call->signature->name);
    else if (worked)
        emit_inputs(context, &measured.call);
    measured.call.action = executed ? list_action(context, call) : ACTION_NONE;
    capture_send(context, &measured.call, start, end);
    if (worked && executed && capture_includes(context))
        follow(context, &measured.call);
    measure_release(&measured);
    if (!context->in_primitive)
        gl_clear_errors();
}

void record_foreign_image(struct context *context, GLenum target)
{
    if (!capture_includes(context))
        return;
    if (target != GL_TEXTURE_2D) {
        stream_incomplete("An image from outside GL became something other than a 2D texture");
        return;
    }
    GLuint name = (GLuint)gl_integer(GL_TEXTURE_BINDING_2D);
    struct helper helper;
    if (!helper_enter(&helper, context, context->draw))
        return;
    emit_to_frame(context);
    driver.glBindTexture(target, name);
    save_texture_images(&(struct saver){context, &helper.texels}, target, name, name);
    helper_leave(&helper);
}

void record_finish(struct context *context, const struct call *call)
{
    enum command_id id = command_id_of(call);
    bool to_bound =
        id == COMMAND_glEGLImageTargetTexture2DOES || id == COMMAND_glEGLImageTargetTexStorageEXT;
    bool foreign = to_bound || id == COMMAND_glEGLImageTargetRenderbufferStorageOES ||
                   id == COMMAND_glEGLImageTargetTextureStorageEXT;
    // A driver looks at its window's size when the viewport is set.
    bool dispatched = command_of(call)->action == ACTION_DISPATCH && !context->list;
    if (!foreign && !dispatched && (id != COMMAND_glViewport || !context->draw))
        return;
    platform_lock(context);
    if (foreign)
        record_foreign_image(context, to_bound ? (GLenum)call->arguments[0].value.u : GL_NONE);
    else if (capture_includes(context) && !dispatched)
        surface_follow_size(context);
    else if (capture_includes(context) && capture_may_not_present())
        proof_after_dispatch(context);
    platform_unlock(context);
}
