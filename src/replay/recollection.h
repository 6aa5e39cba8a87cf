// The answers that were given last, so that a place that has been seen is not replayed again.
#pragma once

#include "base/map.h"
#include "replay/inquiry.h"
#include "replay/shreds.h"

// A zeroed one is empty.
struct recollection {
    struct map entries; // by the hash of their keys
    struct recollected *oldest, *newest;
    size_t bytes; // of the entries and their keys
    struct shred_store store;
};

// Gives a copy, if there is one.
bool recollection_find(struct recollection *recollection, const struct bytes *key,
                       struct answer *answer);
// Keeps a copy, and forgets those that were used longest ago to make room.
void recollection_add(struct recollection *recollection, const struct bytes *key,
                      const struct answer *answer);
void recollection_release(struct recollection *recollection);
