#include "replay/gl/texels/decode.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "gl/packing.h"
#include "gl/words.h"

uint32_t decode_aspects(const struct format *format)
{
    GLbitfield bits = format_buffer_bits(format);
    return (bits & GL_COLOR_BUFFER_BIT ? 1U << ASPECT_COLOR : 0) |
           (bits & GL_DEPTH_BUFFER_BIT ? 1U << ASPECT_DEPTH : 0) |
           (bits & GL_STENCIL_BUFFER_BIT ? 1U << ASPECT_STENCIL : 0);
}

const struct format *decode_carrier(const struct format *format)
{
    switch (format->class) {
    case CLASS_SRGB:
        return format_of(GL_SRGB8_ALPHA8);
    case CLASS_SIGNED:
        return format_of(GL_RGBA32I);
    case CLASS_UNSIGNED:
        return format_of(GL_RGBA32UI);
    case CLASS_DEPTH:
    case CLASS_DEPTH_STENCIL:
    case CLASS_STENCIL:
        // One that is saved as floats has the same steps as any other of 24 bits.
        return format_of(format->internal);
    default:
        // Of the packed types, those of one or two bytes have no component over eight bits.
        return format_of(format->type == GL_UNSIGNED_BYTE ||
                                 packing_pixel_size(0, format->type) - 1 < 2
                             ? GL_RGBA8
                             : GL_RGBA32F);
    }
}

static bool stays_bytes(const struct format *as)
{
    return as->type == GL_UNSIGNED_BYTE && as->class != CLASS_UNSIGNED &&
           as->class != CLASS_STENCIL;
}

size_t decode_pixel_size(const struct format *as)
{
    if (!(format_buffer_bits(as) & GL_COLOR_BUFFER_BIT))
        return MAXIMUM(packing_pixel_size(as->format, as->type), 4);
    return stays_bytes(as) ? 4 : 16;
}

static uint32_t load(const uint8_t *at, size_t size)
{
    uint32_t word = 0;
    memcpy(&word, at, size);
    return word;
}

static uint32_t bits_of(double number)
{
    return load((const uint8_t *)&(float){(float)number}, 4);
}

static double from_half(uint32_t half)
{
    int exponent = (int)(half >> 10 & 31);
    uint32_t mantissa = half & 0x3ff;
    double size = exponent == 31 ? (mantissa ? NAN : INFINITY)
                  : exponent     ? ldexp(mantissa | 0x400, exponent - 25)
                                 : ldexp(mantissa, -24);
    return half >> 15 ? -size : size;
}

static uint32_t component_word(const uint8_t *at, size_t size, const struct format *as)
{
    uint32_t word = load(at, size), unused = 32 - 8 * (uint32_t)size;
    if (as->class == CLASS_SIGNED)
        return (uint32_t)((int32_t)(word << unused) >> unused);
    if (as->class == CLASS_UNSIGNED || as->type == GL_FLOAT)
        return word;
    return bits_of(as->type == GL_HALF_FLOAT ? from_half(word)
                                             : (double)word / (UINT32_MAX >> unused));
}

static uint32_t depth_word(const uint8_t *texel, const struct format *as)
{
    if (as->internal == GL_DEPTH_COMPONENT24 || as->internal == GL_DEPTH24_STENCIL8)
        return bits_of((double)(load(texel, 4) >> 8) / 0xffffff);
    return as->class == CLASS_DEPTH_STENCIL
               ? load(texel, 4)
               : component_word(texel, packing_type_size(as->type), as);
}

// To a word for each pixel. It is in place, so texels that grow are taken from the end.
static void pick_aspect(struct image *image, const struct format *as, enum texels_aspect aspect)
{
    size_t size = packing_pixel_size(as->format, as->type);
    size_t count = (size_t)image->width * image->height;
    uint8_t *pixels = image->pixels;
    for (size_t i = 0; i < count; i++) {
        size_t index = size < 4 ? count - 1 - i : i;
        const uint8_t *texel = pixels + index * size;
        uint32_t word = aspect == ASPECT_DEPTH ? depth_word(texel, as) : texel[size == 8 ? 4 : 0];
        memcpy(pixels + index * sizeof(word), &word, sizeof(word));
    }
}

// In place, and so from the end.
static void widen(struct image *image, const struct format *as)
{
    size_t size = packing_pixel_size(as->format, as->type);
    unsigned components = packing_components(as->format);
    bool is_bytes = image->storage == IMAGE_BYTES;
    uint32_t one = is_bytes ? 255 : image_is_integer(image) ? 1 : bits_of(1);
    uint8_t *pixels = image->pixels;
    for (size_t index = (size_t)image->width * image->height; index--;) {
        const uint8_t *texel = pixels + index * size;
        uint32_t rgba[4] = {0, 0, 0, one};
        for (unsigned i = 0; i < components; i++)
            rgba[words_channel(as->format, i)] =
                is_bytes ? texel[i]
                         : component_word(texel + i * size / components, size / components, as);
        for (size_t i = 0; is_bytes && i < 4; i++)
            pixels[index * 4 + i] = (uint8_t)rgba[i];
        if (!is_bytes)
            memcpy(pixels + index * sizeof(rgba), rgba, sizeof(rgba));
    }
}

// Shows luminance as grey, and alpha alone as one channel.
static void arrange(struct image *image, GLenum format)
{
    size_t size = image->storage == IMAGE_BYTES ? 1 : 4;
    bool alpha = format == GL_ALPHA || format == GL_ALPHA_INTEGER;
    if (!alpha && format != GL_LUMINANCE_ALPHA && format != GL_LUMINANCE_ALPHA_INTEGER_EXT)
        return;
    image->channels = alpha ? 1 : 4;
    uint8_t *end = (uint8_t *)image->pixels + image_size(image);
    for (uint8_t *texel = image->pixels; texel < end; texel += 4 * size)
        for (size_t byte = 0; byte < size; byte++)
            if (alpha)
                texel[byte] = texel[3 * size + byte];
            else
                texel[size + byte] = texel[2 * size + byte] = texel[byte];
}

void decode_texels(struct image *image, const struct format *own, const struct format *as,
                   enum texels_aspect aspect)
{
    image->channels = aspect == ASPECT_COLOR ? packing_components(own->format) : 1;
    image->storage = aspect == ASPECT_STENCIL || as->class == CLASS_UNSIGNED ? IMAGE_UNSIGNED
                     : as->class == CLASS_SIGNED                             ? IMAGE_SIGNED
                     : stays_bytes(as)                                       ? IMAGE_BYTES
                                                                             : IMAGE_FLOATS;
    if (aspect != ASPECT_COLOR) {
        pick_aspect(image, as, aspect);
        return;
    }
    if (packing_components(as->format) < 4 ||
        packing_pixel_size(as->format, as->type) != decode_pixel_size(as))
        widen(image, as);
    arrange(image, own->format);
    image_pack(image);
}
