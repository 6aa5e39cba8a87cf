// Packs what a shader fetched into the pixel format and type that an upload takes.
#pragma once

#include "gl/format.h"

// `words` holds four for each texel: floats' bits, or integers for an integer class. With depth and
// stencil, the depth is the first and the stencil the second.
void words_pack(const uint32_t *words, size_t count, const struct format *format, void *out);

// Which of R, G, B and A is a pixel format's component number `index`.
unsigned words_channel(GLenum format, unsigned index);
