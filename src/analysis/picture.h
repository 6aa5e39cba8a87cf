// An image as a file's bytes. One channel shows as grey, and with fewer than four it is opaque.
// `out` starts empty.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/image.h"

// RGBA8. Floats are clamped to 0..1 with no change of gamma, and NaN is 0.
bool picture_encode_png(const struct image *image, struct bytes *out, struct error *error);
// RGBA in 32-bit floats.
bool picture_encode_exr(const struct image *image, struct bytes *out, struct error *error);
