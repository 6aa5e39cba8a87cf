#include "gl/buffer.h"
#include "gl/packing.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"

// One vertex array object, while it is bound.
struct subject {
    const struct saver *saver;
    const struct slots *slots; // NULL if we have no record
    GLuint name;
    bool fresh; // its calls will go to a new object, so state that is as new needs none
};

static GLuint buffer_name(const struct subject *subject, GLuint buffer, GLuint slot, bool used)
{
    const struct object *held =
        subject->slots && slot < SLOT_COUNT ? subject->slots->held[slot] : NULL;
    // A lost buffer that nothing reads does not make the capture incomplete.
    if (!used && !object_find(subject->saver->context, OBJECT_BUFFER, buffer) &&
        !(held && held->name == buffer))
        return 0;
    return save_name(subject->saver, OBJECT_BUFFER, buffer, held);
}

static GLuint slot_of(const struct array *array)
{
    switch (array->array) {
    case ARRAY_GENERIC:
        return array->index;
    case GL_TEXTURE_COORD_ARRAY:
        return SLOT_COORDINATES + array->index;
    case GL_VERTEX_ARRAY:
        return SLOT_VERTEX;
    case GL_NORMAL_ARRAY:
        return SLOT_NORMAL;
    case GL_COLOR_ARRAY:
        return SLOT_COLOR;
    default:
        return SLOT_COUNT;
    }
}

static void save_pointer(const struct subject *subject, struct array array)
{
    GLuint buffer = buffer_name(subject, array.buffer, slot_of(&array), array.enabled);
    struct argument arguments[6];
    // Only the default object may point into client memory.
    if (!buffer && (array.buffer || subject->name))
        array.pointer = 0;
    EMIT(glBindBuffer, GL_ARRAY_BUFFER, buffer);
    emit_command(array_pointer_call(&array, arguments), arguments);
    if (array.array == ARRAY_GENERIC && subject->saver->context->features.has[FEATURE_DIVISORS] &&
        (array.divisor || !subject->fresh))
        EMIT(glVertexAttribDivisor, array.index, array.divisor);
}

static bool has_bindings(const struct subject *subject)
{
    const struct features *features = &subject->saver->context->features;
    return features->has[FEATURE_ATTRIBUTE_BINDINGS] && (subject->name || !features->es);
}

static void save_format(const struct subject *subject, const struct array *array)
{
    GLint binding = 0, offset = 0;
    GLuint index = array->index;
    driver.glGetVertexAttribiv(index, GL_VERTEX_ATTRIB_BINDING, &binding);
    driver.glGetVertexAttribiv(index, GL_VERTEX_ATTRIB_RELATIVE_OFFSET, &offset);
    bool as_new = (GLuint)binding == index && !offset && array->components == 4 &&
                  array->type == GL_FLOAT && !array->normalized;
    if (as_new && subject->fresh)
        return;
    if (array->reading == GL_FLOAT)
        EMIT(glVertexAttribFormat, index, array->components, array->type, array->normalized,
             (GLuint)offset);
    else if (array->reading == GL_INT)
        EMIT(glVertexAttribIFormat, index, array->components, array->type, (GLuint)offset);
    else
        EMIT(glVertexAttribLFormat, index, array->components, array->type, (GLuint)offset);
    EMIT(glVertexAttribBinding, index, (GLuint)binding);
}

static void save_binding_point(const struct subject *subject, GLuint index)
{
    GLuint buffer = (GLuint)gl_indexed(GL_VERTEX_BINDING_BUFFER, index);
    GLuint divisor = (GLuint)gl_indexed(GL_VERTEX_BINDING_DIVISOR, index);
    int64_t offset = 0;
    if (buffer) {
        driver.glGetInteger64i_v(GL_VERTEX_BINDING_OFFSET, index, &offset);
        EMIT(glBindVertexBuffer, index, buffer_name(subject, buffer, index, true), offset,
             gl_indexed(GL_VERTEX_BINDING_STRIDE, index));
    }
    if (divisor || !subject->fresh)
        EMIT(glVertexBindingDivisor, index, divisor);
}

