// Has the driver decompress blocks, so that the values are those that its shaders see.
#pragma once

#include "replay/d3d/state.h"
#include "replay/d3d/texels/decode.h"

// As `decode_region`, but it sets the error. sRGB stays encoded.
bool blocks_decode(struct replay *replay, const struct texel_rows *rows, struct region region,
                   struct image *image);
