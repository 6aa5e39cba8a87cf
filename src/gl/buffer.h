// Reads buffers on desktop GL and on ES. The context's bindings end as they began.
#pragma once

#include "base/bytes.h"
#include "gl/feature.h"

struct buffer_target {
    GLenum target, binding;
    enum feature feature;
    GLenum limit, start, size; // for its indexed binding points, if it has them
    bool written;              // by the GPU
};

// The first few are client state.
enum {
    BUFFER_TARGET_CLIENT_COUNT = 4,
    BUFFER_TARGET_COUNT = 15
};
extern const struct buffer_target buffer_targets[BUFFER_TARGET_COUNT];

// The name that is bound to a target, or 0.
GLuint buffer_bound_to(GLenum target);

// These are about the buffer that is bound to `target`.
int64_t buffer_parameter(const struct features *features, GLenum target, GLenum name);
// Whether the range lies within it.
bool buffer_holds(GLenum target, uint64_t offset, uint64_t size);
// False, and no GL error, if the range is mapped or the context has no way to read.
bool buffer_read(const struct features *features, GLenum target, uint64_t offset, uint64_t size,
                 void *out);
// The same, to the end of `out`, and false too if the range does not lie within the buffer.
bool buffer_append(const struct features *features, GLenum target, uint64_t offset, uint64_t size,
                   struct bytes *out);

// NULL if it is none of `buffer_targets`.
const struct buffer_target *buffer_target_find(GLenum target);

struct buffer_range {
    GLuint name;
    int64_t start, size; // a size of 0 is all of it
};

// What an indexed binding point holds.
struct buffer_range buffer_bound_at(const struct buffer_target *target, GLuint index);
