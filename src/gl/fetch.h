// Copies texels by drawing, for the images that no GL call can read or write: single samples, and
// on ES the formats that cannot be attached. For a context of our own, whose state it changes.
#pragma once

#include "base/map.h"
#include "gl/picture.h"

// A zeroed one is ready to use, with one context.
struct fetch {
    struct map programs;
    GLuint vertex_array, sampler;
};

enum fetch_output {
    FETCH_COLOR,
    FETCH_DEPTH,
    FETCH_STENCIL,
    // To a GL_RGBA32UI target: the bits of each component as a float or as an integer.
    FETCH_WORDS,
    FETCH_STENCIL_WORDS,
};

// Draws one layer and sample of a texture over the bound draw framebuffer. The texture's
// parameters end as they began. False if the driver refused.
bool fetch_draw(struct fetch *fetch, const struct features *features, const struct picture *source,
                GLint layer, GLint sample, enum fetch_output output);
void fetch_release(struct fetch *fetch);
