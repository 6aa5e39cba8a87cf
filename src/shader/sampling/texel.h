// One texel, between a picture and a shader.
#pragma once

#include "shader/sampling/sampling.h"

static inline uint32_t texel_shrink(uint32_t size, uint32_t level)
{
    return level < 32 && size >> level ? size >> level : 1;
}

static inline bool texel_is_integer(const struct sampling_texture *texture)
{
    return texture->encoding == SAMPLING_SIGNED || texture->encoding == SAMPLING_UNSIGNED;
}

// The slice must exist. NULL with an error.
struct image *texel_picture(struct sampling_texture *texture, struct sampling_slice slice,
                            struct error *error);
// Linear, and not yet swizzled.
union sampling_texel texel_decode(const struct sampling_texture *texture,
                                  const struct image *picture, size_t index);
union sampling_texel texel_swizzle(const struct sampling_texture *texture,
                                   union sampling_texel texel);
// Brings a colour into the format's range and channels, as a border colour is.
union sampling_texel texel_clamp(const struct sampling_texture *texture,
                                 union sampling_texel texel);
