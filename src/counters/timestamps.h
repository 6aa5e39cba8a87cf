// What the sources of GPUTime from pairs of timestamps have in common.
#pragma once

#include "counters/source.h"

static inline struct source timestamps_source(const struct source_functions *functions,
                                              const char *name)
{
    static const struct source_counter counter = {COUNTER_GPUTime, {.available = true}};
    return (struct source){functions, name, &counter, .counter_count = 1, .overlaps = true};
}

// For the difference of two stamps, since a narrow counter wraps.
static inline uint64_t timestamps_mask(uint32_t bits)
{
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}
