#include "hooks/gl/vertex_array.h"

#include "hooks/gl/context.h"

static void edit(struct context *context, struct object *array, GLuint slot, GLuint buffer)
{
    if (!array || slot >= SLOT_COUNT)
        return;
    if (!array->slots->edited)
        VECTOR_PUSH(&context->edited_vertex_arrays, array->name);
    array->slots->edited |= (uint64_t)1 << slot;
    array->slots->names[slot] = buffer;
}

void vertex_array_edit(struct context *context, GLuint slot, GLuint buffer)
{
    if (context == &context_none)
        return;
    if (!context->vertex_array)
        context->vertex_array =
            object_find(context, OBJECT_VERTEX_ARRAY, context->vertex_array_name);
    edit(context, context->vertex_array, slot, buffer);
}

void vertex_array_edit_named(struct context *context, GLuint array, GLuint slot, GLuint buffer)
{
    edit(context, object_find(context, OBJECT_VERTEX_ARRAY, array), slot, buffer);
}

void vertex_array_settle(struct context *context)
{
    VECTOR_EACH(name, &context->edited_vertex_arrays) {
        struct object *array = object_find(context, OBJECT_VERTEX_ARRAY, *name);
        for (struct slots *slots = array ? array->slots : NULL; slots && slots->edited;
             slots->edited &= slots->edited - 1) {
            int slot = __builtin_ctzll(slots->edited);
            object_hold(&slots->held[slot],
                        object_find(context, OBJECT_BUFFER, slots->names[slot]));
        }
    }
    context->edited_vertex_arrays.count = 0;
}

// GL detaches a deleted buffer from the bound array alone.
static void detach(struct slots *slots, const struct object *buffer)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (slots->held[slot] == buffer) {
            object_hold(&slots->held[slot], NULL);
            slots->names[slot] = 0;
        }
    }
}

void vertex_array_keep(struct context *context, struct object *buffer)
{
    if (context->array_buffer == buffer->name)
        context->array_buffer = 0;
    if (!buffer->references)
        return;
    bool has_objects = context->features.has[FEATURE_VERTEX_ARRAYS];
    GLuint bound = has_objects ? (GLuint)gl_integer(GL_VERTEX_ARRAY_BINDING) : 0;
    struct object *array = object_find(context, OBJECT_VERTEX_ARRAY, bound);
    if (array)
        detach(array->slots, buffer);
    if (!buffer->references || !has_objects || !driver.glIsBuffer(buffer->name))
        return;

    driver.glGenVertexArrays(1, &buffer->buffer.keeper);
    driver.glBindVertexArray(buffer->buffer.keeper);
    driver.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->name);
    driver.glBindVertexArray(bound);
    buffer->buffer.keeper_context = context;
    map_set(&context->kept_buffers, (uintptr_t)buffer, buffer);
}
