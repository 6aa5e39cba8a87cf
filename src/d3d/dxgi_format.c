#include "d3d/dxgi_format.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

// clang-format off
// A shape is a block's bytes, width and height, how many channels it has, and where they lie.
#define SHAPE(size, width, height, count, ...) \
    .block_size = (size), .block_width = (width), .block_height = (height), \
    .channel_count = (count), .channels = {__VA_ARGS__}
#define R(n) SHAPE((n) / 8, 1, 1, 1, {0, n})
#define RG(n) SHAPE((n) / 4, 1, 1, 2, {0, n}, {n, n})
#define TRIPLE(n) SHAPE(3 * (n) / 8, 1, 1, 3, {0, n}, {n, n}, {2 * (n), n})
#define RGBA(n) SHAPE((n) / 2, 1, 1, 4, {0, n}, {n, n}, {2 * (n), n}, {3 * (n), n})
#define RGB10A2 SHAPE(4, 1, 1, 4, {0, 10}, {10, 10}, {20, 10}, {30, 2})
#define BGRA SHAPE(4, 1, 1, 4, {16, 8}, {8, 8}, {0, 8}, {24, 8})
#define BGRX SHAPE(4, 1, 1, 3, {16, 8}, {8, 8}, {0, 8})
#define BLOCK(size, count) SHAPE(size, 4, 4, count, {0})

