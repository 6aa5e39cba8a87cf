// Keeps long runs of bytes as pieces, and equal pieces once. Pictures of neighbouring draws differ
// in few places, and most have plain stretches.
#pragma once

#include "base/bytes.h"
#include "base/map.h"
#include "base/vector.h"

// A zeroed one is empty. Release it once nothing in it is kept.
struct shred_store {
    struct map by_hash;
    size_t bytes; // that all the pieces take
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
};

struct shredded {
    VECTOR(struct shred *) pieces;
    size_t size;
};

struct shredded shreds_keep(struct shred_store *store, const struct bytes *bytes);
// A copy, which is the caller's.
struct bytes shreds_join(struct shred_store *store, const struct shredded *kept);
void shreds_drop(struct shred_store *store, struct shredded *kept);
void shreds_release(struct shred_store *store);
