#include "gl/words.h"

#include <string.h>

#include "base/memory.h"
#include "gl/packing.h"

static const struct layout {
    GLenum type;
    uint8_t bits[4], shift[4];
} layouts[] = {
    {GL_UNSIGNED_SHORT_5_6_5, {5, 6, 5}, {11, 5, 0}},
    {GL_UNSIGNED_SHORT_4_4_4_4, {4, 4, 4, 4}, {12, 8, 4, 0}},
    {GL_UNSIGNED_SHORT_5_5_5_1, {5, 5, 5, 1}, {11, 6, 1, 0}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, {10, 10, 10, 2}, {0, 10, 20, 30}},
    {GL_UNSIGNED_INT_10F_11F_11F_REV, {11, 11, 10}, {0, 11, 22}},
    {GL_UNSIGNED_INT_24_8, {24, 8}, {8, 0}},
    {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, {32, 8}, {0, 32}},
};

unsigned words_channel(GLenum format, unsigned index)
{
    if (format == GL_ALPHA || (format == GL_LUMINANCE_ALPHA && index == 1))
        return 3;
    return format == GL_BGRA && index != 3 ? 2 - index : index;
}

static float as_float(uint32_t word)
{
    return (union value){.u = word}.f;
}

// The magnitude of a float that came from a format with five bits of exponent, so nothing rounds.
static uint32_t small_float(uint32_t word, unsigned mantissa_bits)
{
    int exponent = (int)(word >> 23 & 0xff) - 127 + 15;
    uint32_t mantissa = word & 0x7fffff;
    if (exponent <= 0)
        return exponent < -10 ? 0
                              : (mantissa | 0x800000) >> (24 - mantissa_bits - (unsigned)exponent);
    return (uint32_t)MINIMUM(exponent, 31) << mantissa_bits | mantissa >> (23 - mantissa_bits);
}

static double srgb_to_linear(double encoded)
{
    if (encoded <= 0.04045)
        return encoded / 12.92;
    // x to the 2.4 is x squared times the fifth root of x squared. The hooks have no libm.
    double square = (encoded + 0.055) / 1.055 * ((encoded + 0.055) / 1.055), root = 1;
    for (int i = 0; i < 16; i++)
        root = (4 * root + square / (root * root * root * root)) / 5;
    return square * root;
}

static uint32_t srgb_byte(float linear, const float thresholds[256])
{
    uint32_t byte = 0;
    for (uint32_t step = 128; step; step /= 2)
        byte += linear >= thresholds[byte + step] ? step : 0;
    return byte;
}

static uint32_t normalized(uint32_t word, unsigned bits, bool is_signed)
{
    double value = as_float(word), lowest = is_signed ? -1 : 0;
    value = value >= 1 ? 1 : value > lowest ? value : lowest;
    double scaled = value * (double)(((uint64_t)1 << (bits - is_signed)) - 1);
    return (uint32_t)(int64_t)(scaled + (scaled < 0 ? -0.5 : 0.5));
}

static uint32_t convert(uint32_t word, const struct format *format, unsigned channel, unsigned bits)
{
    GLenum type = format->type;
    bool stencil =
        format->class == CLASS_STENCIL || (format->class == CLASS_DEPTH_STENCIL && channel == 1);
    if (stencil || format->class == CLASS_SIGNED || format->class == CLASS_UNSIGNED ||
        type == GL_FLOAT || type == GL_FLOAT_32_UNSIGNED_INT_24_8_REV)
        return word;
    if (type == GL_HALF_FLOAT)
        return (word >> 31) << 15 | small_float(word, 10);
    if (type == GL_UNSIGNED_INT_10F_11F_11F_REV)
        return small_float(word, bits - 5);

    return normalized(word, bits, type == GL_BYTE || type == GL_SHORT);
}

void words_pack(const uint32_t *words, size_t count, const struct format *format, void *out)
{
    const struct layout *layout = NULL;
    ARRAY_EACH(each, layouts)
        layout = each->type == format->type ? each : layout;
    float thresholds[256] = {0};
    bool encode = format->class == CLASS_SRGB && format->type == GL_UNSIGNED_BYTE;
    for (int i = 1; encode && i < 256; i++)
        thresholds[i] = (float)srgb_to_linear((i - 0.5) / 255);

    size_t components = packing_components(format->format);
    size_t size = packing_pixel_size(format->format, format->type);
    size_t component_size = packing_type_size(format->type);
    for (uint8_t *texel = out; count--; texel += size, words += 4) {
        uint64_t packed = 0;
        for (size_t i = 0; i < components; i++) {
            unsigned channel = words_channel(format->format, (unsigned)i);
            unsigned bits = layout ? layout->bits[i] : (unsigned)component_size * 8;
            uint32_t value = encode && channel < 3 ? srgb_byte(as_float(words[channel]), thresholds)
                                                   : convert(words[channel], format, channel, bits);
            if (layout)
                packed |= (uint64_t)value << layout->shift[i];
            else
                memcpy(texel + i * component_size, &value, component_size);
        }
        if (layout)
            memcpy(texel, &packed, size);
    }
}
