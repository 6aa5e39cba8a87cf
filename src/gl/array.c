#include "gl/array.h"

#include "base/memory.h"
#include "gl/packing.h"

static const struct legacy {
    GLenum array, stride, pointer, buffer, size, type;
    GLint components; // where there is no `size` to ask for
    enum command_id command;
} legacy_arrays[] = {
#define ARRAY(name)                                                         \
    GL_##name##_ARRAY, GL_##name##_ARRAY_STRIDE, GL_##name##_ARRAY_POINTER, \
        GL_##name##_ARRAY_BUFFER_BINDING
    {ARRAY(TEXTURE_COORD), GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE, 0,
     COMMAND_glTexCoordPointer},
    {ARRAY(NORMAL), 0, GL_NORMAL_ARRAY_TYPE, 3, COMMAND_glNormalPointer},
    {ARRAY(COLOR), GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, 0, COMMAND_glColorPointer},
    {ARRAY(SECONDARY_COLOR), GL_SECONDARY_COLOR_ARRAY_SIZE, GL_SECONDARY_COLOR_ARRAY_TYPE, 0,
     COMMAND_glSecondaryColorPointer},
    {ARRAY(FOG_COORD), 0, GL_FOG_COORD_ARRAY_TYPE, 1, COMMAND_glFogCoordPointer},
    {ARRAY(INDEX), 0, GL_INDEX_ARRAY_TYPE, 1, COMMAND_glIndexPointer},
    {ARRAY(EDGE_FLAG), 0, 0, 1, COMMAND_glEdgeFlagPointer},
    {ARRAY(VERTEX), GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, 0, COMMAND_glVertexPointer},
#undef ARRAY
};

static bool read_legacy(const struct legacy *legacy, GLuint unit, bool enabled_only,
                        struct array *array)
{
    bool enabled = driver.glIsEnabled(legacy->array);
    if (!enabled && enabled_only)
        return false;
    *array = (struct array){
        .array = legacy->array,
        .index = unit,
        .enabled = enabled,
        .normalized = legacy->array == GL_NORMAL_ARRAY || legacy->array == GL_COLOR_ARRAY ||
                      legacy->array == GL_SECONDARY_COLOR_ARRAY,
        .components = legacy->size ? gl_integer(legacy->size) : legacy->components,
        .type = legacy->type ? (GLenum)gl_integer(legacy->type) : GL_UNSIGNED_BYTE,
        .reading = GL_FLOAT,
        .stride = gl_integer(legacy->stride),
        .buffer = (GLuint)gl_integer(legacy->buffer),
    };
    driver.glGetPointerv(legacy->pointer, &array->pointer);
    return true;
}

static GLint of_generic(GLuint index, GLenum name)
{
    GLint value = 0;
    driver.glGetVertexAttribiv(index, name, &value);
    return value;
}

static bool read_generic(const struct features *features, GLuint index, bool enabled_only,
                         struct array *array)
{
    bool enabled = of_generic(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED);
    if (!enabled && enabled_only)
        return false;
    *array = (struct array){
        .array = ARRAY_GENERIC,
        .index = index,
        .enabled = enabled,
        .normalized = of_generic(index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED),
        .components = of_generic(index, GL_VERTEX_ATTRIB_ARRAY_SIZE),
        .type = (GLenum)of_generic(index, GL_VERTEX_ATTRIB_ARRAY_TYPE),
        .reading = GL_FLOAT,
        .stride = of_generic(index, GL_VERTEX_ATTRIB_ARRAY_STRIDE),
        .buffer = (GLuint)of_generic(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
    };
    if (features->has[FEATURE_THREE] && of_generic(index, GL_VERTEX_ATTRIB_ARRAY_INTEGER))
        array->reading = GL_INT;
    if (features->has[FEATURE_DOUBLE_ATTRIBUTES] && of_generic(index, GL_VERTEX_ATTRIB_ARRAY_LONG))
        array->reading = GL_DOUBLE;
    if (features->has[FEATURE_DIVISORS])
        array->divisor = (GLuint)of_generic(index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR);
    driver.glGetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &array->pointer);
    return true;
}

