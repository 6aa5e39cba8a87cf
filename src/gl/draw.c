#include "gl/draw.h"

#include "base/memory.h"
#include "gl/buffer.h"
#include "gl/packing.h"

int64_t draw_number(const struct call *draw, const char *name, int64_t index)
{
    const struct argument *argument = command_argument(draw, name);
    if (!argument || argument->form == FORM_SCALAR)
        return argument ? argument->value.i : 0;
    if (argument->form != FORM_DATA || (uint64_t)index >= argument->size / 4)
        return 0;
    return value_at(VALUE_I32, argument->value.data, (size_t)index).i;
}

static void widen(struct draw_range *range, int64_t first, int64_t last)
{
    range->first = MINIMUM(range->first, first);
    range->last = MAXIMUM(range->last, last);
}

int64_t draw_restart_index(const struct features *features, size_t index_size)
{
    if (features->has[FEATURE_FIXED_RESTART] &&
        driver.glIsEnabled(GL_PRIMITIVE_RESTART_FIXED_INDEX))
        return ((int64_t)1 << index_size * 8) - 1;
    if (features->has[FEATURE_PRIMITIVE_RESTART] && driver.glIsEnabled(GL_PRIMITIVE_RESTART))
        return (GLuint)gl_integer(GL_PRIMITIVE_RESTART_INDEX);
    if (features->has[FEATURE_PRIMITIVE_RESTART_NV] && driver.glIsEnabled(GL_PRIMITIVE_RESTART_NV))
        return (GLuint)gl_integer(GL_PRIMITIVE_RESTART_INDEX_NV);
    return -1;
}

bool draw_is_multiple(const struct call *draw)
{
    return command_argument(draw, "drawcount") || command_argument(draw, "primcount");
}

int64_t draw_count(const struct call *draw)
{
    return command_number(draw, "drawcount", command_number(draw, "primcount", 1));
}

bool draw_gather_indices(const struct features *features, const struct call *draw,
                         bool (*is_readable)(const void *start, uint64_t size), struct bytes *out)
{
    const struct argument *indices = command_argument(draw, "indices");
    size_t size = packing_type_size((GLenum)command_number(draw, "type", 0));
    GLenum target = gl_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) ? GL_ELEMENT_ARRAY_BUFFER : 0;
    if (!draw_is_multiple(draw) && indices->form == FORM_DATA) {
        bytes_append(out, indices->value.data, indices->size);
        return true;
    }
    for (int64_t i = 0; i < draw_count(draw); i++) {
        if (draw_number(draw, "count", i) <= 0)
            continue;
        if (draw_is_multiple(draw) && indices->form != FORM_DATA)
            return false;
        union value place = draw_is_multiple(draw)
                                ? value_at(VALUE_U64, indices->value.data, (size_t)i)
                                : indices->value;
        uint64_t length = (uint64_t)draw_number(draw, "count", i) * size;
        if (target ? !buffer_append(features, target, place.u, length, out)
                   : !is_readable(place.data, length))
            return false;
        if (!target)
            bytes_append(out, place.data, length);
    }
    return true;
}

struct draw_range draw_vertices(const struct features *features, const struct call *draw,
                                const struct bytes *indices)
{
    struct draw_range range = {INT64_MAX, -1};
    size_t size = packing_type_size((GLenum)command_number(draw, "type", 0)), next = 0;
    enum value_type type = size == 1 ? VALUE_U8 : size == 2 ? VALUE_U16 : VALUE_U32;
    int64_t restart = size ? draw_restart_index(features, size) : -1;
    for (int64_t i = 0; i < draw_count(draw); i++) {
        int64_t count = draw_number(draw, "count", i), base = draw_number(draw, "basevertex", i);
        if (!size && count > 0)
            widen(&range, draw_number(draw, "first", i), draw_number(draw, "first", i) + count - 1);
        for (; size && count > 0 && next < indices->size / size; count--) {
            int64_t index = value_at(type, indices->data, next++).i;
            if (index != restart)
                widen(&range, base + index, base + index);
        }
    }
    return range;
}

struct draw_range draw_bytes(const struct call *draw, const struct array *array,
                             struct draw_range vertices)
{
    if (array->divisor) {
        int64_t instances = command_number(draw, "instancecount", 1);
        vertices.first = command_number(draw, "baseinstance", 0);
        vertices.last = vertices.first + (instances > 0 ? (instances - 1) / array->divisor : -1);
    }
    if (vertices.last < vertices.first)
        return (struct draw_range){0, -1};
    // Indices have 33 bits at most here, so only a stride past any driver's limit could overflow.
    int64_t stride = (int64_t)MINIMUM(array_stride(array), 1 << 28);
    return (struct draw_range){vertices.first * stride,
                               vertices.last * stride + (int64_t)array_element_size(array) - 1};
}

GLuint draw_list_offset(GLenum type, const uint8_t *names, size_t index)
{
    static const enum value_type types[] = {VALUE_I8,  VALUE_U8,  VALUE_I16,
                                            VALUE_U16, VALUE_I32, VALUE_U32};
    if (type == GL_FLOAT) {
        float offset = value_at(VALUE_F32, names, index).f;
        return offset > -0x1p31F && offset < 0x1p31F ? (GLuint)(GLint)offset : 0;
    }
    if (type < GL_FLOAT)
        return (GLuint)value_at(types[type - GL_BYTE], names, index).i;
    GLuint offset = 0;
    for (size_t size = packing_type_size(type), i = 0; i < size; i++)
        offset = offset << 8 | names[index * size + i];
    return offset;
}
