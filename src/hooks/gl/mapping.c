#include "hooks/gl/mapping.h"

#include <string.h>

#include "gl/buffer.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/stream.h"

enum {
    BLOCK = 256
};

struct mapping {
    const struct group *group;
    GLuint buffer;
    const uint8_t *pointer;
    int64_t offset, size;
    GLbitfield access;
    uint8_t *shadow; // of a persistent mapping: the bytes that the replay has
    bool unsaved;    // it was mapped when the capture began, so GL would not let us read the buffer
};

static VECTOR(struct mapping) mappings;

static struct mapping *find(const struct context *context, GLuint buffer)
{
    VECTOR_EACH(mapping, &mappings)
        if (mapping->group == context->group && mapping->buffer == buffer)
            return mapping;
    return NULL;
}

static void forget(struct mapping *mapping)
{
    if (!mapping)
        return;
    free(mapping->shadow);
    VECTOR_SWAP_REMOVE(&mappings, mapping);
}

void mapping_forget_all(const struct group *group)
{
    for (size_t i = mappings.count; i-- > 0;)
        if (!group || mappings.items[i].group == group)
            forget(&mappings.items[i]);
}

static void emit_range(const struct mapping *mapping, int64_t start, int64_t size)
{
    if (start < 0 || size <= 0 || size > mapping->size - start)
        return;
    // Another thread may be writing, so what is sent is the copy.
    if (mapping->shadow)
        memcpy(mapping->shadow + start, mapping->pointer + start, (size_t)size);
    EMIT(dsBufferWrite, mapping->buffer, mapping->offset + start, size,
         (mapping->shadow ? mapping->shadow : mapping->pointer) + start);
}

static struct mapping *add(struct mapping mapping)
{
    if (mapping.access & GL_MAP_PERSISTENT_BIT) {
        mapping.shadow = malloc((size_t)mapping.size);
        if (!mapping.shadow) {
            stream_incomplete("There was no memory to follow a persistent mapping");
            return NULL;
        }
        memcpy(mapping.shadow, mapping.pointer, (size_t)mapping.size);
    }
    VECTOR_PUSH(&mappings, mapping);
    return &mappings.items[mappings.count - 1];
}

bool mapping_adopt(struct context *context, GLenum target, GLuint buffer)
{
    const struct features *features = &context->features;
    if (!features->has[FEATURE_MAP_RANGES] || !buffer_parameter(features, target, GL_BUFFER_MAPPED))
        return true;
    struct mapping mapping = {
        .group = context->group,
        .buffer = buffer,
        .offset = buffer_parameter(features, target, GL_BUFFER_MAP_OFFSET),
        .size = buffer_parameter(features, target, GL_BUFFER_MAP_LENGTH),
        .access = (GLbitfield)buffer_parameter(features, target, GL_BUFFER_ACCESS_FLAGS),
    };
    driver.glGetBufferPointerv(target, GL_BUFFER_MAP_POINTER, &mapping.pointer);
    mapping.unsaved = !(mapping.access & GL_MAP_PERSISTENT_BIT);
    if (mapping.unsaved || mapping.access & GL_MAP_WRITE_BIT)
        add(mapping);
    return !mapping.unsaved;
}

static bool block_differs(const struct mapping *mapping, int64_t start)
{
    return memcmp(mapping->pointer + start, mapping->shadow + start,
                  (size_t)MINIMUM(BLOCK, mapping->size - start)) != 0;
}

static void emit_changes(const struct mapping *mapping)
{
    for (int64_t start = 0; start < mapping->size; start += BLOCK) {
        int64_t end = start;
        while (end < mapping->size && block_differs(mapping, end))
            end += BLOCK;
        if (end == start)
            continue;
        // Only the bytes that changed: the GPU may have written those beside them.
        int64_t first = start, last = MINIMUM(end, mapping->size) - 1;
        while (first < last && mapping->pointer[first] == mapping->shadow[first])
            first++;
        while (last > first && mapping->pointer[last] == mapping->shadow[last])
            last--;
        emit_range(mapping, first, last + 1 - first);
        start = end;
    }
}

static GLuint buffer_of(const struct call *call)
{
    const struct argument *target = command_argument(call, "target");
    return target ? buffer_bound_to((GLenum)target->value.u)
                  : (GLuint)command_number(call, "buffer", 0);
}

static bool may_touch_buffers(const struct call *call)
{
    return command_of(call)->action || command_of(call)->flags & COMMAND_READS_BUFFERS;
}

void mapping_before(struct context *context, const struct call *call)
{
    if (!mappings.count)
        return;
    struct mapping *mapping;
    switch (command_of(call)->base) {
    case COMMAND_glUnmapBuffer:
    case COMMAND_glUnmapNamedBuffer:
        mapping = find(context, buffer_of(call));
        if (mapping && mapping->shadow)
            emit_changes(mapping);
        else if (mapping && !mapping->unsaved && !(mapping->access & GL_MAP_FLUSH_EXPLICIT_BIT))
            emit_range(mapping, 0, mapping->size);
        break;
    case COMMAND_glFlushMappedBufferRange:
    case COMMAND_glFlushMappedNamedBufferRange:
        mapping = find(context, buffer_of(call));
        if (mapping && !mapping->unsaved)
            emit_range(mapping, command_number(call, "offset", 0),
                       command_number(call, "length", 0));
        break;
    default:
        VECTOR_EACH(each, &mappings)
            if (each->shadow && each->group == context->group && may_touch_buffers(call))
                emit_changes(each);
    }
}

