// A typed growing array. A zeroed one is empty. Growing moves the items.
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define VECTOR(type)            \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Appends a value. Compound literals need no extra brackets.
#define VECTOR_PUSH(vector, ...)                                                       \
    do {                                                                               \
        __typeof__(vector) pushed_to = (vector);                                       \
        __typeof__(*pushed_to->items) pushed = (__VA_ARGS__);                          \
        if (pushed_to->count == pushed_to->capacity) {                                 \
            pushed_to->capacity = pushed_to->capacity * 2 + 4;                         \
            pushed_to->items =                                                         \
                memory_resize(pushed_to->items, pushed_to->capacity * sizeof(pushed)); \
        }                                                                              \
        pushed_to->items[pushed_to->count++] = pushed;                                 \
    } while (0)

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define VECTOR_EACH(item, vector)                              \
    for (__typeof__(&*(vector)->items) item = (vector)->items; \
         item && item < (vector)->items + (vector)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Removes the item that `item` points at by moving the last one into its place.
#define VECTOR_SWAP_REMOVE(vector, item) (*(item) = (vector)->items[--(vector)->count])

#define VECTOR_RELEASE(vector) \
    (free((vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)
