// What each DXGI format's texels are made of. The formats for video are left out.
#pragma once

#include <dxgiformat.h>
#include <stdbool.h>
#include <stdint.h>

enum dxgi_number {
    DXGI_NUMBER_TYPELESS,
    DXGI_NUMBER_UNORM,
    DXGI_NUMBER_SRGB, // alpha is UNORM
    DXGI_NUMBER_SNORM,
    DXGI_NUMBER_UINT,
    DXGI_NUMBER_SINT,
    DXGI_NUMBER_FLOAT, // with no sign if it has 10 or 11 bits
};

// Counted from the lowest bit of a texel's first byte. A channel that is absent has no bits.
struct dxgi_channel {
    uint8_t offset, bits;
};

struct dxgi_format {
    const char *name; // with its prefix
    DXGI_FORMAT format;
    DXGI_FORMAT family; // the typeless format that it can be a view of, or else itself
    uint8_t block_size; // in bytes
    uint8_t block_width, block_height;
    uint8_t number;        // enum dxgi_number; with depth and stencil, that of depth
    uint8_t channel_count; // up to the last that it has
    // Red, green, blue and alpha, or depth and stencil. All are absent where a texel is not a row
    // of plain numbers: in blocks, or with a shared exponent.
    struct dxgi_channel channels[4];
    bool is_depth; // a format for depth-stencil views
};

// The formats through which a family that can hold depth is seen. Stencil's may be UNKNOWN.
struct dxgi_depth_views {
    DXGI_FORMAT target, depth, stencil;
};

// NULL for DXGI_FORMAT_UNKNOWN, a format for video, or a number that is no format.
const struct dxgi_format *dxgi_format_get(DXGI_FORMAT format);
// The format itself, or for a typeless one the likeliest that a shader can read it through.
DXGI_FORMAT dxgi_format_typed(DXGI_FORMAT format);
// The member of a format's family that has this kind of number, or UNKNOWN. Never one for depth.
DXGI_FORMAT dxgi_format_relative(DXGI_FORMAT format, enum dxgi_number number);
// All UNKNOWN if the format's family cannot hold depth.
struct dxgi_depth_views dxgi_format_depth_views(DXGI_FORMAT format);

static inline bool dxgi_format_is_compressed(const struct dxgi_format *format)
{
    return format->block_height > 1;
}

static inline bool dxgi_format_is_integer(const struct dxgi_format *format)
{
    return format->number == DXGI_NUMBER_UINT || format->number == DXGI_NUMBER_SINT;
}

// A channel's bits, as they lie in a texel.
uint32_t dxgi_channel_bits(struct dxgi_channel channel, const void *texel);
// What they stand for. SRGB stays encoded, as UNORM, and TYPELESS is UINT.
double dxgi_channel_value(struct dxgi_channel channel, enum dxgi_number number, const void *texel);
