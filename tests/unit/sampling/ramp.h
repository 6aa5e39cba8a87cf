// A texture whose every texel is its own x, y, layer and level, so that a filter's result tells
// what it took.
#pragma once

#include "fixture.h"
#include "shader/sampling/sampling.h"

// Fills in what is zero, and stays valid until the next call. A sample adds to the level.
struct sampling_texture *ramp(struct sampling_texture shape);
int ramp_release(void **state);

#define assert_near(value, wanted) assert_true(fabs((double)(value) - (wanted)) <= 1e-4)
#define assert_texel(texel, ...)                                            \
    do {                                                                    \
        union sampling_texel got = (texel);                                 \
        for (size_t each = 0; each < 4; each++)                             \
            assert_near(got.floats[each], ((double[]){__VA_ARGS__})[each]); \
    } while (0)