static size_t read_coordinates(bool enabled_only, struct array *arrays)
{
    size_t count = 0;
    GLenum active = (GLenum)gl_integer(GL_CLIENT_ACTIVE_TEXTURE);
    GLint units = gl_integer(GL_MAX_TEXTURE_COORDS);
    for (GLuint unit = 0; unit < (GLuint)MINIMUM(units, 8); unit++) {
        driver.glClientActiveTexture(GL_TEXTURE0 + unit);
        count += read_legacy(&legacy_arrays[0], unit, enabled_only, &arrays[count]);
    }
    driver.glClientActiveTexture(active);
    return count;
}

size_t array_read_all(const struct features *features, bool enabled_only,
                      struct array arrays[ARRAY_LIMIT])
{
    size_t count = 0, last = ARRAY_COUNT(legacy_arrays) - 1;
    bool legacy = features->has[FEATURE_LEGACY];
    GLint generics = features->has[FEATURE_SHADERS] ? gl_integer(GL_MAX_VERTEX_ATTRIBS) : 0;
    if (legacy)
        count += read_coordinates(enabled_only, arrays);
    for (size_t i = 1; legacy && i < last; i++)
        count += read_legacy(&legacy_arrays[i], 0, enabled_only, &arrays[count]);
    for (GLuint index = (GLuint)MINIMUM(generics, 32); index-- > 0;)
        count += read_generic(features, index, enabled_only, &arrays[count]);
    // Generic array 0, when it is enabled, takes the place of the legacy positions.
    bool overridden = enabled_only && count && arrays[count - 1].array == ARRAY_GENERIC &&
                      arrays[count - 1].index == 0;
    if (legacy && !overridden)
        count += read_legacy(&legacy_arrays[last], 0, enabled_only, &arrays[count]);
    return count;
}

size_t array_element_size(const struct array *array)
{
    size_t component = packing_type_size(array->type);
    if (!component) // a packed type
        return 4;
    return component * (array->components == GL_BGRA ? 4 : (size_t)array->components & 7);
}

size_t array_stride(const struct array *array)
{
    return array->stride > 0 ? (size_t)array->stride : array_element_size(array);
}

struct array_place array_place(const struct features *features, const struct array *array)
{
    struct array_place place = {(int64_t)array->pointer, (int64_t)array_stride(array)};
    if (array->array != ARRAY_GENERIC || !array->buffer ||
        !features->has[FEATURE_ATTRIBUTE_BINDINGS])
        return place;
    GLuint binding = (GLuint)of_generic(array->index, GL_VERTEX_ATTRIB_BINDING);
    driver.glGetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &place.offset);
    place.offset += of_generic(array->index, GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
    place.stride = gl_indexed(GL_VERTEX_BINDING_STRIDE, binding);
    return place;
}

enum command_id array_pointer_call(const struct array *array, struct argument *arguments)
{
    const struct legacy *legacy = NULL;
    ARRAY_EACH(each, legacy_arrays)
        legacy = each->array == array->array ? each : legacy;

    struct argument *next = arguments;
    if (!legacy)
        *next++ = (struct argument){.value.u = array->index};
    if (!legacy || legacy->size)
        *next++ = (struct argument){.value.i = array->components};
    if (!legacy || legacy->type)
        *next++ = (struct argument){.value.u = array->type};
    if (!legacy && array->reading == GL_FLOAT)
        *next++ = (struct argument){.value.u = array->normalized};
    *next++ = (struct argument){.value.i = array->stride};
    *next = (struct argument){.value.u = array->pointer};
    return legacy                       ? legacy->command
           : array->reading == GL_FLOAT ? COMMAND_glVertexAttribPointer
           : array->reading == GL_INT   ? COMMAND_glVertexAttribIPointer
                                        : COMMAND_glVertexAttribLPointer;
}

enum command_id array_enable_call(const struct array *array, bool enable,
                                  struct argument *arguments)
{
    bool generic = array->array == ARRAY_GENERIC;
    arguments[0] = (struct argument){.value.u = generic ? array->index : array->array};
    if (generic)
        return enable ? COMMAND_glEnableVertexAttribArray : COMMAND_glDisableVertexAttribArray;
    return enable ? COMMAND_glEnableClientState : COMMAND_glDisableClientState;
}
