#include "replay/gl/client.h"

#include "gl/array.h"
#include "gl/buffer.h"
#include "gl/packing.h"

void client_array(struct context *context, const struct call *call)
{
    const struct argument *given = call->arguments;
    struct array array = {
        .array = (GLenum)given[0].value.u,
        .index = (GLuint)given[1].value.u,
        .components = (GLint)given[2].value.i,
        .type = (GLenum)given[3].value.u,
        .normalized = given[4].value.u,
        .reading = (GLenum)given[5].value.u,
        .stride = (GLint)given[6].value.i,
        // The driver adds `start` back before it reads.
        .pointer = (uintptr_t)given[9].value.data - (uintptr_t)given[7].value.u,
    };
    bool per_unit = array.array == GL_TEXTURE_COORD_ARRAY;
    GLenum unit = per_unit ? (GLenum)gl_integer(GL_CLIENT_ACTIVE_TEXTURE) : 0;
    GLuint buffer = buffer_bound_to(GL_ARRAY_BUFFER);
    struct argument arguments[6];

    driver.glBindBuffer(GL_ARRAY_BUFFER, 0);
    if (per_unit)
        driver.glClientActiveTexture(GL_TEXTURE0 + array.index);
    command_execute(array_pointer_call(&array, arguments), arguments);
    if (per_unit)
        driver.glClientActiveTexture(unit);
    driver.glBindBuffer(GL_ARRAY_BUFFER, buffer);
    context->has_client_arrays = true;
}

void client_buffer_write(struct context *context, const struct call *call)
{
    const struct features *features = &context->features;
    intptr_t offset = call->arguments[1].value.i, size = call->arguments[2].value.i;
    const void *data = call->arguments[3].value.data;
    GLuint before = buffer_bound_to(GL_ARRAY_BUFFER);
    driver.glBindBuffer(GL_ARRAY_BUFFER, (GLuint)call->arguments[0].value.u);
    if (!features->has[FEATURE_BUFFER_STORAGE] ||
        buffer_parameter(features, GL_ARRAY_BUFFER, GL_BUFFER_STORAGE_FLAGS) &
            GL_DYNAMIC_STORAGE_BIT) {
        driver.glBufferSubData(GL_ARRAY_BUFFER, offset, size, data);
    } else {
        GLuint reading = buffer_bound_to(GL_COPY_READ_BUFFER), staging;
        driver.glGenBuffers(1, &staging);
        driver.glBindBuffer(GL_COPY_READ_BUFFER, staging);
        driver.glBufferData(GL_COPY_READ_BUFFER, size, data, GL_STREAM_COPY);
        driver.glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, offset, size);
        driver.glBindBuffer(GL_COPY_READ_BUFFER, reading);
        driver.glDeleteBuffers(1, &staging);
    }
    driver.glBindBuffer(GL_ARRAY_BUFFER, before);
}

static bool point_index_lists(struct replay *replay, struct call *draw, struct argument *lists,
                              struct argument indices)
{
    const struct argument *counts = command_argument(draw, "count");
    size_t parts = counts->size / sizeof(GLsizei);
    size_t size = packing_type_size((GLenum)command_number(draw, "type", 0));
    const void **pointers = arena_allocate(&replay->scratch, parts * sizeof(*pointers));
    uint64_t offset = 0;
    for (size_t i = 0; i < parts; i++) {
        int64_t count = value_at(VALUE_I32, counts->value.data, i).i;
        pointers[i] = (const char *)indices.value.data + offset;
        offset += (uint64_t)MAXIMUM(count, 0) * size;
        if (offset > indices.size)
            return false;
    }
    lists->value.data = pointers;
    return true;
}

static void become(struct call *draw, enum command_id id, const struct argument *arguments)
{
    draw->signature = &channel_signatures[id];
    for (unsigned i = 0; i < draw->signature->parameter_count; i++)
        draw->arguments[i] = arguments[i];
}

bool client_adapt_draw(struct replay *replay, struct call *draw)
{
    struct context *context = replay->context;
    const struct argument *given = draw->arguments;
    bool client = context->has_client_arrays, counted = context->has_feedback_count;
    struct argument indices = context->client_indices;
    context->has_client_arrays = context->has_feedback_count = false;
    context->client_indices = (struct argument){0};

    int lists = command_with_rule(draw, LENGTH_INDEX_LISTS);
    if (lists >= 0 && !buffer_bound_to(GL_ELEMENT_ARRAY_BUFFER))
        return point_index_lists(replay, draw, &draw->arguments[lists], indices);
    if (counted)
        become(draw, COMMAND_glDrawArraysInstanced,
               (struct argument[]){given[0],
                                   {.value.i = 0},
                                   {.value.i = context->feedback_count},
                                   {.value.i = command_number(draw, "instancecount", 1)}});
    // We hold the vertices that the indices use, and a driver may read all of a declared range.
    else if (client && command_argument(draw, "end"))
        become(draw,
               command_argument(draw, "basevertex") ? COMMAND_glDrawElementsBaseVertex
                                                    : COMMAND_glDrawElements,
               (struct argument[]){given[0],
                                   given[3],
                                   given[4],
                                   given[5],
                                   {.value.i = command_number(draw, "basevertex", 0)}});
    return true;
}
