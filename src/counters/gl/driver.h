// A GL or GLES context as our sources see it.
#pragma once

#include <GL/glcorearb.h>
#include <pthread.h>

#include "counters/platform.h"

struct gl_driver {
    struct platform platform;
    void *(*get_function)(const char *name);
    void *library; // the window system's, if one has the context current
    void *(*get_current)(void);
    void *current;
    // Mesa's own record of the thread's context, which is had with no call into the driver.
    void *mesa_library;
    void *(*get_mesa_context)(void);
    void *mesa_context; // NULL with any other driver
    // A driver may give each context its own copy of this string, whose address then tells them
    // apart.
    const GLubyte *version_text;
    pthread_t thread; // the last on which the context was found to be current

    bool has_lists, has_query_buffers, has_queries, has_disjoint;
    GLint timestamp_bits;    // 0 if there are no timestamps, or they are not to be trusted
    GLint query_buffer;      // the program's, while results are being read
    uint64_t disjoints;      // how often GLES's flag has been found raised
    uint64_t disjoints_told; // and how many of those the program knows of

    PFNGLGETSTRINGPROC GetString;
    PFNGLGETSTRINGIPROC GetStringi;
    PFNGLGETINTEGERVPROC GetIntegerv;
    PFNGLFLUSHPROC Flush;
    PFNGLFINISHPROC Finish;
    PFNGLBINDBUFFERPROC BindBuffer;
    PFNGLGENQUERIESPROC GenQueries;
    PFNGLDELETEQUERIESPROC DeleteQueries;
    PFNGLBEGINQUERYPROC BeginQuery;
    PFNGLENDQUERYPROC EndQuery;
    PFNGLGETQUERYIVPROC GetQueryiv;
    PFNGLGETQUERYOBJECTUIVPROC GetQueryObjectuiv;
    // These are NULL where the context lacks them.
    PFNGLGETQUERYOBJECTUI64VPROC GetQueryObjectui64v;
    PFNGLQUERYCOUNTERPROC QueryCounter;
};

static inline struct gl_driver *gl_driver_of(const struct source_device *device)
{
    return (struct gl_driver *)device;
}

// Whether it is desktop GL, and of that version or with that extension.
bool gl_driver_has(const struct gl_driver *gl, unsigned version, const char *extension);
// Takes GLES's disjoint flag, and returns how often it has been raised in all.
uint64_t gl_driver_disjoints(struct gl_driver *gl);

source_open gl_counts_open, gl_timestamps_open;