// Pointers come first, since setting one also sets a format and a binding point.
static void save_arrays(const struct subject *subject)
{
    const struct features *features = &subject->saver->context->features;
    struct array arrays[ARRAY_LIMIT];
    size_t count = array_read_all(features, false, arrays);
    for (const struct array *array = arrays; array < arrays + count; array++) {
        struct argument arguments[2];
        if (subject->fresh && !array->enabled && !array->buffer && !array->divisor)
            continue;
        if (array->array == GL_TEXTURE_COORD_ARRAY)
            EMIT(glClientActiveTexture, GL_TEXTURE0 + array->index);
        if (array->array != ARRAY_GENERIC || !has_bindings(subject) || !subject->fresh)
            save_pointer(subject, *array);
        emit_command(array_enable_call(array, array->enabled, arguments), arguments);
    }
    for (size_t i = 0; has_bindings(subject) && i < count; i++) {
        if (arrays[i].array == ARRAY_GENERIC) {
            save_format(subject, &arrays[i]);
            save_binding_point(subject, arrays[i].index);
        }
    }
    EMIT(glBindBuffer, GL_ELEMENT_ARRAY_BUFFER,
         buffer_name(subject, buffer_bound_to(GL_ELEMENT_ARRAY_BUFFER), SLOT_ELEMENTS, true));
}

static GLuint bound_array(const struct features *features)
{
    return features->has[FEATURE_VERTEX_ARRAYS] ? (GLuint)gl_integer(GL_VERTEX_ARRAY_BINDING) : 0;
}

static void save_named(const struct saver *saver, GLuint name, bool fresh)
{
    const struct features *features = &saver->context->features;
    const struct object *record = object_find(saver->context, OBJECT_VERTEX_ARRAY, name);
    GLuint before = bound_array(features);
    if (name != before)
        driver.glBindVertexArray(name);
    if (features->has[FEATURE_VERTEX_ARRAYS])
        EMIT(glBindVertexArray, name);
    if (name || features->es || features->has[FEATURE_LEGACY])
        save_arrays(&(struct subject){saver, record ? record->slots : NULL, name, fresh});
    if (name != before)
        driver.glBindVertexArray(before);
}

void save_vertex_array(const struct saver *saver, struct object *array)
{
    save_begin_object(saver, OBJECT_VERTEX_ARRAY, array->name);
    if (!driver.glIsVertexArray(array->name))
        return;
    save_named(saver, array->name, true);
    EMIT(glBindVertexArray, 0);
    EMIT(glBindBuffer, GL_ARRAY_BUFFER, 0);
    save_label(saver, GL_VERTEX_ARRAY, array->name, array->name);
}

void save_default_vertex_array(const struct saver *saver)
{
    save_named(saver, 0, false);
}

// A generic binding that was deleted in another context is as good as unbound.
static GLuint live_buffer(const struct saver *saver, GLuint name)
{
    return buffer_name(&(struct subject){.saver = saver}, name, SLOT_COUNT, false);
}

void save_client_state(const struct saver *saver, bool arrays_too)
{
    const struct features *features = &saver->context->features;
    if (arrays_too)
        save_named(saver, bound_array(features), false);
    else if (features->has[FEATURE_VERTEX_ARRAYS])
        EMIT(glBindVertexArray, bound_array(features));
    EMIT(glBindBuffer, GL_ARRAY_BUFFER, live_buffer(saver, buffer_bound_to(GL_ARRAY_BUFFER)));
    if (features->has[FEATURE_LEGACY])
        EMIT(glClientActiveTexture, (GLenum)gl_integer(GL_CLIENT_ACTIVE_TEXTURE));

    for (enum packing_direction direction = UNPACK; direction <= PACK; direction++) {
        struct packing packing = packing_get(features, direction);
        for (int i = 0; i < PACKING_FIELD_COUNT; i++)
            if (packing_name(features, direction, i))
                EMIT(glPixelStorei, packing_name(features, direction, i), packing.fields[i]);
        if (features->has[FEATURE_PIXEL_BUFFERS])
            EMIT(glBindBuffer, direction == PACK ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER,
                 live_buffer(saver, packing.buffer));
    }
}
