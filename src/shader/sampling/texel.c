#include "shader/sampling/texel.h"

#include <string.h>

#include "base/memory.h"
#include "base/srgb.h"

static uint32_t layer_count(const struct sampling_texture *texture, int32_t level)
{
    return texture->shape == SAMPLING_3D ? texel_shrink(texture->depth, level) : texture->layers;
}

struct image *texel_picture(struct sampling_texture *texture, struct sampling_slice slice,
                            struct error *error)
{
    uint64_t key = (uint64_t)slice.layer << 16 | slice.sample << 8 | slice.level;
    struct image *picture = map_get(&texture->pictures, key);
    if (!picture && (picture = texture->fetch(texture->context, slice, error)))
        map_set(&texture->pictures, key, picture);
    return picture;
}

union sampling_texel texel_decode(const struct sampling_texture *texture,
                                  const struct image *picture, size_t index)
{
    union sampling_texel texel;
    if (picture->storage == IMAGE_BYTES)
        for (size_t i = 0; i < 4; i++)
            texel.floats[i] = (float)((const uint8_t *)picture->pixels)[index * 4 + i] / 255;
    else
        texel = ((const union sampling_texel *)picture->pixels)[index];
    for (size_t i = 0; texture->is_srgb && i < 3; i++)
        texel.floats[i] = (float)srgb_to_linear(texel.floats[i]);
    return texel;
}

static uint32_t one(const struct sampling_texture *texture)
{
    return texel_is_integer(texture) ? 1 : (union sampling_texel){.floats = {1}}.words[0];
}

union sampling_texel texel_swizzle(const struct sampling_texture *texture,
                                   union sampling_texel texel)
{
    union sampling_texel seen;
    for (size_t i = 0; i < 4; i++) {
        enum sampling_swizzle from = texture->swizzle[i] ?: SAMPLING_RED + i;
        seen.words[i] = from <= SAMPLING_ALPHA ? texel.words[from - SAMPLING_RED]
                        : from == SAMPLING_ONE ? one(texture)
                                               : 0;
    }
    return seen;
}

// A NaN gives 0.
static float clamp_fraction(float value, float least)
{
    return isnan(value) ? 0 : fminf(fmaxf(value, least), 1);
}

union sampling_texel texel_clamp(const struct sampling_texture *texture, union sampling_texel texel)
{
    for (size_t i = 0; i < 4; i++) {
        unsigned bits = MINIMUM(texture->bits[i], 32);
        uint32_t most = (uint32_t)(((uint64_t)1 << bits) - 1);
        int32_t most_signed = (int32_t)(most >> 1);
        if (!bits)
            texel.words[i] = i == 3 ? one(texture) : 0;
        else if (texture->encoding == SAMPLING_UNSIGNED)
            texel.words[i] = MINIMUM(texel.words[i], most);
        else if (texture->encoding == SAMPLING_SIGNED)
            texel.integers[i] = MAXIMUM(MINIMUM(texel.integers[i], most_signed), -most_signed - 1);
        else if (texture->encoding != SAMPLING_FLOAT)
            texel.floats[i] =
                clamp_fraction(texel.floats[i], texture->encoding == SAMPLING_SNORM ? -1 : 0);
        else if (bits < 16 && texel.floats[i] < 0) // the packed floats have no sign
            texel.floats[i] = 0;
    }
    return texel;
}

// Halves and the packed floats have five bits of exponent. Only a half overflows to infinity.
static float round_float(float value, int bits)
{
    if (bits >= 32 || !isfinite(value) || value == 0)
        return value;
    int fraction = bits == 16 ? 10 : bits - 5, exponent = MAXIMUM(ilogbf(value), -14);
    float rounded = ldexpf(rintf(ldexpf(value, fraction - exponent)), exponent - fraction);
    float most = 65536 - ldexpf(1, 15 - fraction);
    return fabsf(rounded) <= most ? rounded : copysignf(bits == 16 ? INFINITY : most, value);
}

static float round_channel(const struct sampling_texture *texture, size_t channel, float value)
{
    int bits = texture->bits[channel];
    if (texture->encoding == SAMPLING_FLOAT)
        return round_float(value, bits);
    double steps = ldexp(1, bits - (texture->encoding == SAMPLING_SNORM)) - 1;
    double encoded = texture->is_srgb && channel < 3 ? srgb_from_linear(value) : value;
    return (float)(rint(encoded * steps) / steps);
}

enum sampling_status sampling_locate(struct sampling_texture *texture,
                                     struct sampling_address address, struct image **picture,
                                     size_t *index, struct error *error)
{
    if ((uint32_t)address.level >= MINIMUM(texture->levels, 32) ||
        (uint32_t)address.sample >= MINIMUM(texture->samples, 256) ||
        (uint32_t)address.x >= texel_shrink(texture->width, address.level) ||
        (uint32_t)address.y >= texel_shrink(texture->height, address.level) ||
        (uint32_t)address.layer >= layer_count(texture, address.level))
        return SAMPLING_OUTSIDE;
    struct sampling_slice slice = {address.level, address.layer, address.sample};
    if (!(*picture = texel_picture(texture, slice, error)))
        return SAMPLING_FAILED;
    *index = (size_t)address.y * (*picture)->width + address.x;
    return *index < (size_t)(*picture)->width * (*picture)->height ? SAMPLING_DONE
                                                                   : SAMPLING_OUTSIDE;
}

enum sampling_status sampling_read(struct sampling_texture *texture,
                                   struct sampling_address address, union sampling_texel *texel,
                                   struct error *error)
{
    struct image *picture;
    size_t index;
    enum sampling_status status = sampling_locate(texture, address, &picture, &index, error);
    *texel = status == SAMPLING_DONE ? texel_swizzle(texture, texel_decode(texture, picture, index))
                                     : (union sampling_texel){0};
    return status;
}

enum sampling_status sampling_write(struct sampling_texture *texture,
                                    struct sampling_address address,
                                    const union sampling_texel *texel, struct error *error)
{
    struct image *picture;
    size_t index;
    enum sampling_status status = sampling_locate(texture, address, &picture, &index, error);
    union sampling_texel kept = texel_clamp(texture, *texel);
    for (size_t i = 0; status == SAMPLING_DONE && i < 4; i++) {
        if (texture->bits[i] && !texel_is_integer(texture))
            kept.floats[i] = round_channel(texture, i, kept.floats[i]);
        if (picture->storage == IMAGE_BYTES)
            ((uint8_t *)picture->pixels)[index * 4 + i] =
                (uint8_t)lrintf(clamp_fraction(kept.floats[i], 0) * 255);
        else
            ((uint32_t *)picture->pixels)[index * 4 + i] = kept.words[i];
    }
    return status;
}

void sampling_query_size(const struct sampling_texture *texture, int32_t level, uint32_t size[4])
{
    memset(size, 0, 4 * sizeof(*size));
    if ((uint32_t)level >= texture->levels)
        return;
    *size++ = texel_shrink(texture->width, level);
    if (texture->shape != SAMPLING_1D && texture->shape != SAMPLING_BUFFER)
        *size++ = texel_shrink(texture->height, level);
    *size = layer_count(texture, level) / (texture->shape == SAMPLING_CUBE ? 6 : 1);
}

void sampling_texture_release(struct sampling_texture *texture)
{
    map_release(&texture->pictures);
}
