#include "hooks/vulkan/recorder.h"

#include "base/clock.h"
#include "hooks/gap.h"
#include "hooks/stack.h"
#include "hooks/vulkan/tidy.h"
#include "vulkan/descriptor_type.h"

enum {
    SMALLEST_BLOCK = 1 << 10,
    LARGEST_BLOCK = 1 << 18,
};

// Blocks are kept from one recording to the next.
struct recorder_block {
    struct recorder_block *next;
    size_t capacity, used; // the block being filled has its `used` in the recorder
    char data[];
};

struct recorder *_Atomic recorder_cache[1 << RECORDER_CACHE_BITS];
static struct recorder *spares;

struct recorder *recorder_create(const struct object *buffer)
{
    struct recorder *recorder = spares ?: memory_allocate(sizeof(*recorder));
    spares = recorder->next_spare;
    recorder->driver = &tracked_driver(buffer)->call;
    recorder->handle = HANDLE(void *, buffer);
    return recorder;
}

static void free_blocks(struct recorder_block *block)
{
    for (struct recorder_block *next; block; block = next) {
        next = block->next;
        free(block);
    }
}

// With the lock.
static void empty(struct recorder *recorder)
{
    MAP_EACH(entry, &recorder->layouts)
        object_drop(entry->value);
    map_release(&recorder->layouts);
    recorder->last_layout = VK_NULL_HANDLE;
    arena_reset(&recorder->arena);
    recorder->notable.count = 0;
    recorder->has_actions = false;
    // Only what the last recording used is worth keeping.
    if (recorder->block) {
        free_blocks(recorder->block->next);
        recorder->block->next = NULL;
    }
    recorder->block = NULL;
    recorder->next = recorder->end = NULL;
}

void recorder_destroy(struct recorder *recorder)
{
    empty(recorder);
    free_blocks(recorder->first);
    recorder->first = NULL;
    arena_release(&recorder->arena);
    VECTOR_RELEASE(&recorder->notable);
    recorder->handle = NULL;
    recorder->next_spare = spares;
    spares = recorder;
}

struct recorder *recorder_find(VkCommandBuffer buffer)
{
    tracked_lock();
    struct recorder *recorder = TRACKED_FIND(NULL, COMMAND_BUFFER, buffer)->recorder;
    tracked_unlock();
    *recorder_cache_slot(buffer) = recorder;
    return recorder;
}

void recorder_grow(struct recorder *recorder, size_t size)
{
    struct recorder_block *last = recorder->block, **next = last ? &last->next : &recorder->first;
    if (last)
        last->used = (size_t)(recorder->next - last->data);
    if (!*next || (*next)->capacity < size) {
        size_t usual = last ? MINIMUM(last->capacity * 2, LARGEST_BLOCK) : SMALLEST_BLOCK;
        struct recorder_block *block = memory_resize(NULL, sizeof(*block) + MAXIMUM(usual, size));
        *block = (struct recorder_block){*next, MAXIMUM(usual, size), 0};
        *next = block;
    }
    recorder->block = *next;
    recorder->next = recorder->block->data;
    recorder->end = recorder->next + recorder->block->capacity;
}

void recorder_hold_new_layout(struct recorder *recorder, VkPipelineLayout layout)
{
    recorder->last_layout = layout;
    if (map_get(&recorder->layouts, (uintptr_t)layout))
        return;
    tracked_lock();
    struct tracked *tracked = TRACKED_FIND(driver_of(recorder->handle), PIPELINE_LAYOUT, layout);
    if (tracked)
        map_set(&recorder->layouts, (uintptr_t)layout, object_hold(&tracked->object));
    tracked_unlock();
}

struct object *recorder_layout(const struct recorder *recorder, uint64_t handle)
{
    return map_get(&recorder->layouts, handle);
}

void recorder_finish(struct recorder *recorder, void *kept, void *arguments)
{
    struct recorded *command = (struct recorded *)kept - 1;
    if (command_table[command->id].flags & COMMAND_NOTABLE)
        VECTOR_PUSH(&recorder->notable, command);
    unsigned epoch = capture_epoch();
    if (epoch)
        gap_enter(epoch);
    if (stack_is_wanted && command_table[command->id].action)
        command->stack = stack_take();
    uint64_t start = epoch ? clock_now() : 0;
    command_table[command->id].call(recorder->driver->entries[command->id], arguments);
    if (!epoch)
        return;
    recorder->timed_in = epoch;
    command->cpu_ns = (uint32_t)MINIMUM(clock_now() - start, UINT32_MAX);
    gap_leave(epoch);
}

static const void *copy_array(struct recorder *recorder, const void *items, size_t size)
{
    return items ? memcpy(arena_allocate(&recorder->arena, size), items, size) : NULL;
}