#define ROW(member, family_, number_, ...) \
    [DXGI_FORMAT_##member] = {"DXGI_FORMAT_" #member, DXGI_FORMAT_##member, DXGI_FORMAT_##family_, \
                              .number = DXGI_NUMBER_##number_, __VA_ARGS__}
#define ALONE(member, number, ...) ROW(member, member, number, __VA_ARGS__)
#define ONE(base, number, ...) ROW(base##_##number, base##_TYPELESS, number, __VA_ARGS__)
#define INTEGERS(base, ...) \
    ONE(base, TYPELESS, __VA_ARGS__), ONE(base, UINT, __VA_ARGS__), ONE(base, SINT, __VA_ARGS__)
#define WIDE(base, ...) INTEGERS(base, __VA_ARGS__), ONE(base, FLOAT, __VA_ARGS__)
#define NARROW(base, ...) \
    INTEGERS(base, __VA_ARGS__), ONE(base, UNORM, __VA_ARGS__), ONE(base, SNORM, __VA_ARGS__)
#define HALF(base, ...) NARROW(base, __VA_ARGS__), ONE(base, FLOAT, __VA_ARGS__)
#define COLOUR(base, ...) \
    ONE(base, TYPELESS, __VA_ARGS__), ONE(base, UNORM, __VA_ARGS__), \
    ROW(base##_UNORM_SRGB, base##_TYPELESS, SRGB, __VA_ARGS__)
#define SIGNED(base, ...) \
    ONE(base, TYPELESS, __VA_ARGS__), ONE(base, UNORM, __VA_ARGS__), ONE(base, SNORM, __VA_ARGS__)

static const struct dxgi_format formats[] = {
    WIDE(R32G32B32A32, RGBA(32)),
    WIDE(R32G32B32, TRIPLE(32)),
    WIDE(R32G32, RG(32)),
    WIDE(R32, R(32)),
    HALF(R16G16B16A16, RGBA(16)),
    HALF(R16G16, RG(16)),
    HALF(R16, R(16)),
    NARROW(R8G8B8A8, RGBA(8)),
    ROW(R8G8B8A8_UNORM_SRGB, R8G8B8A8_TYPELESS, SRGB, RGBA(8)),
    NARROW(R8G8, RG(8)),
    NARROW(R8, R(8)),
    COLOUR(B8G8R8A8, BGRA),
    COLOUR(B8G8R8X8, BGRX),
    ONE(R10G10B10A2, TYPELESS, RGB10A2),
    ONE(R10G10B10A2, UNORM, RGB10A2),
    ONE(R10G10B10A2, UINT, RGB10A2),
    ALONE(R10G10B10_XR_BIAS_A2_UNORM, UNORM, RGB10A2),
    ALONE(R11G11B10_FLOAT, FLOAT, SHAPE(4, 1, 1, 3, {0, 11}, {11, 11}, {22, 10})),
    ALONE(R9G9B9E5_SHAREDEXP, FLOAT, SHAPE(4, 1, 1, 3, {0})),
    ALONE(B5G6R5_UNORM, UNORM, SHAPE(2, 1, 1, 3, {11, 5}, {5, 6}, {0, 5})),
    ALONE(B5G5R5A1_UNORM, UNORM, SHAPE(2, 1, 1, 4, {10, 5}, {5, 5}, {0, 5}, {15, 1})),
    ALONE(B4G4R4A4_UNORM, UNORM, SHAPE(2, 1, 1, 4, {8, 4}, {4, 4}, {0, 4}, {12, 4})),
    ALONE(A8_UNORM, UNORM, SHAPE(1, 1, 1, 4, [3] = {0, 8})),
    ALONE(R1_UNORM, UNORM, SHAPE(1, 8, 1, 1, {0})),
    ALONE(R8G8_B8G8_UNORM, UNORM, SHAPE(4, 2, 1, 3, {0})),
    ALONE(G8R8_G8B8_UNORM, UNORM, SHAPE(4, 2, 1, 3, {0})),

    ROW(D16_UNORM, R16_TYPELESS, UNORM, R(16), .is_depth = true),
    ROW(D32_FLOAT, R32_TYPELESS, FLOAT, R(32), .is_depth = true),
    ALONE(R24G8_TYPELESS, TYPELESS, SHAPE(4, 1, 1, 2, {0, 24}, {24, 8})),
    ROW(D24_UNORM_S8_UINT, R24G8_TYPELESS, UNORM, SHAPE(4, 1, 1, 2, {0, 24}, {24, 8}),
        .is_depth = true),
    ROW(R24_UNORM_X8_TYPELESS, R24G8_TYPELESS, UNORM, SHAPE(4, 1, 1, 1, {0, 24})),
    ROW(X24_TYPELESS_G8_UINT, R24G8_TYPELESS, UINT, SHAPE(4, 1, 1, 2, [1] = {24, 8})),
    ALONE(R32G8X24_TYPELESS, TYPELESS, SHAPE(8, 1, 1, 2, {0, 32}, {32, 8})),
    ROW(D32_FLOAT_S8X24_UINT, R32G8X24_TYPELESS, FLOAT, SHAPE(8, 1, 1, 2, {0, 32}, {32, 8}),
        .is_depth = true),
    ROW(R32_FLOAT_X8X24_TYPELESS, R32G8X24_TYPELESS, FLOAT, SHAPE(8, 1, 1, 1, {0, 32})),
    ROW(X32_TYPELESS_G8X24_UINT, R32G8X24_TYPELESS, UINT, SHAPE(8, 1, 1, 2, [1] = {32, 8})),

    COLOUR(BC1, BLOCK(8, 4)),
    COLOUR(BC2, BLOCK(16, 4)),
    COLOUR(BC3, BLOCK(16, 4)),
    SIGNED(BC4, BLOCK(8, 1)),
    SIGNED(BC5, BLOCK(16, 2)),
    ONE(BC6H, TYPELESS, BLOCK(16, 3)),
    ROW(BC6H_UF16, BC6H_TYPELESS, FLOAT, BLOCK(16, 3)),
    ROW(BC6H_SF16, BC6H_TYPELESS, FLOAT, BLOCK(16, 3)),
    COLOUR(BC7, BLOCK(16, 4)),
};
// clang-format on

const struct dxgi_format *dxgi_format_get(DXGI_FORMAT format)
{
    return (uint32_t)format < ARRAY_COUNT(formats) && formats[format].name ? &formats[format]
                                                                           : NULL;
}

DXGI_FORMAT dxgi_format_relative(DXGI_FORMAT format, enum dxgi_number number)
{
    const struct dxgi_format *given = dxgi_format_get(format);
    ARRAY_EACH(other, formats) {
        if (given && other->name && other->family == given->family && other->number == number &&
            !other->is_depth)
            return other->format;
    }
    return DXGI_FORMAT_UNKNOWN;
}

DXGI_FORMAT dxgi_format_typed(DXGI_FORMAT format)
{
    const struct dxgi_format *given = dxgi_format_get(format);
    if (!given || given->number != DXGI_NUMBER_TYPELESS)
        return format;
    // Several channels of 16 bits are nearly always halves, and one alone is nearly always depth.
    bool prefers_floats = given->channel_count > 1;
    DXGI_FORMAT floats = dxgi_format_relative(format, DXGI_NUMBER_FLOAT);
    DXGI_FORMAT fractions = dxgi_format_relative(format, DXGI_NUMBER_UNORM);
    return floats && (prefers_floats || !fractions) ? floats : fractions;
}

struct dxgi_depth_views dxgi_format_depth_views(DXGI_FORMAT format)
{
    static const struct dxgi_depth_views families[] = {
        {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_UNORM, DXGI_FORMAT_UNKNOWN},
        {DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_UNKNOWN},
        {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24_UNORM_X8_TYPELESS,
         DXGI_FORMAT_X24_TYPELESS_G8_UINT},
        {DXGI_FORMAT_D32_FLOAT_S8X24_UINT, DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS,
         DXGI_FORMAT_X32_TYPELESS_G8X24_UINT},
    };
    const struct dxgi_format *given = dxgi_format_get(format);
    ARRAY_EACH(views, families) {
        if (given && formats[views->target].family == given->family)
            return *views;
    }
    return (struct dxgi_depth_views){0};
}

uint32_t dxgi_channel_bits(struct dxgi_channel channel, const void *texel)
{
    uint64_t word = 0;
    unsigned shift = channel.offset % 8;
    memcpy(&word, (const uint8_t *)texel + channel.offset / 8, (shift + channel.bits + 7) / 8);
    return (uint32_t)(word >> shift & ((UINT64_C(1) << channel.bits) - 1));
}

// Floats of 10, 11 and 16 bits all have five for the exponent.
static double small_float(uint32_t bits, unsigned count)
{
    int places = count == 16 ? 10 : (int)count - 5, exponent = (int)(bits >> places & 31);
    uint32_t fraction = bits & ((1U << places) - 1);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(fraction + (1U << places), exponent - 15 - places)
                                 : ldexp(fraction, -14 - places);
    return bits >> 15 ? -size : size;
}

double dxgi_channel_value(struct dxgi_channel channel, enum dxgi_number number, const void *texel)
{
    if (!channel.bits)
        return 0;
    uint32_t bits = dxgi_channel_bits(channel, texel), sign = 1U << (channel.bits - 1);
    double with_sign = (double)(bits ^ sign) - sign;
    float single;
    switch (number) {
    case DXGI_NUMBER_UNORM:
    case DXGI_NUMBER_SRGB:
        return bits / (2.0 * sign - 1);
    case DXGI_NUMBER_SNORM:
        return fmax(with_sign / (sign - 1), -1);
    case DXGI_NUMBER_SINT:
        return with_sign;
    case DXGI_NUMBER_FLOAT:
        memcpy(&single, &bits, sizeof(single));
        return channel.bits == 32 ? single : small_float(bits, channel.bits);
    default:
        return bits;
    }
}
