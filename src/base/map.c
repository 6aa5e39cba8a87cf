#include "base/map.h"

#include <stdlib.h>

#include "base/memory.h"

static size_t home(const struct map *map, uint64_t key)
{
    key = (key ^ key >> 32) * 0x9e3779b97f4a7c15U;
    return (size_t)(key ^ key >> 29) & (map->capacity - 1);
}

// The key's entry, or the empty one where it would go.
static struct map_entry *find(const struct map *map, uint64_t key)
{
    size_t index = home(map, key);
    while (map->entries[index].value && map->entries[index].key != key)
        index = (index + 1) & (map->capacity - 1);
    return &map->entries[index];
}

void *map_get(const struct map *map, uint64_t key)
{
    return map->count ? find(map, key)->value : NULL;
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = memory_allocate(map->capacity * sizeof(*map->entries));
    MAP_EACH(entry, &old)
        *find(map, entry->key) = *entry;
    free(old.entries);
}

void map_set(struct map *map, uint64_t key, void *value)
{
    if (map->count >= map->capacity / 2)
        grow(map);
    struct map_entry *entry = find(map, key);
    map->count += !entry->value;
    *entry = (struct map_entry){key, value};
}

void *map_remove(struct map *map, uint64_t key)
{
    struct map_entry *entry = map->count ? find(map, key) : NULL;
    if (!entry || !entry->value)
        return NULL;
    void *value = entry->value;

    // Later entries of the run move back over the gap, so that no tombstones build up.
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(entry - map->entries);
    for (size_t next = (gap + 1) & mask; map->entries[next].value; next = (next + 1) & mask) {
        if (((next - home(map, map->entries[next].key)) & mask) >= ((next - gap) & mask)) {
            map->entries[gap] = map->entries[next];
            gap = next;
        }
    }
    map->entries[gap] = (struct map_entry){0};
    map->count--;
    return value;
}

void map_release(struct map *map)
{
    free(map->entries);
    *map = (struct map){0};
}

static int compare_keys(const void *first, const void *second)
{
    const struct map_entry *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

struct map_entry *map_sorted(const struct map *map)
{
    struct map_entry *sorted = memory_allocate(map->count * sizeof(*sorted));
    size_t count = 0;
    MAP_EACH(entry, map)
        sorted[count++] = *entry;
    qsort(sorted, count, sizeof(*sorted), compare_keys);
    return sorted;
}
