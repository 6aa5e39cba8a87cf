// What a program produced against what a replay did, for any back end.
#pragma once

#include "replay/replay.h"

// Elements of so many components each. The type is VALUE_F32, or an unsigned one whose whole range
// is full scale.
struct replay_comparison compare_values(uint64_t event, const char *what, const void *expected,
                                        const void *actual, size_t size, enum value_type type,
                                        size_t components);

// An image that the program showed at its first present after `event`, against the replay's.
struct replay_comparison compare_presented(const struct capture *capture, uint64_t event,
                                           const void *expected, const struct image *actual);

// Data of no known type, of which a capture may keep only the hash.
struct proof {
    uint64_t hash;
    const void *data;
    uint64_t size;     // 0 if only the hash was kept
    bool may_be_bytes; // such as pixels, and not only 32-bit numbers
};

// `actual` may be NULL if the proof has no data.
struct replay_comparison compare_proof(uint64_t event, const char *what, const struct proof *proof,
                                       uint64_t hash, const void *actual, uint64_t size);
