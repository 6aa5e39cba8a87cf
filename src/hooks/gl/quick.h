// What the entry points do before they jump to the driver; see QUICK in gl_annotations.py. Each
// returns whether the call needs nothing more from us. Programs make these calls by the million.
#pragma once

#include "hooks/gl/context.h"

static inline bool quick_known(enum object_kind kind, GLuint name)
{
    return atomic_load_explicit(context_recent(thread.context, kind, name), memory_order_relaxed) ==
           name;
}

static inline bool quick_attach(GLuint slot, GLuint buffer)
{
    struct object *array = thread.context->vertex_array;
    if (array && slot < SLOT_COUNT && array->slots->edited >> slot & 1)
        array->slots->names[slot] = buffer;
    else
        vertex_array_edit(thread.context, slot, buffer);
    return true;
}

static inline bool quick_bind_buffer(GLenum target, GLuint buffer)
{
    if (target == GL_ARRAY_BUFFER)
        thread.context->array_buffer = buffer;
    else if (target == GL_ELEMENT_ARRAY_BUFFER)
        quick_attach(SLOT_ELEMENTS, buffer);
    return quick_known(OBJECT_BUFFER, buffer);
}

static inline bool quick_bind_vertex_array(GLuint array)
{
    thread.context->vertex_array_name = array;
    thread.context->vertex_array = NULL;
    return true;
}

static inline bool quick_point(GLuint slot)
{
    return quick_attach(slot, thread.context->array_buffer);
}

static inline bool quick_point_coordinates(void)
{
    return quick_point(SLOT_COORDINATES + thread.context->client_texture % 8);
}

static inline bool quick_client_texture(GLenum texture)
{
    thread.context->client_texture = texture - GL_TEXTURE0;
    return true;
}

static inline bool quick_primitive(bool begins)
{
    thread.context->began = begins && !thread.context->list;
    return true;
}

static inline bool quick_double(GLuint index)
{
    thread.context->double_attributes |= 1U << index % 32;
    return true;
}

// An upload by one context must not be in flight when another saves their share group.
static inline bool quick_alone(void)
{
    return atomic_load_explicit(&thread.context->group->context_count, memory_order_relaxed) < 2;
}

static inline bool quick_alone_on_desktop(void)
{
    return quick_alone() && !thread.context->features.es;
}

static inline bool quick_no_held_error(void)
{
    return !thread.context->held_error && !thread.context->no_error;
}

static inline bool quick_unfiltered(GLenum name)
{
    return name != GL_NUM_EXTENSIONS && name != GL_NUM_PROGRAM_BINARY_FORMATS &&
           name != GL_PROGRAM_BINARY_FORMATS && name != GL_CONTEXT_FLAGS &&
           name != GL_GPU_DISJOINT_EXT;
}