// Many programs push descriptors for each draw, so this does without the tables.
static void deepen_push(struct recorder *recorder, struct vkCmdPushDescriptorSetKHR *push)
{
    push->pDescriptorWrites = copy_array(recorder, push->pDescriptorWrites,
                                         push->descriptorWriteCount * sizeof(VkWriteDescriptorSet));
    for (uint32_t i = 0; push->pDescriptorWrites && i < push->descriptorWriteCount; i++) {
        VkWriteDescriptorSet *write = (VkWriteDescriptorSet *)&push->pDescriptorWrites[i];
        VkDescriptorType type = write->descriptorType;
        size_t count = write->descriptorCount;
        if (write->pNext) {
            shape_deepen(&shape_VkWriteDescriptorSet, write,
                         &(struct copier){.arena = &recorder->arena});
            continue;
        }
        write->pImageInfo =
            descriptor_is_image(type)
                ? copy_array(recorder, write->pImageInfo, count * sizeof(*write->pImageInfo))
                : NULL;
        write->pBufferInfo =
            descriptor_is_buffer(type)
                ? copy_array(recorder, write->pBufferInfo, count * sizeof(*write->pBufferInfo))
                : NULL;
        write->pTexelBufferView =
            descriptor_is_texels(type)
                ? copy_array(recorder, write->pTexelBufferView, count * sizeof(VkBufferView))
                : NULL;
    }
}

void recorder_record(enum command_id id, void *arguments)
{
    const struct command *command = &command_table[id];
    struct recorder *recorder = recorder_of(*(VkCommandBuffer *)arguments);
    bool needs_lock =
        id == COMMAND_vkBeginCommandBuffer || id == COMMAND_vkCmdPushDescriptorSetWithTemplateKHR;
    if (needs_lock)
        tracked_lock();
    if (id == COMMAND_vkBeginCommandBuffer) {
        empty(recorder);
        recorder->thread = capture_thread();
    }
    union any_arguments *kept =
        memcpy(recorder_add(recorder, id, command->shape->size), arguments, command->shape->size);
    if (command->flags & COMMAND_UNTIDY)
        tidy_arguments(id, kept, &recorder->arena);
    if (needs_lock)
        tracked_unlock();
    if (id == COMMAND_vkCmdPushDescriptorSetKHR) {
        deepen_push(recorder, &kept->vkCmdPushDescriptorSetKHR);
        recorder_hold_layout(recorder, kept->vkCmdPushDescriptorSetKHR.layout);
    } else if (id == COMMAND_vkCmdPushDescriptorSetWithTemplateKHR) {
        recorder_hold_layout(recorder, kept->vkCmdPushDescriptorSetWithTemplateKHR.layout);
    } else {
        shape_deepen(command->shape, kept, &(struct copier){.arena = &recorder->arena});
    }
    recorder_finish(recorder, kept, arguments);
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define COMMAND_EACH(command, recorder)                                                            \
    for (const struct recorder_block *block = (recorder)->block ? (recorder)->first : NULL; block; \
         block = block == (recorder)->block ? NULL : block->next)                                  \
        for (const struct recorded *command = (const void *)block->data,                           \
                                   *end = block_end(recorder, block);                              \
             command < end; command = (const void *)((const char *)command + command->size))
// NOLINTEND(bugprone-macro-parentheses)

static const void *block_end(const struct recorder *recorder, const struct recorder_block *block)
{
    return block == recorder->block ? recorder->next : block->data + block->used;
}

// Each buffer that a command executes, and then NULL. `place` starts at 0.
static struct recorder *next_secondary(const struct recorded *command, uint32_t *place)
{
    const struct vkCmdExecuteCommands *given = (const void *)(command + 1);
    while (command->id == COMMAND_vkCmdExecuteCommands && *place < given->commandBufferCount) {
        const struct tracked *buffer =
            TRACKED_FIND(NULL, COMMAND_BUFFER, given->pCommandBuffers[(*place)++]);
        if (buffer)
            return buffer->recorder;
    }
    return NULL;
}

static void walk_buffer(const struct recorder *recorder, struct recorder_walk *walk,
                        bool is_primary);

static void walk_command(const struct recorder *recorder, const struct recorded *command,
                         struct recorder_walk *walk, bool is_primary)
{
    walk->visit(walk, recorder, command,
                walk->is_unlinked ? (void *)(command + 1)
                                  : tracked_link(command->id, command + 1, recorder, walk->arena));
    uint32_t place = 0;
    for (const struct recorder *each; is_primary && (each = next_secondary(command, &place));)
        walk_buffer(each, walk, false);
}

static void walk_buffer(const struct recorder *recorder, struct recorder_walk *walk,
                        bool is_primary)
{
    if (walk->only_notable) {
        VECTOR_EACH(command, &recorder->notable)
            walk_command(recorder, *command, walk, is_primary);
        return;
    }
    COMMAND_EACH(command, recorder)
        walk_command(recorder, command, walk, is_primary);
}

void recorder_walk(const struct recorder *recorder, struct recorder_walk *walk)
{
    walk_buffer(recorder, walk, true);
}

static void add_own_actions(struct recorder *recorder, uint32_t totals[ACTION_COUNT])
{
    if (!recorder->has_actions) {
        recorder->has_actions = true;
        memset(recorder->actions, 0, sizeof(recorder->actions));
        COMMAND_EACH(command, recorder)
            recorder->actions[command_table[command->id].action]++;
    }
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        totals[action] += recorder->actions[action];
}

void recorder_count_actions(struct recorder *recorder, uint32_t totals[ACTION_COUNT])
{
    add_own_actions(recorder, totals);
    VECTOR_EACH(command, &recorder->notable) {
        uint32_t place = 0;
        for (struct recorder *each; (each = next_secondary(*command, &place));)
            add_own_actions(each, totals);
    }
}
