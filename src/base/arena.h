// Many allocations with one lifetime. A zeroed arena is ready to use. Not thread-safe.
#pragma once

#include <stddef.h>

struct arena {
    struct arena_block *newest;
    size_t used;
};

// Zeroed, and aligned for any scalar.
void *arena_allocate(struct arena *arena, size_t size) __attribute__((returns_nonnull));
// The copy is followed by a NUL.
void *arena_copy(struct arena *arena, const void *source, size_t size)
    __attribute__((returns_nonnull));
// Ends every allocation, but keeps some of the memory for the next ones.
void arena_reset(struct arena *arena);
// Frees everything, and leaves the arena ready to use again.
void arena_release(struct arena *arena);
