// A meter's query objects, made as they are needed. Zeroed, there are none.
#pragma once

#include "counters/gl/driver.h"

struct gl_names {
    GLuint *items;
    size_t count;
};

enum drawscope_status gl_names_grow(struct gl_names *names, const struct gl_driver *gl,
                                    size_t count);
// With no driver, the objects are left to go with their context.
void gl_names_release(struct gl_names *names, const struct gl_driver *gl);
bool gl_query_has_come(const struct gl_driver *gl, GLuint name);
// A context that was lost says that every result has come, and then writes none.
enum drawscope_status gl_check_loss(const struct gl_driver *gl);
uint64_t gl_query_result(const struct gl_driver *gl, GLuint name);

static inline enum drawscope_status gl_names_reserve(struct gl_names *names,
                                                     const struct gl_driver *gl, size_t count)
{
    return count <= names->count ? DRAWSCOPE_OK : gl_names_grow(names, gl, count);
}
