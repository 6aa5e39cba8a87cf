#include "hooks/gl/mapping.h"

#include <string.h>

#include "gl/buffer.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/reach.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/stream.h"

// Mappings are compared a stretch at a time, and changes are sent in blocks.
enum {
    STRETCH = 64 << 10,
    BLOCK = 64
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

static bool differs(const struct mapping *mapping, int64_t start, int64_t size, int64_t end)
{
    return memcmp(mapping->pointer + start, mapping->shadow + start,
                  (size_t)MINIMUM(size, end - start)) != 0;
}

static void emit_changes(const struct mapping *mapping, struct reach reach)
{
    int64_t start = MAXIMUM(reach.start - mapping->offset, 0);
    int64_t limit = MINIMUM(reach.end - mapping->offset, mapping->size);
    while (start < limit) {
        if (!differs(mapping, start, STRETCH, limit)) {
            start += STRETCH;
            continue;
        }
        for (int64_t stretch_end = MINIMUM(start + STRETCH, limit); start < stretch_end;
             start += BLOCK) {
            int64_t first = start;
            while (start < limit && differs(mapping, start, BLOCK, limit))
                start += BLOCK;
            emit_range(mapping, first, MINIMUM(start, limit) - first);
        }
    }
}

static bool may_touch_buffers(const struct call *call)
{
    return command_of(call)->action || command_of(call)->flags & COMMAND_READS_BUFFERS;
}

// With `after`, only where the call may have had the GPU write, and once it has. Those bytes cannot
// be told from what another thread wrote meanwhile, so they are sent too. The replay's GPU will
// have written the same.
static void follow_persistent(struct context *context, const struct call *call, bool after)
{
    struct reach_bindings bindings = {0};
    bool gathered = false;
    VECTOR_EACH(mapping, &mappings) {
        if (!mapping->shadow || mapping->group != context->group)
            continue;
        if (!gathered)
            reach_gather(&bindings, context, call);
        gathered = true;
        struct reach reach = reach_of(&bindings, context, mapping->buffer);
        if (after && reach.written)
            driver.glFinish();
        if (!after || reach.written)
            emit_changes(mapping, reach);
    }
    reach_release(&bindings);
}

void mapping_before(struct context *context, const struct call *call)
{
    if (!mappings.count)
        return;
    struct mapping *mapping;
    switch (command_of(call)->base) {
    case COMMAND_glUnmapBuffer:
    case COMMAND_glUnmapNamedBuffer:
        mapping = find(context, reach_subject(call));
        if (mapping && mapping->shadow)
            emit_changes(mapping, (struct reach){.end = INT64_MAX});
        else if (mapping && !mapping->unsaved && !(mapping->access & GL_MAP_FLUSH_EXPLICIT_BIT))
            emit_range(mapping, 0, mapping->size);
        break;
    case COMMAND_glFlushMappedBufferRange:
    case COMMAND_glFlushMappedNamedBufferRange:
        mapping = find(context, reach_subject(call));
        if (mapping && !mapping->unsaved)
            emit_range(mapping, command_number(call, "offset", 0),
                       command_number(call, "length", 0));
        break;
    default:
        if (may_touch_buffers(call))
            follow_persistent(context, call, false);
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
         : driver.glGetNamedBufferParameteriv)(reach_subject(call), GL_BUFFER_SIZE, &size);
    return size;
}

static void note_map(struct context *context, const struct call *call)
{
    bool ranged = command_argument(call, "length");
    GLbitfield access = (GLbitfield)command_number(call, "access", 0);
    struct mapping mapping = {
        .group = context->group,
        .buffer = reach_subject(call),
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
    GLuint buffer = reach_subject(call);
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
        forget(mappings.count ? find(context, reach_subject(call)) : NULL);
        break;
    default:
        if (may_touch_buffers(call) && !(command->flags & COMMAND_NOT_REPLAYED))
            follow_persistent(context, call, true);
    }
}

void mapping_forget(const struct context *context, GLuint buffer)
{
    forget(find(context, buffer));
}
