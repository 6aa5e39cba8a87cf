// The texels that a call takes from the program's memory, with no gaps between rows or slices. What
// lies in a gap is never read.
#pragma once

#include "d3d/methods.h"

// As the two fields of an ORIGIN_PACKED member.
struct packing {
    const void *data;
    uint64_t size;
};

// For a METHOD_PACKS call that did not fail, as the program gave it. The data is in the copier's
// arena, or borrowed if it may be. It is NULL where the runtime would read none.
struct packing packing_take(enum method_id id, const void *given, const struct copier *copier);
