#include "hooks/gl/client.h"

#include <string.h>

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/spread.h"
#include "hooks/gl/emit.h"
#include "hooks/peek.h"

static bool has_client_arrays(const struct context *context)
{
    return context->features.es || context->features.has[FEATURE_LEGACY];
}

void client_before(struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    struct client_arrays *arrays = &context->arrays;
    enum command_id base = command->base;
    if (command->flags & COMMAND_DRAWS_ARRAYS || base == COMMAND_glBegin ||
        base == COMMAND_glArrayElement) {
        if (!arrays->valid && !context->in_primitive && has_client_arrays(context)) {
            arrays->count = array_read_all(&context->features, true, arrays->enabled);
            arrays->valid = true;
        }
    } else if (!context->in_primitive &&
               (command->flags & COMMAND_NOT_LISTED || base == COMMAND_glEnable ||
                base == COMMAND_glDisable || base == COMMAND_glEnablei ||
                base == COMMAND_glDisablei || base == COMMAND_glVertexAttribDivisor)) {
        arrays->valid = false;
    }
}

static bool is_readable(const void *start, uint64_t size)
{
    return peek_readable(start, size, false);
}

// `size` runs from the start of one element to the end of another.
static void append_elements(struct bytes *out, const struct array *array, const void *first,
                            uint64_t size)
{
    int64_t each = (int64_t)array_element_size(array), stride = (int64_t)array_stride(array);
    struct spread spread =
        spread_in_line(stride ? ((int64_t)size - each) / stride + 1 : 1, each, stride);
    if (spread_has_gaps(&spread))
        spread_copy(&spread, memset(bytes_extend(out, size), 0, size), first);
    else
        bytes_append(out, first, size);
}

static bool gather_array(const struct context *context, const struct array *array, uint64_t start,
                         uint64_t size, struct bytes *out)
{
    if (!array->buffer) {
        const void *place = (const void *)(array->pointer + start);
        bool readable = is_readable(place, size);
        if (readable)
            append_elements(out, array, place, size);
        return readable;
    }
    GLuint before = buffer_bound_to(GL_ARRAY_BUFFER);
    if (!driver.glIsBuffer(array->buffer))
        return false;
    driver.glBindBuffer(GL_ARRAY_BUFFER, array->buffer);
    bool worked =
        buffer_append(&context->features, GL_ARRAY_BUFFER, array->pointer + start, size, out);
    driver.glBindBuffer(GL_ARRAY_BUFFER, before);
    return worked;
}

static void emit_enable(const struct array *array, bool enable)
{
    struct argument arguments[2];
    if (array->array == GL_TEXTURE_COORD_ARRAY)
        EMIT(glClientActiveTexture, GL_TEXTURE0 + array->index);
    emit_command(array_enable_call(array, enable, arguments), arguments);
}

static bool emit_array(const struct context *context, const struct call *draw,
                       const struct array *array, struct draw_range range)
{
    struct draw_range bytes = draw_bytes(draw, array, range);
    if (bytes.last < bytes.first)
        return true;
    int64_t start = bytes.first;
    uint64_t size = (uint64_t)(bytes.last + 1 - start);
    struct bytes data = {0};
    bool readable = gather_array(context, array, (uint64_t)start, size, &data);
    if (readable)
        EMIT(dsClientArray, array->array, array->index, array->components, array->type,
             array->normalized, array->reading, array->stride, start, (intptr_t)size, data.data);
    bytes_release(&data);
    return readable;
}

static bool is_wanted(const struct array *array, enum client_scope scope)
{
    return scope == CLIENT_EVERYTHING || !array->buffer;
}

static bool any_wanted(const struct client_arrays *arrays, enum client_scope scope)
{
    for (size_t i = 0; arrays->valid && i < arrays->count; i++)
        if (is_wanted(&arrays->enabled[i], scope))
            return true;
    return false;
}

