// Heap allocation for sizes that we choose. It ends the process when memory runs out, so sizes that
// come from a program or a file go through malloc and a check instead.
#pragma once

#include <stddef.h>

#define ARRAY_COUNT(array) (sizeof(array) / sizeof((array)[0]))
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define ARRAY_EACH(item, array) \
    for (__typeof__(&(array)[0]) item = (array); item < (array) + ARRAY_COUNT(array); item++)
// NOLINTEND(bugprone-macro-parentheses)

#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))

// Zeroed.
void *memory_allocate(size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));
// The copy is followed by a NUL, so a piece of text becomes a C string.
void *memory_copy(const void *source, size_t size) __attribute__((returns_nonnull));
// Not zeroed, with a byte to spare, and NULL if there is no room.
void *memory_try_large(size_t size);
// Likewise, and it keeps what a block holds. With NULL as the result, the block is as it was.
void *memory_try_growing(void *block, size_t size);
