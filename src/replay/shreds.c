#include "replay/shreds.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum {
    SHRED_SIZE = 4096,
    // Copying is quicker than compressing, so a store is left plain while it is small.
    PLAIN_BYTES = 16 << 20,
    LEVEL = 1,
};

struct shred {
    XXH128_hash_t hash;
    uint64_t users;
    uint32_t stored_size; // it is compressed if this is less than its size
    uint8_t data[];
};

static struct shred *make(struct shred_store *store, const uint8_t *data, size_t size)
{
    uint8_t packed[SHRED_SIZE];
    if (store->bytes > PLAIN_BYTES && !store->compressor) {
        store->decompressor = store->decompressor ?: ZSTD_createDCtx();
        store->compressor = store->decompressor ? ZSTD_createCCtx() : NULL;
    }
    if (store->bytes > PLAIN_BYTES && store->compressor) {
        size_t made = ZSTD_compressCCtx(store->compressor, packed, size - 1, data, size, LEVEL);
        data = ZSTD_isError(made) ? data : packed;
        size = ZSTD_isError(made) ? size : made;
    }
    struct shred *shred = memory_resize(NULL, sizeof(*shred) + size);
    *shred = (struct shred){.stored_size = (uint32_t)size};
    memcpy(shred->data, data, size);
    store->bytes += sizeof(*shred) + size;
    return shred;
}

static struct shred *keep(struct shred_store *store, const uint8_t *data, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(data, size);
    struct shred *shred = map_get(&store->by_hash, hash.low64);
    if (!shred || !XXH128_isEqual(shred->hash, hash)) {
        shred = make(store, data, size);
        shred->hash = hash;
        map_set(&store->by_hash, hash.low64, shred);
    }
    shred->users++;
    return shred;
}

struct shredded shreds_keep(struct shred_store *store, const struct bytes *bytes)
{
    struct shredded kept = {.size = bytes->size};
    for (size_t at = 0; at < bytes->size; at += SHRED_SIZE)
        VECTOR_PUSH(&kept.pieces,
                    keep(store, bytes->data + at, MINIMUM(SHRED_SIZE, bytes->size - at)));
    store->bytes += kept.pieces.capacity * sizeof(void *);
    return kept;
}

struct bytes shreds_join(struct shred_store *store, const struct shredded *kept)
{
    if (!kept->size)
        return (struct bytes){0};
    uint8_t *whole = memory_try_large(kept->size) ?: memory_resize(NULL, kept->size + 1);
    for (size_t i = 0; i < kept->pieces.count; i++) {
        const struct shred *shred = kept->pieces.items[i];
        size_t size = MINIMUM(SHRED_SIZE, kept->size - i * SHRED_SIZE);
        uint8_t *out = whole + i * SHRED_SIZE;
        if (i && shred == kept->pieces.items[i - 1])
            memcpy(out, out - SHRED_SIZE, size);
        else if (shred->stored_size == size)
            memcpy(out, shred->data, size);
        else
            ZSTD_decompressDCtx(store->decompressor, out, size, shred->data, shred->stored_size);
    }
    whole[kept->size] = 0;
    return (struct bytes){whole, kept->size, kept->size};
}

void shreds_drop(struct shred_store *store, struct shredded *kept)
{
    VECTOR_EACH(each, &kept->pieces) {
        struct shred *shred = *each;
        if (--shred->users)
            continue;
        if (map_get(&store->by_hash, shred->hash.low64) == shred)
            map_remove(&store->by_hash, shred->hash.low64);
        store->bytes -= sizeof(*shred) + shred->stored_size;
        free(shred);
    }
    store->bytes -= kept->pieces.capacity * sizeof(void *);
    VECTOR_RELEASE(&kept->pieces);
}

void shreds_release(struct shred_store *store)
{
    map_release(&store->by_hash);
    ZSTD_freeCCtx(store->compressor);
    ZSTD_freeDCtx(store->decompressor);
    *store = (struct shred_store){0};
}
