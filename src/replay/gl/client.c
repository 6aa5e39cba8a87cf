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
    int64_t start = given[7].value.i, size = (int64_t)given[9].size;
    if (context->client_arrays.count < ARRAY_LIMIT && start < INT64_MAX - size)
        VECTOR_PUSH(&context->client_arrays,
                    (struct client_array){array, {start, start + size - 1}});
    context->points_at_memory = true;
}

void client_buffer_write(struct context *context, GLuint buffer, intptr_t offset, intptr_t size,
                         const void *data)
{
    const struct features *features = &context->features;
    GLuint before = buffer_bound_to(GL_ARRAY_BUFFER);
    driver.glBindBuffer(GL_ARRAY_BUFFER, buffer);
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

static bool never_readable(const void *start, uint64_t size)
{
    (void)start, (void)size;
    return false;
}

static bool is_held(const struct context *context, const struct array *array,
                    struct draw_range bytes)
{
    VECTOR_EACH(held, &context->client_arrays)
        if (held->array.array == array->array && held->array.index == array->index &&
            held->array.pointer == array->pointer)
            return bytes.first >= held->bytes.first && bytes.last <= held->bytes.last;
    return false;
}

void client_set_enabled(const struct array *array, bool enabled)
{
    struct argument arguments[2];
    bool per_unit = array->array == GL_TEXTURE_COORD_ARRAY;
    GLenum unit = per_unit ? (GLenum)gl_integer(GL_CLIENT_ACTIVE_TEXTURE) : 0;
    if (per_unit)
        driver.glClientActiveTexture(GL_TEXTURE0 + array->index);
    command_execute(array_enable_call(array, enabled, arguments), arguments);
    if (per_unit)
        driver.glClientActiveTexture(unit);
}

// Disables each array in client memory of which the draw would read more than we hold. In a sound
// capture, those are arrays that the program left enabled and its shader does not use.
static void withhold_arrays(struct context *context, const struct call *draw, struct argument lists,
                            struct client_draw *adapted)
{
    const struct features *features = &context->features;
    struct array arrays[ARRAY_LIMIT];
    size_t count = array_read_all(features, true, arrays);
    struct bytes indices = {0};
    struct draw_range vertices = {0, -1};
    bool known = context->client_arrays.count && command_argument(draw, "count");
    if (known && lists.form == FORM_DATA)
        bytes_append(&indices, lists.value.data, lists.size);
    else if (known && command_argument(draw, "indices"))
        known = draw_gather_indices(features, draw, never_readable, &indices);
    if (known)
        vertices = draw_vertices(features, draw, &indices);
    bytes_release(&indices);

    for (const struct array *array = arrays; array < arrays + count; array++) {
        if (array->buffer || (known && is_held(context, array, draw_bytes(draw, array, vertices))))
            continue;
        client_set_enabled(array, false);
        adapted->withheld[adapted->count++] = *array;
    }
}

bool client_begin_draw(struct replay *replay, struct call *draw, struct client_draw *adapted)
{
    struct context *context = replay->context;
    const struct argument *given = draw->arguments;
    bool client = context->client_arrays.count, counted = context->has_feedback_count;
    struct argument indices = context->client_indices;
    int lists = command_with_rule(draw, LENGTH_INDEX_LISTS);
    bool client_lists = lists >= 0 && !buffer_bound_to(GL_ELEMENT_ARRAY_BUFFER);
    adapted->count = 0;
    // Its arrays are not recorded.
    if (context->points_at_memory && features_are_es1(&context->features))
        return false;
    if (context->points_at_memory && !context->in_primitive)
        withhold_arrays(context, draw, client_lists ? indices : (struct argument){0}, adapted);
    context->client_arrays.count = context->has_feedback_count = 0;
    context->client_indices = (struct argument){0};

    if (client_lists)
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

void client_end_draw(const struct client_draw *adapted)
{
    for (size_t i = 0; i < adapted->count; i++)
        client_set_enabled(&adapted->withheld[i], true);
}
