// Turns texels, as GL hands them over, into an image.
#pragma once

#include "gl/format.h"
#include "replay/texels.h"

// A bit for each `enum texels_aspect` that it has.
uint32_t decode_aspects(const struct format *format);
// What to read a picture of this format as, so that nothing is lost.
const struct format *decode_carrier(const struct format *format);
// The room that each pixel needs.
size_t decode_pixel_size(const struct format *as);
// The image has its size, and in `pixels` tight texels of `as` at the start of room for that many
// bytes each. They are depth or stencil, or have a plain number for each component. The result
// is packed.
void decode_texels(struct image *image, const struct format *own, const struct format *as,
                   enum texels_aspect aspect);
