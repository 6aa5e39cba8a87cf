// Which bytes of a buffer a call can touch. Comparing a persistent mapping takes time in proportion
// to its size, at every such call, so this is kept as narrow as we can be sure of. Needs the lock.
#pragma once

#include "hooks/gl/context.h"

struct reach {
    int64_t start, end;
    bool written; // the GPU may write there
};

struct reach_read {
    GLuint buffer;
    struct reach reach;
};

struct reach_bindings {
    bool exhaustive;    // the call reaches no buffer but through these, or through a texture
    struct map written; // of `struct reach`, by buffer
    VECTOR(struct reach_read) reads;
    struct arena arena;
};

void reach_gather(struct reach_bindings *bindings, const struct context *context,
                  const struct call *call);
// Adds a draw's vertices to `reads`, for the buffers that matter. It may have to read the indices.
void reach_gather_vertices(struct reach_bindings *bindings, const struct context *context,
                           const struct call *draw,
                           bool (*matters)(const struct context *context, GLuint buffer));
// What the call may touch besides `reads`.
struct reach reach_of(const struct reach_bindings *bindings, const struct context *context,
                      GLuint buffer);
void reach_release(struct reach_bindings *bindings);

// The buffer that a call names or addresses by its target.
GLuint reach_subject(const struct call *call);