static int64_t whole_size(const struct context *context, const struct call *call)
{
    const struct argument *target = command_argument(call, "target");
    if (target)
        return buffer_parameter(&context->features, (GLenum)target->value.u, GL_BUFFER_SIZE);
    GLint size = 0;
    (command_id_of(call) == COMMAND_glMapNamedBufferEXT
         ? driver.glGetNamedBufferParameterivEXT
         : driver.glGetNamedBufferParameteriv)(buffer_of(call), GL_BUFFER_SIZE, &size);
    return size;
}

static void note_map(struct context *context, const struct call *call)
{
    bool ranged = command_argument(call, "length");
    GLbitfield access = (GLbitfield)command_number(call, "access", 0);
    struct mapping mapping = {
        .group = context->group,
        .buffer = buffer_of(call),
        .pointer = command_argument(call, "result")->value.data,
        .offset = command_number(call, "offset", 0),
        .size = ranged ? command_number(call, "length", 0) : whole_size(context, call),
        .access = ranged                   ? access
                  : access == GL_READ_ONLY ? GL_MAP_READ_BIT
                                           : GL_MAP_WRITE_BIT,
    };
    forget(find(context, mapping.buffer));
    if (!mapping.pointer || !(mapping.access & GL_MAP_WRITE_BIT))
        return;
    // Changes are found by comparing, so the replay must start from the same undefined bytes.
    const struct mapping *added = add(mapping);
    if (added && added->shadow)
        emit_range(added, 0, added->size);
}

static void note_unmap(struct context *context, const struct call *call)
{
    GLuint buffer = buffer_of(call);
    struct mapping *mapping = find(context, buffer);
    bool unsaved = mapping && mapping->unsaved;
    forget(mapping);
    if (!unsaved)
        return;
    GLuint before = buffer_bound_to(GL_ARRAY_BUFFER);
    driver.glBindBuffer(GL_ARRAY_BUFFER, buffer);
    save_buffer_contents(&context->features, GL_ARRAY_BUFFER, buffer);
    driver.glBindBuffer(GL_ARRAY_BUFFER, before);
}

static bool is_bound_for_writing(const struct features *features, GLuint buffer)
{
    ARRAY_EACH(target, buffer_targets) {
        if (!target->written || !features->has[target->feature])
            continue;
        if (!target->limit && (GLuint)gl_integer(target->binding) == buffer)
            return true;
        for (GLint i = target->limit ? gl_integer(target->limit) : 0; i-- > 0;)
            if ((GLuint)gl_indexed(target->binding, (GLuint)i) == buffer)
                return true;
    }
    return false;
}

static bool is_destination(const struct call *call, GLuint buffer)
{
    const struct command *command = command_of(call);
    const struct argument *target = command_argument(call, "writeTarget");
    if (target)
        return buffer_bound_to((GLenum)target->value.u) == buffer;
    if (command->changes_bound == OBJECT_BUFFER)
        return buffer_of(call) == buffer;
    return !(command->flags & COMMAND_READS_BACK) &&
           command_number(call, "writeBuffer", command_number(call, "buffer", 0)) == buffer;
}

// What the GPU writes must not be taken for the program's writes, or the replay would repeat them.
static void absorb_gpu_writes(const struct context *context, const struct call *call)
{
    VECTOR_EACH(mapping, &mappings) {
        if (mapping->shadow && mapping->group == context->group &&
            (is_destination(call, mapping->buffer) ||
             is_bound_for_writing(&context->features, mapping->buffer))) {
            driver.glFinish();
            memcpy(mapping->shadow, mapping->pointer, (size_t)mapping->size);
        }
    }
}

void mapping_after(struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    switch (command->base) {
    case COMMAND_glMapBuffer:
    case COMMAND_glMapBufferRange:
    case COMMAND_glMapNamedBuffer:
    case COMMAND_glMapNamedBufferRange:
        note_map(context, call);
        break;
    case COMMAND_glUnmapBuffer:
    case COMMAND_glUnmapNamedBuffer:
        note_unmap(context, call);
        break;
    case COMMAND_glBufferData:
    case COMMAND_glBufferStorage:
    case COMMAND_glNamedBufferData:
    case COMMAND_glNamedBufferStorage:
        forget(mappings.count ? find(context, buffer_of(call)) : NULL);
        break;
    default:
        // A wait is when the program expects other threads' writes to land, so it absorbs nothing.
        if (may_touch_buffers(call) && !(command->flags & COMMAND_NOT_REPLAYED))
            absorb_gpu_writes(context, call);
    }
}

void mapping_forget(const struct context *context, GLuint buffer)
{
    forget(find(context, buffer));
}
