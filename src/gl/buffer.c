#include "gl/buffer.h"

#include <string.h>

#include "base/memory.h"

#define PLAIN(name, feature, writes)                                                           \
    {                                                                                          \
        GL_##name##_BUFFER, GL_##name##_BUFFER_BINDING, FEATURE_##feature, .written = (writes) \
    }
#define INDEXED(name, feature, limit, writes)                                     \
    {                                                                             \
        GL_##name##_BUFFER, GL_##name##_BUFFER_BINDING, FEATURE_##feature, limit, \
            GL_##name##_BUFFER_START, GL_##name##_BUFFER_SIZE, writes             \
    }

const struct buffer_target buffer_targets[BUFFER_TARGET_COUNT] = {
    PLAIN(ARRAY, BUFFERS, false),
    PLAIN(ELEMENT_ARRAY, BUFFERS, false),
    PLAIN(PIXEL_PACK, PIXEL_BUFFERS, true),
    PLAIN(PIXEL_UNPACK, PIXEL_BUFFERS, false),
    PLAIN(COPY_READ, COPY_BUFFERS, false),
    PLAIN(COPY_WRITE, COPY_BUFFERS, true),
    PLAIN(DRAW_INDIRECT, INDIRECT, false),
    PLAIN(DISPATCH_INDIRECT, COMPUTE, false),
    PLAIN(PARAMETER, INDIRECT_COUNT, false),
    PLAIN(QUERY, QUERY_BUFFERS, true),
    PLAIN(TEXTURE, BUFFER_TEXTURES, false),
    INDEXED(UNIFORM, UNIFORM_BUFFERS, GL_MAX_UNIFORM_BUFFER_BINDINGS, false),
    INDEXED(SHADER_STORAGE, STORAGE_BUFFERS, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, true),
    INDEXED(ATOMIC_COUNTER, ATOMIC_COUNTERS, GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS, true),
    INDEXED(TRANSFORM_FEEDBACK, FEEDBACK, GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, true),
};

const struct buffer_target *buffer_target_find(GLenum target)
{
    ARRAY_EACH(each, buffer_targets)
        if (each->target == target)
            return each;
    return NULL;
}

GLuint buffer_bound_to(GLenum target)
{
    const struct buffer_target *found = buffer_target_find(target);
    return found ? (GLuint)gl_integer(found->binding) : 0;
}

struct buffer_range buffer_bound_at(const struct buffer_target *target, GLuint index)
{
    struct buffer_range range = {.name = (GLuint)gl_indexed(target->binding, index)};
    if (range.name) {
        driver.glGetInteger64i_v(target->start, index, &range.start);
        driver.glGetInteger64i_v(target->size, index, &range.size);
    }
    return range;
}

int64_t buffer_parameter(const struct features *features, GLenum target, GLenum name)
{
    int64_t wide = 0;
    GLint narrow = 0;
    if (features->version >= (features->es ? 30 : 32))
        driver.glGetBufferParameteri64v(target, name, &wide);
    else
        driver.glGetBufferParameteriv(target, name, &narrow);
    return wide | narrow;
}

bool buffer_holds(GLenum target, uint64_t offset, uint64_t size)
{
    GLint whole = 0;
    driver.glGetBufferParameteriv(target, GL_BUFFER_SIZE, &whole);
    return offset <= (GLuint)whole && size <= (GLuint)whole - offset;
}

static bool read_mapped(GLenum target, uint64_t offset, uint64_t size, void *out)
{
    void *mapped =
        driver.glMapBufferRange(target, (intptr_t)offset, (intptr_t)size, GL_MAP_READ_BIT);
    if (!mapped)
        return false;
    memcpy(out, mapped, size);
    return driver.glUnmapBuffer(target);
}

// Immutable storage may not allow mapping, or be mapped already. And mapping may stall.
static bool read_copy(GLenum target, uint64_t offset, uint64_t size, void *out)
{
    GLenum spare = target == GL_COPY_WRITE_BUFFER ? GL_COPY_READ_BUFFER : GL_COPY_WRITE_BUFFER;
    GLuint before = buffer_bound_to(spare), copy;
    driver.glGenBuffers(1, &copy);
    driver.glBindBuffer(spare, copy);
    driver.glBufferData(spare, (intptr_t)size, NULL, GL_STREAM_READ);
    driver.glCopyBufferSubData(target, spare, (intptr_t)offset, 0, (intptr_t)size);
    bool worked = read_mapped(spare, 0, size, out);
    driver.glBindBuffer(spare, before);
    driver.glDeleteBuffers(1, &copy);
    return worked;
}

bool buffer_read(const struct features *features, GLenum target, uint64_t offset, uint64_t size,
                 void *out)
{
    if (!size)
        return true;
    if (features->es && !features->has[FEATURE_MAP_RANGES])
        return false;
    bool immutable = features->has[FEATURE_BUFFER_STORAGE] &&
                     buffer_parameter(features, target, GL_BUFFER_IMMUTABLE_STORAGE);
    if (buffer_parameter(features, target, GL_BUFFER_MAPPED) &&
        !(immutable &&
          buffer_parameter(features, target, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT))
        return false;
    if (features->shared_reads_stall && features->has[FEATURE_COPY_BUFFERS])
        return read_copy(target, offset, size, out);
    if (features->es)
        return (immutable ? read_copy : read_mapped)(target, offset, size, out);
    driver.glGetBufferSubData(target, (intptr_t)offset, (intptr_t)size, out);
    return true;
}

bool buffer_append(const struct features *features, GLenum target, uint64_t offset, uint64_t size,
                   struct bytes *out)
{
    return buffer_holds(target, offset, size) &&
           buffer_read(features, target, offset, size, bytes_extend(out, size));
}
