#include "gl/buffer.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/mapping.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/stream.h"

// The program's memory never holds more of a buffer than this on our account.
enum {
    PIECE = 16 << 20
};

void save_buffer_contents(const struct features *features, GLenum target, GLuint saved_as)
{
    int64_t size = buffer_parameter(features, target, GL_BUFFER_SIZE);
    void *piece = size ? malloc((size_t)MINIMUM(size, PIECE)) : NULL;
    for (int64_t offset = 0; offset < size; offset += PIECE) {
        int64_t length = MINIMUM(size - offset, PIECE);
        if (!piece || !buffer_read(features, target, (uint64_t)offset, (uint64_t)length, piece)) {
            stream_incomplete("This driver offers no way to read a buffer");
            break;
        }
        EMIT(dsBufferWrite, saved_as, offset, length, piece);
    }
    free(piece);
}

static void save_bound(const struct saver *saver, const struct object *buffer, GLenum target,
                       GLuint saved_as)
{
    const struct features *features = &saver->context->features;
    int64_t size = buffer_parameter(features, target, GL_BUFFER_SIZE);
    // A driver chooses where a buffer lives, and llvmpipe whether to wait for it, by its first
    // target.
    GLenum first = buffer->target ? buffer->target : GL_ARRAY_BUFFER;
    EMIT(glBindBuffer, first, saved_as);
    if (features->has[FEATURE_BUFFER_STORAGE] &&
        buffer_parameter(features, target, GL_BUFFER_IMMUTABLE_STORAGE))
        EMIT(glBufferStorage, first, size, NULL,
             (GLbitfield)buffer_parameter(features, target, GL_BUFFER_STORAGE_FLAGS));
    else if (size)
        EMIT(glBufferData, first, size, NULL,
             (GLenum)buffer_parameter(features, target, GL_BUFFER_USAGE));
    EMIT(glBindBuffer, first, 0);
    if (mapping_adopt(saver->context, target, saved_as))
        save_buffer_contents(features, target, saved_as);
}

void save_buffer(const struct saver *saver, struct object *buffer)
{
    save_begin_object(saver, OBJECT_BUFFER, buffer->name);
    if (!driver.glIsBuffer(buffer->name))
        return;
    driver.glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    save_bound(saver, buffer, GL_ARRAY_BUFFER, buffer->name);
    driver.glBindBuffer(GL_ARRAY_BUFFER, 0);
    save_label(saver, GL_BUFFER, buffer->name, buffer->name);
}

void save_kept_buffers(const struct saver *saver)
{
    struct context *context = saver->context;
    if (!context->kept_buffers.count)
        return;
    GLuint before = (GLuint)gl_integer(GL_VERTEX_ARRAY_BINDING);
    MAP_EACH(entry, &context->kept_buffers) {
        struct object *buffer = entry->value;
        buffer->alias = capture_alias();
        buffer->saved_in = context->saved_in;
        save_begin_object(saver, OBJECT_BUFFER, buffer->alias);
        driver.glBindVertexArray(buffer->buffer.keeper);
        save_bound(saver, buffer, GL_ELEMENT_ARRAY_BUFFER, buffer->alias);
    }
    driver.glBindVertexArray(before);
}
