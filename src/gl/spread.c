#include "gl/spread.h"

#include <string.h>

// Doubles are exact at every real size, and do not overflow at the others.
uint64_t spread_end(const struct spread *spread)
{
    if (spread->size <= 0 || spread->count <= 0 || spread->layers <= 0)
        return 0;
    double end = (double)spread->start + (double)spread->size +
                 (double)(spread->count - 1) * (double)spread->stride +
                 (double)(spread->layers - 1) * (double)spread->layer_stride;
    return end < 0 ? 0 : end < 0x1p48 ? (uint64_t)end : (uint64_t)1 << 48;
}

bool spread_has_gaps(const struct spread *spread)
{
    if (!spread_end(spread) || spread->start < 0 || spread->stride < 0 || spread->layer_stride < 0)
        return false;
    int64_t layer_size = (spread->count - 1) * spread->stride + spread->size;
    return spread->start || (spread->count > 1 && spread->stride > spread->size) ||
           (spread->layers > 1 && spread->layer_stride > layer_size);
}

void spread_copy(const struct spread *spread, void *to, const void *from)
{
    for (int64_t layer = 0; layer < spread->layers; layer++)
        for (int64_t i = 0; i < spread->count; i++) {
            int64_t place = spread->start + layer * spread->layer_stride + i * spread->stride;
            memcpy((char *)to + place, (const char *)from + place, (size_t)spread->size);
        }
}
