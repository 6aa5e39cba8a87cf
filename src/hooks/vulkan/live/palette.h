// Between a swapchain's texels and opaque sRGB bytes. Any thread may call these.
#pragma once

#include <stddef.h>

#include "vulkan/texels/format.h"

struct palette;

// NULL unless it has red, green and blue, as unsigned fractions or floats of up to 16 bits.
struct palette *palette_create(VkFormat format, VkColorSpaceKHR space);
// Accepts NULL.
void palette_destroy(struct palette *palette);

size_t palette_texel_size(const struct palette *palette);
// Makes `repeats` texels of each of `count` RGBA pixels.
void palette_encode(const struct palette *palette, const uint8_t *pixels, size_t count,
                    size_t repeats, uint8_t *texels);
// Makes `count` RGBA pixels, each of the texel that is `step` after the last.
void palette_decode(const struct palette *palette, const uint8_t *texels, size_t count, size_t step,
                    uint8_t *pixels);
