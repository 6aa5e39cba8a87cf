// sRGB bytes to and from linear light, rounded as the driver does it. For use in the helper.
#pragma once

#include "base/map.h"
#include "gl/picture.h"

struct srgb {
    float linear[256];
    struct map encoded; // by a float's bits
    GLuint texture, framebuffer;
};

void srgb_begin(struct srgb *srgb, const struct features *features);
// `linear` is from 0 to 1.
uint8_t srgb_encode(struct srgb *srgb, float linear);
void srgb_end(struct srgb *srgb);
