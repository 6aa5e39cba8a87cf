// Compressed formats.
#pragma once

#include "gl/picture.h"

struct block {
    int width, height, bytes;
    GLenum decoded; // an uncompressed RGBA format that holds its values
};

// Zeroed for a format that we do not know.
struct block block_of(GLenum internal);
// The bytes of a compressed picture, or 0 if we cannot tell.
size_t block_picture_size(const struct picture *picture);
