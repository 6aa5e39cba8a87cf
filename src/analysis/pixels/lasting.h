// Whether what a draw has done to a picture is still there when the picture is used.
#pragma once

#include "analysis/pixels/why_case.h"

struct pixels_apart {
    uint64_t count;
    struct region middle; // one of the pixels that differ
};

// A picture that holds nothing then gets no pixels.
bool lasting_read(const struct why_case *given, struct picture_place place,
                  enum texels_aspect aspect, struct moment moment, struct image *image);
// The first may have no pixels, and then all differ.
struct pixels_apart lasting_compare(const struct image *a, const struct image *b);
// Just before the target is next read, or else the end of the frame.
bool lasting_find_horizon(const struct why_case *given, uint64_t resource,
                          enum texels_aspect aspect, struct moment *horizon);
// Where the picture would be different without the draw. That holds under a translucent layer too.
bool lasting_count(const struct why_case *given, struct picture_place place,
                   enum texels_aspect aspect, struct moment horizon, struct pixels_apart *lasting);
