// The names of the regions that are open on a device's immediate context, for a capture that begins
// inside them. They are kept as they come, with no lock: a race may garble one, and no more.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <windows.h>

#include "base/memory.h"

// A program may open regions for ever, and never close one.
enum {
    MARKER_LIMIT = 256,
    MARKER_NAME_LIMIT = 4096,
    MARKER_ROOM = 1 << 16,
};

struct markers {
    _Atomic uint32_t count;
    uint32_t starts[MARKER_LIMIT + 1]; // each name ends where the next starts
    WCHAR text[MARKER_ROOM];
};

static inline void markers_push(struct markers *markers, const WCHAR *name)
{
    uint32_t depth = atomic_load_explicit(&markers->count, memory_order_relaxed);
    if (depth < MARKER_LIMIT) {
        size_t at = markers->starts[depth], end = MINIMUM(at + MARKER_NAME_LIMIT, MARKER_ROOM);
        if (name)
            while (at < end && *name)
                markers->text[at++] = *name++;
        markers->starts[depth + 1] = (uint32_t)at;
    }
    atomic_store_explicit(&markers->count, depth + 1, memory_order_release);
}

static inline void markers_pop(struct markers *markers)
{
    uint32_t depth = atomic_load_explicit(&markers->count, memory_order_relaxed);
    atomic_store_explicit(&markers->count, depth - (depth > 0), memory_order_relaxed);
}
