#include "base/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void image_texel(const struct image *image, uint32_t x, uint32_t y, double rgba[4])
{
    for (size_t i = 0; i < 4; i++)
        rgba[i] = image_value(image, ((size_t)y * image->width + x) * 4 + i);
}

void image_flip(struct image *image)
{
    size_t row_size = image->height ? image_size(image) / image->height : 0;
    char *spare = memory_allocate(row_size);
    for (size_t row = 0; row < image->height / 2; row++) {
        char *upper = (char *)image->pixels + row * row_size;
        char *lower = (char *)image->pixels + (image->height - 1 - row) * row_size;
        memcpy(spare, upper, row_size);
        memcpy(upper, lower, row_size);
        memcpy(lower, spare, row_size);
    }
    free(spare);
}

void image_pack(struct image *image)
{
    size_t size = image_packed_size(image);
    uint32_t *words = image->pixels;
    for (size_t i = 0; size != image_size(image) && i < size / 4; i++)
        words[i] = words[4 * i];
}

bool image_unpack(struct image *image)
{
    size_t size = image_packed_size(image);
    if (size == image_size(image))
        return true;
    uint32_t *words = memory_try_growing(image->pixels, image_size(image)), one = 1;
    if (!image_is_integer(image))
        memcpy(&one, &(float){1}, sizeof(one));
    for (size_t i = size / 4; words && i--;)
        memcpy(&words[4 * i], (uint32_t[]){words[i], 0, 0, one}, 4 * sizeof(*words));
    if (!words)
        free(image->pixels);
    image->pixels = words;
    return words;
}
