// A hash map from 64-bit keys to pointers that are not NULL. A zeroed map is empty. Not
// thread-safe.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct map_entry {
    uint64_t key;
    void *value;
};

struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

void *map_get(const struct map *map, uint64_t key);
void map_set(struct map *map, uint64_t key, void *value);
// Returns the value that the key had, if any.
void *map_remove(struct map *map, uint64_t key);
void map_release(struct map *map);

// The `map->count` entries by rising key, for the caller to free. The map may change meanwhile.
struct map_entry *map_sorted(const struct map *map);

// In no order. The map must not change meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define MAP_EACH(entry, map)                                         \
    for (struct map_entry *entry = (map)->entries;                   \
         entry && entry < (map)->entries + (map)->capacity; entry++) \
        if (entry->value)
// NOLINTEND(bugprone-macro-parentheses)

// A number as a map's value. Any number but UINTPTR_MAX fits.
static inline void *map_number(uintptr_t number)
{
    return (void *)(number + 1);
}

static inline uintptr_t map_number_of(const void *value)
{
    return (uintptr_t)value - 1;
}
