#include "hooks/vulkan/live/palette.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    LEVELS = 256,
    BITS_LIMIT = 16,
    HALF_SIGN = 1 << 15,
};

struct channel {
    unsigned offset, mask;
    uint16_t codes[LEVELS]; // what the format stores for each level
    uint8_t *levels;        // and the level for each code
};

struct palette {
    size_t size;
    uint64_t opaque;
    struct channel channels[3];
};

// The light that a level stands for, as the colour space has it. There is no libm here.
static double value_of(unsigned level, bool is_srgb, VkColorSpaceKHR space)
{
    double value = level / (LEVELS - 1.0);
    switch (space) {
    case VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT:
    case VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT:
    case VK_COLOR_SPACE_BT709_LINEAR_EXT:
    case VK_COLOR_SPACE_BT2020_LINEAR_EXT:
    case VK_COLOR_SPACE_ADOBERGB_LINEAR_EXT:
        // A cubic near to sRGB's curve.
        return is_srgb ? value : value * (0.0125 + value * (0.6822 + value * 0.3053));
    case VK_COLOR_SPACE_HDR10_ST2084_EXT:
        return value * 0.58; // white paper, in ITU-R BT.2408
    case VK_COLOR_SPACE_HDR10_HLG_EXT:
        return value * 0.75;
    default:
        return value;
    }
}

// Of a value from 0 to 1.
static unsigned half_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return value < 0x1p-14F ? (unsigned)(value * 0x1p24F) : ((bits + 0x1000) >> 13) - (112 << 10);
}

static unsigned code_of(const struct format_component *component, double value)
{
    if (component->numeric == FORMAT_SFLOAT)
        return half_of((float)value);
    if (component->numeric == FORMAT_UFLOAT)
        return half_of((float)value) >> (15 - component->bits);
    return ((unsigned)(2 * value * ((1U << component->bits) - 1)) + 1) / 2;
}

static void fill_channel(struct channel *channel, const struct format_component *component,
                         VkColorSpaceKHR space)
{
    channel->offset = component->offset;
    channel->mask = (1U << component->bits) - 1;
    for (unsigned level = 0; level < LEVELS; level++)
        channel->codes[level] =
            code_of(component, value_of(level, component->numeric == FORMAT_SRGB, space));
    // Negative floats stay black.
    channel->levels = memory_allocate(channel->mask + 1);
    unsigned end = component->numeric == FORMAT_SFLOAT ? HALF_SIGN : channel->mask + 1;
    for (unsigned code = 1, level = 0; code < end; code++) {
        while (level + 1 < LEVELS && channel->codes[level] + channel->codes[level + 1] <= 2 * code)
            level++;
        channel->levels[code] = level;
    }
}

static bool is_usable(const struct format_component *component)
{
    unsigned numeric = component->numeric;
    return component->bits <= BITS_LIMIT && (numeric == FORMAT_UNORM || numeric == FORMAT_SRGB ||
                                             numeric == FORMAT_SFLOAT || numeric == FORMAT_UFLOAT);
}

struct palette *palette_create(VkFormat format, VkColorSpaceKHR space)
{
    const struct format *found = format_find(format);
    const struct format_part *part = found ? format_part(found, VK_IMAGE_ASPECT_COLOR_BIT) : NULL;
    if (!part || found->block.width != 1 || part->block_size & (part->block_size - 1) ||
        format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32)
        return NULL;
    const struct format_component *components = part->components, *alpha = &components[3];
    if (!is_usable(&components[0]) || !is_usable(&components[1]) || !is_usable(&components[2]))
        return NULL;
    struct palette *palette = memory_allocate(sizeof(*palette));
    palette->size = part->block_size;
    palette->opaque = alpha->bits ? (uint64_t)code_of(alpha, 1) << alpha->offset : 0;
    for (size_t i = 0; i < ARRAY_COUNT(palette->channels); i++)
        fill_channel(&palette->channels[i], &components[i], space);
    return palette;
}

void palette_destroy(struct palette *palette)
{
    for (size_t i = 0; palette && i < ARRAY_COUNT(palette->channels); i++)
        free(palette->channels[i].levels);
    free(palette);
}

size_t palette_texel_size(const struct palette *palette)
{
    return palette->size;
}

void palette_encode(const struct palette *palette, const uint8_t *pixels, size_t count,
                    size_t repeats, uint8_t *texels)
{
    for (; count--; pixels += 4) {
        uint64_t texel = palette->opaque;
        for (size_t i = 0; i < ARRAY_COUNT(palette->channels); i++)
            texel |= (uint64_t)palette->channels[i].codes[pixels[i]] << palette->channels[i].offset;
        for (size_t i = 0; i < repeats; i++, texels += palette->size)
            memcpy(texels, &texel, palette->size);
    }
}

// Inlined for each size, which then needs no call to load a texel.
__attribute__((always_inline)) static inline void decode(const struct channel *restrict channels,
                                                         const uint8_t *texels, size_t count,
                                                         size_t step, uint8_t *restrict pixels,
                                                         size_t size)
{
    for (; count--; texels += step * size, pixels += 4) {
        uint64_t texel = 0;
        memcpy(&texel, texels, size);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            pixels[i] = channels[i].levels[texel >> channels[i].offset & channels[i].mask];
        pixels[3] = UINT8_MAX;
    }
}

void palette_decode(const struct palette *palette, const uint8_t *texels, size_t count, size_t step,
                    uint8_t *pixels)
{
    if (palette->size == 4)
        decode(palette->channels, texels, count, step, pixels, 4);
    else if (palette->size == 8)
        decode(palette->channels, texels, count, step, pixels, 8);
    else
        decode(palette->channels, texels, count, step, pixels, palette->size);
}
