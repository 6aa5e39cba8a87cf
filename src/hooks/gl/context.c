#include "hooks/gl/context.h"

#include <string.h>

#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/list.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/live/counters.h"
#include "hooks/gl/mapping.h"

static struct group group_none;
struct context context_none = {.group = &group_none};
__thread struct thread thread = {.context = &context_none};

static struct map contexts;

struct context *context_find(const void *handle)
{
    return map_get(&contexts, (uintptr_t)handle);
}

void context_each(void (*visit)(struct context *context))
{
    MAP_EACH(entry, &contexts)
        visit(entry->value);
    // It may have been destroyed, and lives on while it is current.
    if (thread.context->destroyed)
        visit(thread.context);
}

struct context *context_create(const struct platform *platform, void *display, void *handle,
                               const void *share)
{
    // The driver may have freed one in a way that we cannot see.
    context_destroy(context_find(handle));

    struct context *context = memory_allocate(sizeof(*context)), *sharer = context_find(share);
    context->platform = platform;
    context->display = display;
    context->handle = handle;
    context->born_in = capture_epoch();
    context->group = sharer ? sharer->group : memory_allocate(sizeof(*context->group));
    if (!sharer)
        context->group->born_in = context->born_in;
    context->group->context_count++;
    object_note(context, OBJECT_VERTEX_ARRAY, 0);
    map_set(&contexts, (uintptr_t)handle, context);
    return context;
}

static void release_group(struct group *group)
{
    if (--group->context_count)
        return;
    mapping_forget_all(group);
    for (int kind = OBJECT_FRAMEBUFFER; kind-- > 0;)
        object_forget_all(&group->objects[kind]);
    logs_release(&group->named_strings);
    logs_release(&group->ati_shaders);
    map_release(&group->doomed);
    object_release_levels(&group->default_texture);
    map_release(&group->saved);
    free(group);
}

static void release(struct context *context)
{
    attention_gather(context);
    counters_release(context);
    list_abandon(context);
    MAP_EACH(entry, &context->kept_buffers)
        ((struct object *)entry->value)->buffer.keeper_context = NULL;
    map_release(&context->kept_buffers);
    ARRAY_EACH(table, context->objects)
        object_forget_all(table);
    release_group(context->group);

    VECTOR_EACH(marker, &context->markers)
        bytes_release(marker);
    VECTOR_RELEASE(&context->markers);
    VECTOR_RELEASE(&context->edited_vertex_arrays);
    bytes_release(&context->condition);
    map_release(&context->ended_feedback);
    extensions_release(&context->extensions);
    arena_release(&context->arena);
    free(context);
}

void context_destroy(struct context *context)
{
    if (!context)
        return;
    map_remove(&contexts, (uintptr_t)context->handle);
    context->destroyed = true;
    if (!context->current)
        release(context);
}

void context_destroy_all(const struct platform *platform, const void *display)
{
    mapping_send_everything();
    size_t count = contexts.count;
    struct map_entry *entries = map_sorted(&contexts);
    for (size_t i = 0; i < count; i++) {
        struct context *context = entries[i].value;
        if (context->platform == platform && context->display == display)
            context_destroy(context);
    }
    free(entries);
}

void context_make_current(struct context *context, uintptr_t draw, uintptr_t read)
{
    struct context *before = thread.context;
    thread.context = context ? context : &context_none;
    if (before != &context_none && before != context) {
        before->current = false;
        if (before->destroyed)
            release(before);
    }
    if (!context)
        return;
    context->current = true;
    context->draw = draw;
    context->read = read;
    if (!context->features.version) {
        features_read(&context->features);
        extensions_read(&context->extensions, &context->features);
    }
}

bool context_is_in_primitive(const struct context *context)
{
    return context->began || (context->in_primitive && capture_includes(context));
}

bool context_is_on_cpu(void)
{
    const char *renderer = (const char *)driver.glGetString(GL_RENDERER);
    return renderer && (!strncmp(renderer, "llvmpipe", 8) || !strncmp(renderer, "softpipe", 8));
}

GLenum context_hold_error(struct context *context)
{
    GLenum error = driver.glGetError();
    if (error)
        gl_clear_errors();
    if (!context->held_error)
        context->held_error = error;
    return error;
}
