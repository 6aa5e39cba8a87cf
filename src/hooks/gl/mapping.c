#include "hooks/gl/mapping.h"

#include <string.h>
#include <time.h>

#include "calls/patch.h"
#include "gl/buffer.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/reach.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/peek.h"
#include "hooks/stream.h"
#include "hooks/threads.h"

// Mappings are compared a stretch at a time, and changes are sent in blocks.
enum {
    STRETCH = 64 << 10,
    BLOCK = 64,
    PATIENCE_MILLISECONDS = 2000,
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
// From before the comparison for this thread's call, if the GPU may write to a mapping in it.
static __thread struct threads threads;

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

// Moves `rest`, a range of the mapping, on past its next blocks that differ, and gives those.
static bool next_change(const struct mapping *mapping, struct range *rest, struct range *changed)
{
    int64_t start = (int64_t)rest->start, limit = (int64_t)rest->end;
    while (start < limit && !differs(mapping, start, BLOCK, limit))
        start +=
            start % STRETCH >= BLOCK || differs(mapping, start, STRETCH, limit) ? BLOCK : STRETCH;
    int64_t end = start;
    while (end < limit && (end == start || differs(mapping, end, BLOCK, limit)))
        end += BLOCK;
    *changed = (struct range){(uint64_t)start, rest->start = (uint64_t)MINIMUM(end, limit)};
    return start < limit;
}

static struct range part_in(const struct mapping *mapping, struct reach reach)
{
    return (struct range){
        (uint64_t)MAXIMUM(reach.start - mapping->offset, 0),
        (uint64_t)MAXIMUM(MINIMUM(reach.end - mapping->offset, mapping->size), 0)};
}

static void emit_changes(const struct mapping *mapping, struct reach reach)
{
    for (struct range rest = part_in(mapping, reach), changed;
         next_change(mapping, &rest, &changed);) {
        changed =
            patch_trim(mapping->shadow + changed.start, mapping->pointer + changed.start, changed);
        emit_range(mapping, (int64_t)changed.start, (int64_t)(changed.end - changed.start));
    }
}

// Brings the shadow up to date with what the replay's GPU will write too. `patch` may be NULL.
static void note_changes(const struct mapping *mapping, struct reach reach, struct patch *patch)
{
    uint64_t offset = (uint64_t)mapping->offset;
    for (struct range rest = part_in(mapping, reach), changed;
         next_change(mapping, &rest, &changed);) {
        uint8_t *shadow = mapping->shadow + changed.start;
        void *before = patch ? memory_copy(shadow, changed.end - changed.start) : NULL;
        memcpy(shadow, mapping->pointer + changed.start, changed.end - changed.start);
        if (patch)
            patch_add(patch, (struct range){offset + changed.start, offset + changed.end}, before,
                      shadow);
        free(before);
    }
}

static bool may_touch_buffers(const struct call *call)
{
    return command_of(call)->action || command_of(call)->flags & COMMAND_READS_BUFFERS;
}

static bool is_persistent_in(const struct mapping *mapping, const struct context *context)
{
    return mapping->shadow && mapping->group == context->group;
}

static bool has_persistent(const struct context *context)
{
    VECTOR_EACH(mapping, &mappings)
        if (is_persistent_in(mapping, context))
            return true;
    return false;
}

static bool is_persistent(const struct context *context, GLuint buffer)
{
    const struct mapping *mapping = find(context, buffer);
    return mapping && mapping->shadow;
}

// What the GPU is writing for another thread's call would pass for the host's. That call may be
// waiting for this thread, so we do not wait for ever. False if the capture has ended meanwhile.
static bool await_writer(const struct context *context)
{
    const struct group *group = context->group;
    for (int waits = 0;
         group->writer && group->writer != context && waits < PATIENCE_MILLISECONDS * 10; waits++) {
        dispatch_unlock();
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
        dispatch_lock();
    }
    emit_to_frame(context);
    return capture_includes(context);
}

static void before_persistent(struct context *context, const struct call *call)
{
    if (!has_persistent(context) || !await_writer(context))
        return;
    struct reach_bindings bindings;
    reach_gather(&bindings, context, call);
    VECTOR_EACH(mapping, &mappings) {
        if (!is_persistent_in(mapping, context))
            continue;
        struct reach reach = reach_of(&bindings, context, mapping->buffer);
        if (reach.written && context->group->writer != context) {
            context->group->writer = context;
            threads_release(&threads);
            threads = threads_sample();
        }
        emit_changes(mapping, reach);
    }
    if (command_of(call)->flags & COMMAND_DRAWS_ARRAYS)
        reach_gather_vertices(&bindings, context, call, is_persistent);
    VECTOR_EACH(read, &bindings.reads)
        if (bindings.exhaustive && is_persistent(context, read->buffer))
            emit_changes(find(context, read->buffer), read->reach);
    reach_release(&bindings);
}

// Where another thread ran, a change may be the host's. A dispatch's other buffers are named too,
// since a replay asks whether it wrote anything at all.
static void emit_doubts(const struct context *context, const struct call *call,
                        const struct reach_bindings *bindings, const struct map *patches)
{
    MAP_EACH(entry, &bindings->written) {
        const struct patch *patch = map_get(patches, entry->key);
        struct reach reach = reach_of(bindings, context, (GLuint)entry->key);
        if (patch || command_of(call)->action == ACTION_DISPATCH)
            EMIT(dsDoubt, (GLuint)entry->key, reach.start, reach.end - reach.start,
                 patch ? (intptr_t)patch->runs.size : 0, patch ? patch->runs.data : NULL);
    }
}

// Only where the call may have had the GPU write, and once it has.
static void after_persistent(struct context *context, const struct call *call)
{
    if (!has_persistent(context))
        return;
    // A replay's queries may give other results.
    bool is_query =
        command_of(call)->flags & COMMAND_GETTER && !(command_of(call)->flags & COMMAND_READS_BACK);
    struct reach_bindings bindings;
    struct map patches = {0}; // by buffer
    reach_gather(&bindings, context, call);
    VECTOR_EACH(mapping, &mappings) {
        struct reach reach = reach_of(&bindings, context, mapping->buffer);
        if (!is_persistent_in(mapping, context) || !reach.written)
            continue;
        if (context->features.has[FEATURE_IMAGES])
            driver.glMemoryBarrier(GL_ALL_BARRIER_BITS);
        driver.glFinish();
        struct patch patch = {0};
        if (is_query)
            emit_changes(mapping, reach);
        else
            note_changes(mapping, reach, threads_exist(&threads) ? &patch : NULL);
        if (patch.runs.size)
            map_set(&patches, mapping->buffer, arena_copy(&bindings.arena, &patch, sizeof(patch)));
    }
    if (patches.count && threads_have_run(&threads))
        emit_doubts(context, call, &bindings, &patches);
    MAP_EACH(entry, &patches)
        bytes_release(&((struct patch *)entry->value)->runs);
    map_release(&patches);
    reach_release(&bindings);
}

void mapping_end_call(struct context *context)
{
    if (context->group->writer == context)
        context->group->writer = NULL;
    threads_release(&threads);
}

void mapping_send_all(const struct context *context)
{
    if (!capture_includes(context) || context->in_primitive || context->group->writer)
        return;
    emit_to_frame(context);
    VECTOR_EACH(mapping, &mappings)
        if (is_persistent_in(mapping, context))
            emit_changes(mapping, (struct reach){.end = INT64_MAX});
}

static void send_for(struct context *context)
{
    mapping_send_all(context);
}

void mapping_send_everything(void)
{
    if (mappings.count)
        context_each(send_for);
}

// A program that never presents is captured up to its exit. The driver may have let go of its
// memory by now.
__attribute__((destructor)) static void send_at_exit(void)
{
    if (!capture_epoch() || thread.inside)
        return;
    dispatch_lock();
    for (size_t i = mappings.count; i-- > 0;)
        if (!peek_readable(mappings.items[i].pointer, (uint64_t)mappings.items[i].size, false))
            forget(&mappings.items[i]);
    mapping_send_everything();
    dispatch_unlock();
}

void mapping_recall(const struct context *context, GLuint buffer, int64_t offset,
                    struct bytes *bytes)
{
    const struct mapping *mapping = find(context, buffer);
    if (!mapping || !mapping->shadow)
        return;
    struct range part =
        part_in(mapping, (struct reach){offset, offset + (int64_t)bytes->size, false});
    if (part.start < part.end)
        memcpy(bytes->data + (mapping->offset + (int64_t)part.start - offset),
               mapping->shadow + part.start, part.end - part.start);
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
        if (mapping && mapping->shadow) {
            emit_changes(mapping, (struct reach){.end = INT64_MAX});
            // Another thread could compare it while the driver unmaps it.
            forget(mapping);
        } else if (mapping && !mapping->unsaved && !(mapping->access & GL_MAP_FLUSH_EXPLICIT_BIT)) {
            emit_range(mapping, 0, mapping->size);
        }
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
            before_persistent(context, call);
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
            after_persistent(context, call);
    }
}

void mapping_forget(const struct context *context, GLuint buffer)
{
    struct mapping *mapping = find(context, buffer);
    if (mapping && mapping->shadow && capture_includes(context)) {
        emit_to_frame(context);
        emit_changes(mapping, (struct reach){.end = INT64_MAX});
    }
    forget(mapping);
}
