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
