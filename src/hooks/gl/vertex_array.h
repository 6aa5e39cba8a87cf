// Which buffers each vertex array object holds. A buffer that is deleted while an unbound array
// holds it lives on without a name, and we must keep a way to read it.
#pragma once

#include "hooks/gl/object.h"

#pragma GCC visibility push(hidden)

// The bound vertex array's slot now has this buffer. Needs no lock.
void vertex_array_edit(struct context *context, GLuint slot, GLuint buffer) __attribute__((cold));

// The rest need the lock.
void vertex_array_edit_named(struct context *context, GLuint array, GLuint slot, GLuint buffer);
// Turns the names that were noted into references.
void vertex_array_settle(struct context *context);
// Just before the program deletes a buffer, and after `vertex_array_settle`.
void vertex_array_keep(struct context *context, struct object *buffer);

#pragma GCC visibility pop
