#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    SMALLEST_BLOCK = 1 << 8,
    LARGEST_BLOCK = 1 << 20,
};

struct arena_block {
    struct arena_block *older;
    size_t capacity;
    uint64_t words[];
};

void *arena_allocate(struct arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    struct arena_block *block = arena->newest;
    if (!block || block->capacity - arena->used < size) {
        size_t capacity = block ? MINIMUM(block->capacity * 2, LARGEST_BLOCK) : SMALLEST_BLOCK;
        capacity = MAXIMUM(capacity, size);
        block = memory_allocate(sizeof(*block) + capacity);
        block->older = arena->newest;
        block->capacity = capacity;
        *arena = (struct arena){.newest = block};
    }
    arena->used += size;
    return (char *)block->words + arena->used - size;
}

void *arena_copy(struct arena *arena, const void *source, size_t size)
{
    void *copy = arena_allocate(arena, size + 1);
    if (size)
        memcpy(copy, source, size);
    return copy;
}

void arena_reset(struct arena *arena)
{
    struct arena_block *block = arena->newest;
    if (!block || block->capacity > LARGEST_BLOCK) {
        arena_release(arena);
        return;
    }
    arena_release(&(struct arena){.newest = block->older});
    block->older = NULL;
    memset(block->words, 0, arena->used);
    arena->used = 0;
}

void arena_release(struct arena *arena)
{
    for (struct arena_block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
