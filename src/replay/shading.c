#include "replay/shading.h"

#include <string.h>

// On a boundary that suits any of the structures.
static uint64_t put(struct bytes *all, const void *data, size_t size)
{
    size_t start = all->size, room = (size + 8) / 8 * 8;
    uint8_t *place = memset(bytes_extend(all, room), 0, room);
    if (size)
        memcpy(place, data, size);
    return start;
}

void shading_add(struct answer *answer, struct shading_binding binding, const char *name,
                 const void *data, size_t size)
{
    struct bytes *all = &answer->parts[SHADING_PART_DATA];
    binding.name = put(all, name, name ? strlen(name) : 0);
    binding.data = put(all, data, size);
    binding.size = size;
    ANSWER_ADD(answer, SHADING_PART_BINDINGS, binding);
}

// They are in sixteenths of a pixel: x in the high digit, and y in the low.
void shading_place_samples(struct shading_raster *raster)
{
    static const uint8_t places[] = {
        0x88, 0xcc, 0x44, 0x62, 0xe6, 0x2a, 0xae, 0x95, 0x7b, 0xd9, 0x53,
        0x3d, 0x17, 0xbf, 0xf1, 0x99, 0x75, 0x5a, 0xc7, 0x36, 0xad, 0xdb,
        0xb3, 0x6e, 0x81, 0x42, 0x2c, 0x08, 0xf4, 0xef, 0x10,
    };
    for (uint32_t i = 0; i < raster->samples; i++) {
        uint32_t index = raster->samples - 1 + i;
        uint8_t place = places[raster->samples <= 16 && index < sizeof(places) ? index : 0];
        raster->sample_positions[i][0] = (float)(place >> 4) / 16;
        raster->sample_positions[i][1] = (float)(place & 15) / 16;
    }
}
