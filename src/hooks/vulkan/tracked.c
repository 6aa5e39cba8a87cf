#include "hooks/vulkan/tracked.h"

#include <string.h>

#include "hooks/vulkan/address.h"
#include "hooks/vulkan/bystanders.h"
#include "hooks/vulkan/memory.h"
#include "hooks/vulkan/queue.h"
#include "hooks/vulkan/recorder.h"
#include "vulkan/descriptors.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct map by_handle[KIND_COUNT];
static uint64_t last_id;

void tracked_lock(void)
{
    pthread_mutex_lock(&lock);
}

bool tracked_try_lock(void)
{
    return !pthread_mutex_trylock(&lock);
}

void tracked_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void tracked_await(pthread_cond_t *condition)
{
    pthread_cond_wait(condition, &lock);
}

void tracked_renew_lock(void)
{
    pthread_mutex_init(&lock, NULL);
}

static struct map *table_of(const struct driver *driver, enum kind kind)
{
    bool is_dispatchable = kind == KIND_INSTANCE || kind == KIND_PHYSICAL_DEVICE ||
                           kind == KIND_DEVICE || kind == KIND_QUEUE || kind == KIND_COMMAND_BUFFER;
    bool is_of_instance = kind == KIND_SURFACE || kind == KIND_DEBUG_UTILS_MESSENGER;
    return !driver || is_dispatchable || is_of_instance ? &by_handle[kind]
                                                        : (struct map *)&driver->objects[kind];
}

struct tracked *tracked_find(const struct driver *driver, enum kind kind, uint64_t handle)
{
    return map_get(table_of(driver, kind), handle);
}

const struct map *tracked_all(const struct driver *driver, enum kind kind)
{
    return table_of(driver, kind);
}

struct tracked *tracked_find_typed(const struct driver *driver, VkObjectType type, uint64_t handle)
{
    for (enum kind kind = KIND_FIRST_OBJECT; kind < KIND_COUNT; kind++)
        if (kind_table[kind].type == type)
            return tracked_find(driver, kind, handle);
    return NULL;
}

static struct tracked *create(struct driver *driver, enum kind kind, uint64_t handle)
{
    struct tracked *tracked = memory_allocate(sizeof(*tracked));
    tracked->object = (struct object){++last_id, handle, kind, .references = 1};
    tracked->driver = kind == KIND_DEVICE ? driver_of(HANDLE(void *, &tracked->object)) : driver;
    map_set(table_of(driver, kind), handle, tracked);
    return tracked;
}

struct linker {
    struct copier copier;
    const struct command *command;
    const struct recorder *recorder;
    struct driver *driver; // of the first argument, whose handle the call may have ended
};

static uint64_t link_handle(struct copier *copier, const struct member *member, uint64_t handle)
{
    struct linker *linker = (struct linker *)copier;
    if (member->kind < KIND_FIRST_OBJECT || !handle)
        return handle;
    if (member->kind == KIND_PIPELINE_LAYOUT && linker->recorder)
        return (uintptr_t)recorder_layout(linker->recorder, handle);
    struct tracked *tracked = tracked_find(linker->driver, member->kind, handle);
    bool is_output = member->parameter.flags & PARAMETER_OUTPUT;
    // A physical device may have come inside a structure.
    if (!tracked && (is_output || member == linker->command->shape->members))
        tracked = is_output || member->kind == KIND_PHYSICAL_DEVICE
                      ? create(linker->driver, member->kind, handle)
                      : NULL;
    else if (is_output && linker->command->flags & COMMAND_CREATES)
        tracked->twins++;
    if (tracked && member == linker->command->shape->members)
        linker->driver = tracked->driver;
    return (uintptr_t)tracked;
}

void *tracked_link(enum command_id id, const void *arguments, const struct recorder *recorder,
                   struct arena *arena)
{
    const struct command *command = &command_table[id];
    char *copy =
        memcpy(arena_allocate(arena, command->shape->size), arguments, command->shape->size);
    // What a failed call was to write may hold anything, but some of several pipelines may be made.
    if (command_status(id, arguments) < 0)
        SHAPE_EACH(member, command->shape)
            if (member->parameter.flags & PARAMETER_OUTPUT && member->kind != KIND_PIPELINE)
                memset(copy + member->offset, 0, sizeof(void *));
    struct linker linker = {{arena, link_handle, .borrows = true}, command, .recorder = recorder};
    shape_deepen(command->shape, copy, &linker.copier);
    return copy;
}

static void disown(struct tracked *child)
{
    if (child->owner)
        *(child->previous ? &child->previous->next : &child->owner->first_child) = child->next;
    if (child->next)
        child->next->previous = child->previous;
    child->owner = child->next = child->previous = NULL;
}

void tracked_adopt(struct tracked *owner, struct tracked *child)
{
    disown(child);
    if (!owner)
        return;
    child->owner = owner;
    child->next = owner->first_child;
    if (child->next)
        child->next->previous = child;
    owner->first_child = child;
}

static void end_own_state(struct tracked *tracked)
{
    struct object *object = &tracked->object;
    switch (object->kind) {
    case KIND_COMMAND_BUFFER:
        recorder_destroy(tracked->recorder);
        break;
    case KIND_QUEUE:
        queue_destroy(tracked->queue);
        break;
    case KIND_DEVICE_MEMORY:
        memory_destroy(tracked->memory);
        tracked->memory = NULL;
        break;
    case KIND_BUFFER:
    case KIND_IMAGE:
        address_forget(tracked);
        bystanders_forget(object);
        memory_unbind(tracked);
        free(tracked->resource.hashes);
        VECTOR_RELEASE(&tracked->resource.releases);
        break;
    case KIND_SWAPCHAIN:
        VECTOR_RELEASE(&tracked->chain.images);
        break;
    case KIND_SURFACE:
        key_watch_destroy(tracked->surface.key_watch);
        break;
    case KIND_DESCRIPTOR_SET:
        descriptors_destroy(object->descriptors);
        object->descriptors = NULL;
        break;
    default:
        break;
    }
}

static void end(struct tracked *tracked)
{
    tracked_end_children(tracked);
    disown(tracked);
    map_remove(table_of(tracked->driver, tracked->object.kind), tracked->object.handle);
    end_own_state(tracked);
    tracked->is_destroyed = true;
    object_drop(&tracked->object);
}

void tracked_end_children(struct tracked *tracked)
{
    while (tracked && tracked->first_child)
        end(tracked->first_child); // NOLINT(clang-analyzer-unix.Malloc): it leaves the list
}

void tracked_end(struct tracked *tracked)
{
    if (tracked && tracked->twins)
        tracked->twins--;
    else if (tracked && !tracked->is_destroyed)
        end(tracked);
}

void object_free(struct object *object)
{
    object_clear(object);
    free(object);
}
