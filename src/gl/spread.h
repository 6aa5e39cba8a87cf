// The bytes that a call reads of the memory that it is given, where they do not lie end to end.
// What lies between them is the program's own, and stays out of a capture.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Pieces of one size: `count` of them in each of `layers`. A zeroed one has none.
struct spread {
    int64_t start, size;
    int64_t count, stride;
    int64_t layers, layer_stride;
};

static inline struct spread spread_in_line(int64_t count, int64_t size, int64_t stride)
{
    return (struct spread){0, size, count, stride, 1, 0};
}

// Where the last piece ends. Sizes too large to be real saturate.
uint64_t spread_end(const struct spread *spread);
bool spread_has_gaps(const struct spread *spread);
// Copies each piece to the same place, and leaves the gaps alone.
void spread_copy(const struct spread *spread, void *to, const void *from);
