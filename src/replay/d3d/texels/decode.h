// Turns the bytes of texels into a picture.
#pragma once

#include "base/image.h"
#include "d3d/dxgi_format.h"
#include "replay/texels.h"

// Rows of blocks, of a format that is neither typeless nor compressed.
struct texel_rows {
    const struct dxgi_format *format; // for depth and stencil, that of a depth-stencil view
    enum texels_aspect aspect;
    const uint8_t *data;
    size_t pitch;
    size_t sample_pitch;
    uint32_t samples; // whose colours are averaged; of any other values the first is taken
};

// The format's name is left to the caller. False if there is no memory.
bool decode_region(const struct texel_rows *rows, struct region region, struct image *image);
