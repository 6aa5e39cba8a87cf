// The vertex arrays of the bound vertex array object, generic and legacy alike.
#pragma once

#include "gl/feature.h"

struct array {
    GLenum
        array; // GL_VERTEX_ARRAY and the like, or GL_VERTEX_ATTRIB_ARRAY_POINTER for a generic one
    GLuint index; // of a generic array, or the unit of texture coordinates
    bool enabled, normalized;
    GLint components; // or GL_BGRA
    GLenum type;
    GLenum reading; // what a shader gets: GL_FLOAT, GL_INT or GL_DOUBLE
    GLint stride;   // as given, so 0 for tight
    uintptr_t pointer;
    GLuint buffer, divisor;
};

enum {
    ARRAY_GENERIC = GL_VERTEX_ATTRIB_ARRAY_POINTER,
    ARRAY_LIMIT = 48,
};

// Returns how many it wrote. The one that makes a vertex comes last.
size_t array_read_all(const struct features *features, bool enabled_only,
                      struct array arrays[ARRAY_LIMIT]);

// The bytes of one element, and between elements.
size_t array_element_size(const struct array *array);
size_t array_stride(const struct array *array);

// Where its elements lie, which for a generic array in a buffer its binding point says.
struct array_place {
    int64_t offset, stride;
};

struct array_place array_place(const struct features *features, const struct array *array);

// The calls that point an array, and that enable or disable it. `arguments` needs room for six.
// Texture coordinates go to the client's active unit, which the caller sets.
enum command_id array_pointer_call(const struct array *array, struct argument *arguments);
enum command_id array_enable_call(const struct array *array, bool enable,
                                  struct argument *arguments);
