// Keeps every command buffer's commands, since any of them may be submitted in a capture.
//
// The program uses a command buffer from one thread at a time, so recording takes no lock. Commands
// are kept with the driver's handles, and linked only when they are submitted.
#pragma once

#include <string.h>

#include "base/map.h"
#include "hooks/vulkan/capture.h"

// A command's arguments follow it, and then their arrays.
struct recorded {
    uint32_t size; // all that included
    uint32_t id;
    uint32_t cpu_ns; // 0 unless it was recorded during a capture
    uint32_t stack;  // see stack.h
};

struct recorder {
    void *_Atomic handle; // NULL while it is spare; a recorder is used again, but never freed
    const union vulkan_functions *driver;
    char *next, *end; // the room left in `block`
    struct recorder_block *first, *block;
    struct arena arena; // for arguments with structures inside
    VECTOR(struct recorded *) notable;
    uint32_t thread;
    unsigned timed_in; // the capture that its commands' times belong to
    bool has_actions;
    uint32_t actions[ACTION_COUNT]; // its own, counted when first asked for

    // The program may destroy a pipeline layout once it has recorded with it.
    VkPipelineLayout last_layout;
    struct map layouts;
    struct recorder *next_spare;
};

// These need the lock.
struct recorder *recorder_create(const struct object *buffer);
void recorder_destroy(struct recorder *recorder);
struct object *recorder_layout(const struct recorder *recorder, uint64_t handle);

// Gives the commands of a primary buffer in the order in which they run, those of its secondaries
// included. The arguments are linked, in the arena. With the lock.
struct recorder_walk {
    void (*visit)(struct recorder_walk *walk, const struct recorder *recorder,
                  const struct recorded *command, void *arguments);
    struct arena *arena;
    bool only_notable;
    bool is_unlinked; // the arguments are those that are kept, and no arena is needed
};
void recorder_walk(const struct recorder *recorder, struct recorder_walk *walk);

// Adds those of a primary buffer and its secondaries to the totals. With the lock.
void recorder_count_actions(struct recorder *recorder, uint32_t totals[ACTION_COUNT]);

// Keeps a command of any kind, and calls down.
void recorder_record(enum command_id id, void *arguments);

// The rest is the quick way for commands with only plain arrays, which the wrappers take.

#define RECORDER_ALIGN(size) (((size) + 7) & ~(size_t)7)

enum {
    RECORDER_CACHE_BITS = 10
};

#pragma GCC visibility push(hidden)
extern struct recorder *_Atomic recorder_cache[1 << RECORDER_CACHE_BITS];
struct recorder *recorder_find(VkCommandBuffer buffer);
void recorder_grow(struct recorder *recorder, size_t size);
void recorder_hold_new_layout(struct recorder *recorder, VkPipelineLayout layout);
// Notes and times the command whose kept arguments these are, and calls down with `arguments`.
void recorder_finish(struct recorder *recorder, void *kept, void *arguments);
#pragma GCC visibility pop

static inline struct recorder *_Atomic *recorder_cache_slot(VkCommandBuffer buffer)
{
    return &recorder_cache[(uintptr_t)buffer * 0x9e3779b97f4a7c15U >> (64 - RECORDER_CACHE_BITS)];
}

static inline struct recorder *recorder_of(VkCommandBuffer buffer)
{
    struct recorder *recorder = *recorder_cache_slot(buffer);
    return __builtin_expect(recorder && recorder->handle == buffer, true) ? recorder
                                                                          : recorder_find(buffer);
}

static inline void *recorder_add(struct recorder *recorder, enum command_id id, size_t size)
{
    size = sizeof(struct recorded) + RECORDER_ALIGN(size);
    if (__builtin_expect(!recorder->next || (size_t)(recorder->end - recorder->next) < size, false))
        recorder_grow(recorder, size);
    struct recorded *command = (struct recorded *)recorder->next;
    *command = (struct recorded){.size = (uint32_t)size, .id = id};
    recorder->next += size;
    return command + 1;
}

static inline void *recorder_keep(char **rest, const void *items, size_t size)
{
    if (!size)
        return NULL;
    *rest += RECORDER_ALIGN(size);
    return memcpy(*rest - RECORDER_ALIGN(size), items, size);
}

static inline void recorder_hold_layout(struct recorder *recorder, VkPipelineLayout layout)
{
    if (__builtin_expect(layout != recorder->last_layout, false))
        recorder_hold_new_layout(recorder, layout);
}

static inline bool recorder_must_finish(bool is_notable)
{
    return is_notable || __builtin_expect(capture_watches_commands(), 0);
}
