// Gives a picture's bits the meaning of another format, as an image unit of GL's may.
#pragma once

#include "replay/shading.h"

// If the formats are the same, it only makes exact the channels of under 8 bits, which a picture
// holds as bytes. The picture may get new pixels.
bool recast_picture(struct image *picture, struct shading_format from, struct shading_format to,
                    struct error *error);
// A float with five bits of exponent and so many bits in all: 16, which has a sign, 11 or 10.
double recast_small_float(uint32_t word, unsigned bits);
