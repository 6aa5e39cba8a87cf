#include "analysis/shading/recast.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "calls/call.h"

static int fraction_bits(unsigned bits)
{
    return bits == 16 ? 10 : (int)bits - 5;
}

double recast_small_float(uint32_t word, unsigned bits)
{
    int fraction = fraction_bits(bits), exponent = (int)(word >> fraction & 31);
    uint32_t low = word & ((1U << fraction) - 1);
    double size = exponent == 31 ? (low ? NAN : INFINITY)
                                 : ldexp(low | (exponent ? 1U << fraction : 0),
                                         MAXIMUM(exponent, 1) - 15 - fraction);
    return word >> (fraction + 5) & 1 ? -size : size;
}

// The value came from such a float, so nothing rounds.
static uint32_t small_float_bits(double value, unsigned bits)
{
    int fraction = fraction_bits(bits);
    uint32_t sign = signbit(value) && bits == 16 ? 0x8000 : 0;
    if (!isfinite(value))
        return sign | 31U << fraction | (isnan(value) ? 1U << (fraction - 1) : 0);
    int exponent = value == 0 ? -14 : MINIMUM(MAXIMUM(ilogb(value), -14), 15);
    return sign | (((uint32_t)(exponent + 14) << fraction) +
                   (uint32_t)fmin(ldexp(fabs(value), fraction - exponent), 0xffff));
}

static uint32_t encode(uint32_t encoding, unsigned bits, double value)
{
    double most = ldexp(1, (int)bits - (encoding == SAMPLING_SNORM)) - 1;
    if (encoding == SAMPLING_FLOAT)
        return bits == 32 ? (uint32_t)(union value){.f = (float)value}.u
                          : small_float_bits(value, bits);
    double number = encoding >= SAMPLING_SIGNED ? value : fmin(fmax(value, -1), 1) * most;
    return (uint32_t)llround(number);
}

static uint32_t decode(uint32_t encoding, unsigned bits, uint32_t word)
{
    int32_t with_sign = (int32_t)(word << (32 - bits)) >> (32 - bits);
    if (encoding >= SAMPLING_SIGNED || (encoding == SAMPLING_FLOAT && bits == 32))
        return encoding == SAMPLING_SIGNED ? (uint32_t)with_sign : word;
    double value = encoding == SAMPLING_FLOAT ? recast_small_float(word, bits)
                   : encoding == SAMPLING_UNORM
                       ? word / (ldexp(1, (int)bits) - 1)
                       : fmax(with_sign / (ldexp(1, (int)bits - 1) - 1), -1);
    return (uint32_t)(union value){.f = (float)value}.u;
}

// 0 for a format that an image unit cannot have.
static unsigned texel_bits(struct shading_format format)
{
    unsigned total = 0;
    ARRAY_EACH(bits, format.bits) {
        bool is_small_float = *bits == 10 || *bits == 11 || *bits == 16;
        if (*bits > 32 || (*bits == 1 && format.encoding == SAMPLING_SNORM) ||
            (format.encoding == SAMPLING_FLOAT && *bits % 32 && !is_small_float))
            return 0;
        total += *bits;
    }
    return total;
}

bool recast_picture(struct image *picture, struct shading_format from, struct shading_format to,
                    struct error *error)
{
    bool is_narrow = picture->storage == IMAGE_BYTES && from.encoding == SAMPLING_UNORM &&
                     from.bits[0] && from.bits[0] < 8 && from.bits[1];
    if (!memcmp(&from, &to, sizeof(from)) && !is_narrow)
        return true;
    if (!texel_bits(from) || texel_bits(from) != texel_bits(to))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "An image of %s is bound with a format whose texels have another size.",
                    picture->format);
    size_t count = (size_t)picture->width * picture->height;
    uint32_t *words = memory_try_large(count * 4 * sizeof(*words));
    if (!words)
        return FAIL(error, ERROR_LIMIT, "There is not enough memory for an image.");
    uint32_t one = to.encoding >= SAMPLING_SIGNED ? 1 : encode(SAMPLING_FLOAT, 32, 1);
    for (size_t texel = 0; texel < count; texel++) {
        unsigned __int128 packed = 0;
        for (size_t i = 4; i--;)
            if (from.bits[i])
                packed = packed << from.bits[i] |
                         (encode(from.encoding, from.bits[i], image_value(picture, 4 * texel + i)) &
                          UINT32_MAX >> (32 - from.bits[i]));
        for (size_t i = 0; i < 4; packed >>= to.bits[i++])
            words[4 * texel + i] = to.bits[i]
                                       ? decode(to.encoding, to.bits[i],
                                                (uint32_t)packed & UINT32_MAX >> (32 - to.bits[i]))
                                   : i == 3 ? one
                                            : 0;
    }
    free(picture->pixels);
    picture->pixels = words;
    picture->channels = 4;
    picture->storage = to.encoding == SAMPLING_SIGNED     ? IMAGE_SIGNED
                       : to.encoding == SAMPLING_UNSIGNED ? IMAGE_UNSIGNED
                                                          : IMAGE_FLOATS;
    return true;
}
