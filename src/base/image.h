// A picture in memory: RGBA, top row first, with no padding.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Part of the capture format.
enum image_storage {
    IMAGE_BYTES,  // 0 to 255, as the source holds them
    IMAGE_FLOATS, // any value; integer formats give their numbers
};

struct image {
    uint32_t width, height;
    enum image_storage storage;
    // 1 to 4: how many of R, G, B and A mean anything. The others read 0, 0, 0 and 1. Depth and
    // stencil have one, and a window has three, since its alpha is not shown.
    uint32_t channels;
    char format[48]; // the source's format, in its API's words
    void *pixels;    // from malloc
};

static inline size_t image_size(const struct image *image)
{
    return (size_t)image->width * image->height * (image->storage == IMAGE_BYTES ? 4 : 16);
}

// Turns it upside down, in place.
void image_flip(struct image *image);
