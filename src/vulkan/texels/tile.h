// A multisampled image of our own, through which shaders reach a rectangle of one that need not
// have been made for them. In the staging, a rectangle is a picture for each sample, with a word
// for each channel of each texel.
#pragma once

#include "vulkan/texels/pipelines.h"
#include "vulkan/texels/scratch.h"
#include "vulkan/texels/subresource.h"

struct tile {
    // The caller sets these, and zeroes the rest.
    struct batch *batch;
    struct pipelines *pipelines;
    struct subresource *subresource;
    const struct format *format; // of the same size as the subresource's
    uint32_t channels;
    VkExtent2D extent;

    struct scratch texels;
    struct scratch numbers; // only for reading 24-bit depth
    struct pipeline fetching, fetching_numbers, drawing;
    VkFramebuffer framebuffer;
};

// Release it whether or not these work.
VkResult tile_init_reading(struct tile *tile);
VkResult tile_init_writing(struct tile *tile);
void tile_release(struct tile *tile);

// Gives the words of a rectangle, which last until the batch is used again. They are integers,
// except that depth of 16 or 32 bits comes as floats.
VkResult tile_read(struct tile *tile, VkRect2D rectangle, uint32_t **words);

// Gives the place for the words of a rectangle. They are integers, except that depth is floats.
VkResult tile_reserve(struct tile *tile, VkRect2D rectangle, uint32_t **words);
// Writes the words that were just reserved, and flushes.
VkResult tile_write(struct tile *tile, VkRect2D rectangle, const uint32_t *words);
