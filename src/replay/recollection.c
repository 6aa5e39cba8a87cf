#include "replay/recollection.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"

enum {
    BYTES_LIMIT = 192 << 20
};

struct recollected {
    struct recollected *older, *newer;
    uint64_t hash;
    struct bytes key;
    struct shredded parts[ANSWER_PARTS];
};

static void unlink_entry(struct recollection *recollection, const struct recollected *entry)
{
    *(entry->older ? &entry->older->newer : &recollection->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &recollection->newest) = entry->older;
}

static void link_as_newest(struct recollection *recollection, struct recollected *entry)
{
    entry->older = recollection->newest;
    entry->newer = NULL;
    *(entry->older ? &entry->older->newer : &recollection->oldest) = entry;
    recollection->newest = entry;
}

static void forget(struct recollection *recollection, uint64_t hash)
{
    struct recollected *entry = map_remove(&recollection->entries, hash);
    if (!entry)
        return;
    unlink_entry(recollection, entry);
    recollection->bytes -= sizeof(*entry) + entry->key.size;
    bytes_release(&entry->key);
    ARRAY_EACH(part, entry->parts)
        shreds_drop(&recollection->store, part);
    free(entry);
}

bool recollection_find(struct recollection *recollection, const struct bytes *key,
                       struct answer *answer)
{
    struct recollected *entry = map_get(&recollection->entries, XXH3_64bits(key->data, key->size));
    if (!entry || entry->key.size != key->size || memcmp(entry->key.data, key->data, key->size))
        return false;
    unlink_entry(recollection, entry);
    link_as_newest(recollection, entry);
    for (size_t i = 0; i < ANSWER_PARTS; i++)
        answer->parts[i] = shreds_join(&recollection->store, &entry->parts[i]);
    return true;
}

void recollection_add(struct recollection *recollection, const struct bytes *key,
                      const struct answer *answer)
{
    size_t bytes = sizeof(struct recollected) + key->size;
    ARRAY_EACH(part, answer->parts)
        bytes += part->size;
    if (bytes > BYTES_LIMIT / 2)
        return;
    uint64_t hash = XXH3_64bits(key->data, key->size);
    forget(recollection, hash);
    struct recollected *entry = memory_allocate(sizeof(*entry));
    entry->hash = hash;
    bytes_append(&entry->key, key->data, key->size);
    for (size_t i = 0; i < ANSWER_PARTS; i++)
        entry->parts[i] = shreds_keep(&recollection->store, &answer->parts[i]);
    map_set(&recollection->entries, hash, entry);
    link_as_newest(recollection, entry);
    recollection->bytes += sizeof(*entry) + key->size;
    while (recollection->bytes + recollection->store.bytes > BYTES_LIMIT)
        forget(recollection, recollection->oldest->hash);
}

void recollection_release(struct recollection *recollection)
{
    while (recollection->oldest)
        forget(recollection, recollection->oldest->hash);
    map_release(&recollection->entries);
    shreds_release(&recollection->store);
}
