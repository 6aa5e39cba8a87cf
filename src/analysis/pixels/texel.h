// One texel of a picture at a moment.
#pragma once

#include "replay/texels.h"
#include "replay/worker.h"

struct texel {
    bool is_defined; // an image may not exist yet, or hold nothing
    uint32_t channels;
    double values[4];
    char format[48];
};

// The question's region is the one pixel.
bool texel_read(struct worker *worker, struct image_question question, struct moment moment,
                struct texel *texel, struct error *error);
// The greatest whole number that a depth format of this name stores, or 0 if it stores floats.
double texel_depth_steps(const char *format);
// To the bit, and so for NaN too.
bool texel_is_same(const struct texel *a, const struct texel *b);