const char *client_emit_draw(struct context *context, const struct call *draw,
                             enum client_scope scope)
{
    const struct client_arrays *arrays = &context->arrays;
    bool indexed = command_argument(draw, "indices"), wanted = any_wanted(arrays, scope);
    bool lists_wanted =
        indexed && draw_is_multiple(draw) &&
        (scope == CLIENT_EVERYTHING || !gl_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING));
    if (wanted && !command_argument(draw, "count"))
        return "an indirect draw from client arrays";
    if (!wanted && !lists_wanted)
        return NULL;
    if (indexed && scope == CLIENT_EVERYTHING && draw_restart_index(&context->features, 4) >= 0)
        return "a draw with primitive restart in a display list";

    struct bytes indices = {0};
    bool readable =
        !indexed || draw_gather_indices(&context->features, draw, is_readable, &indices);
    if (readable && lists_wanted)
        EMIT(dsClientIndices, (intptr_t)indices.size, indices.data);
    struct draw_range range = draw_vertices(&context->features, draw, &indices);
    bytes_release(&indices);
    if (!readable)
        return "a draw whose indices cannot be read";

    // An array that cannot be read is one that the program left enabled and its shader does not
    // use.
    for (const struct array *array = arrays->enabled; array < arrays->enabled + arrays->count;
         array++)
        if (is_wanted(array, scope) && emit_array(context, draw, array, range) &&
            scope == CLIENT_EVERYTHING)
            emit_enable(array, true);
    return NULL;
}

void client_emit_disable(const struct context *context)
{
    for (size_t i = 0; i < context->arrays.count; i++)
        emit_enable(&context->arrays.enabled[i], false);
}

// GL 2.1, table 2.9.
static bool component_value(const struct array *array, const void *data, size_t index, double *out)
{
    static const enum value_type types[] = {VALUE_I8,  VALUE_U8,  VALUE_I16,
                                            VALUE_U16, VALUE_I32, VALUE_U32};
    if (array->type == GL_FLOAT || array->type == GL_DOUBLE) {
        *out = array->type == GL_FLOAT ? value_at(VALUE_F32, data, index).f
                                       : value_at(VALUE_F64, data, index).d;
        return true;
    }
    if (array->type < GL_BYTE || array->type > GL_UNSIGNED_INT)
        return false;
    enum value_type type = types[array->type - GL_BYTE];
    double whole = (double)(((uint64_t)1 << value_size(type) * 8) - 1);
    *out = (double)value_at(type, data, index).i;
    if (array->normalized)
        *out = (type <= VALUE_I32 ? 2 * *out + 1 : *out) / whole;
    return true;
}

static bool emit_attribute(const struct array *array, const void *data)
{
    bool swapped = array->components == GL_BGRA;
    double v[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < (swapped ? 4 : (size_t)MINIMUM(array->components, 4)); i++)
        if (!component_value(array, data, i, &v[swapped && i < 3 ? 2 - i : i]))
            return false;
    const float f[4] = {(float)v[0], (float)v[1], (float)v[2], (float)v[3]};

    if (array->array == GL_VERTEX_ARRAY)
        EMIT(glVertex4fv, f);
    else if (array->array == GL_NORMAL_ARRAY)
        EMIT(glNormal3fv, f);
    else if (array->array == GL_COLOR_ARRAY)
        EMIT(glColor4fv, f);
    else if (array->array == GL_SECONDARY_COLOR_ARRAY)
        EMIT(glSecondaryColor3fv, f);
    else if (array->array == GL_TEXTURE_COORD_ARRAY)
        EMIT(glMultiTexCoord4fv, GL_TEXTURE0 + array->index, f);
    else if (array->array == GL_FOG_COORD_ARRAY)
        EMIT(glFogCoordfv, f);
    else if (array->array == GL_INDEX_ARRAY)
        EMIT(glIndexfv, f);
    else if (array->array == GL_EDGE_FLAG_ARRAY)
        EMIT(glEdgeFlag, v[0] != 0);
    else if (array->reading == GL_INT)
        EMIT(glVertexAttribI4i, array->index, (GLint)(int64_t)v[0], (GLint)(int64_t)v[1],
             (GLint)(int64_t)v[2], (GLint)(int64_t)v[3]);
    else if (array->reading == GL_DOUBLE)
        EMIT(glVertexAttribL4dv, array->index, v);
    else
        EMIT(glVertexAttrib4fv, array->index, f);
    return true;
}

const char *client_emit_element(struct context *context, GLint element, enum client_scope scope)
{
    const struct client_arrays *arrays = &context->arrays;
    if (arrays->valid && !any_wanted(arrays, scope)) {
        EMIT(glArrayElement, element);
        return NULL;
    }
    bool worked = arrays->valid;
    struct bytes data = {0};
    for (size_t i = 0; worked && i < arrays->count; i++) {
        const struct array *array = &arrays->enabled[i];
        data.size = 0;
        if (array->buffer && context->in_primitive)
            worked = false;
        else if (gather_array(context, array, (uint64_t)element * array_stride(array),
                              array_element_size(array), &data))
            worked = emit_attribute(array, data.data);
    }
    bytes_release(&data);
    return worked ? NULL
                  : "glArrayElement with packed types, or with buffers that cannot be read now";
}
