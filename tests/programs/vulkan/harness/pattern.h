#pragma once

/* Contents that depend on a seed alone, and differ from one seed to the next. */

#include "buffer.h"
#include "image.h"
#include "pipeline.h"

/* What shaders/palette.frag shows, one colour to a quarter. */
struct palette {
    struct color colors[4];
};

struct color pattern_color(int seed);
struct palette pattern_palette(int seed);
void pattern_bytes(void *bytes, size_t size, int seed);

/* On the device. */
struct buffer pattern_palette_buffer(VkBufferUsageFlags usage, int seed);

/* Four triangles of `struct vertex` that form a pinwheel, each of its own colour. */
#define PINWHEEL_VERTICES 12
struct buffer pattern_pinwheel_buffer(int seed);

/* 4×4 texels to sample. */
struct image pattern_texture(int seed);
