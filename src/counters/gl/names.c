#include "counters/gl/names.h"

#include <stdlib.h>

#include "base/memory.h"

enum drawscope_status gl_names_grow(struct gl_names *names, const struct gl_driver *gl,
                                    size_t count)
{
    count = MAXIMUM(count, names->count + names->count / 2);
    GLuint *items = realloc(names->items, count * sizeof(*items));
    if (!items)
        return status_out_of_memory();
    names->items = items;
    items[count - 1] = 0;
    gl->GenQueries((GLsizei)(count - names->count), items + names->count);
    if (!items[count - 1])
        return status_fail(DRAWSCOPE_DRIVER_FAILED, "The driver would make no more query objects.");
    names->count = count;
    return DRAWSCOPE_OK;
}

void gl_names_release(struct gl_names *names, const struct gl_driver *gl)
{
    if (gl && names->count)
        gl->DeleteQueries((GLsizei)names->count, names->items);
    free(names->items);
}

bool gl_query_has_come(const struct gl_driver *gl, GLuint name)
{
    GLuint is_available = 0;
    gl->GetQueryObjectuiv(name, GL_QUERY_RESULT_AVAILABLE, &is_available);
    return is_available;
}

enum drawscope_status gl_check_loss(const struct gl_driver *gl)
{
    GLint alignment = 0;
    gl->GetIntegerv(GL_PACK_ALIGNMENT, &alignment);
    return alignment ? DRAWSCOPE_OK
                     : status_fail(DRAWSCOPE_DRIVER_FAILED, "The GL context was lost in a reset.");
}

uint64_t gl_query_result(const struct gl_driver *gl, GLuint name)
{
    GLuint64 wide = 0;
    GLuint narrow = 0;
    if (gl->GetQueryObjectui64v)
        gl->GetQueryObjectui64v(name, GL_QUERY_RESULT, &wide);
    else
        gl->GetQueryObjectuiv(name, GL_QUERY_RESULT, &narrow);
    return wide | narrow;
}
