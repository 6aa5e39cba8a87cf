// Drawing an action again with some of its pipeline changed, to see what reaches which pixel.
#pragma once

#include "replay/inquiry.h"

// Each takes away one way in which a fragment can be lost.
enum probe_change {
    PROBE_NO_DISCARD = 1 << 0,    // rasteriser discard is off, and so is any rendering condition
    PROBE_NO_DEPTH_CLIP = 1 << 1, // nothing is clipped by near, far or the user's planes
    PROBE_NO_CULL = 1 << 2,
    PROBE_NO_SCISSOR = 1 << 3, // the region still holds
    // The fragment shader is a plain one, and there is no alpha test or alpha to coverage.
    PROBE_PLAIN = 1 << 4,
    PROBE_NO_SAMPLE_MASK = 1 << 5,
    PROBE_NO_DEPTH_BOUNDS = 1 << 6,
    PROBE_NO_STENCIL = 1 << 7,
    PROBE_NO_DEPTH = 1 << 8,
    PROBE_ALL_PASS = (1 << 9) - 1,

    // These go with PROBE_NO_CULL.
    PROBE_ONLY_BACK_FACES = 1 << 9,
    PROBE_WIREFRAME = 1 << 10,
};

enum probe_output {
    // Only the `struct probe_result`.
    PROBE_ANY,
    // Also a float for each pixel of the region, top row first: 1 where a fragment passed, else 0.
    // With PROBE_PLAIN it is the number that passed.
    PROBE_COVERAGE,
    // Also, for a region of one pixel, a `struct probe_fragment` for each fragment that passed, in
    // order, up to PROBE_FRAGMENT_LIMIT. It goes with PROBE_NO_STENCIL and PROBE_NO_DEPTH.
    PROBE_FRAGMENTS,
};

enum {
    PROBE_FRAGMENT_LIMIT = 64
};

// INQUIRY_PROBE. The event is a draw. It is made again on copies of its targets as they were just
// before it, with its own depth and stencil writes, so that it may hide itself. Nothing that it
// writes, by any route, shows in a later request. Probes of one event, and then requests for later
// ones, do not replay from the start.
struct probe_question {
    uint64_t event;
    // Unless it is 0: every draw to the same target from this event up to `event`, summed. It goes
    // with PROBE_COVERAGE and PROBE_PLAIN, and each is tested against its own moment's depth.
    uint64_t first_event;
    uint32_t changes;    // enum probe_change
    uint32_t output;     // enum probe_output
    uint32_t attachment; // the colour output that PROBE_FRAGMENTS gives
    uint32_t layer;      // of a layered or multiview target, counted from the first attached
    struct region region;
    uint64_t part; // as in `struct image_question`; 0 for the whole event
};

struct probe_result {
    uint32_t width, height; // of the whole target
    uint64_t passed;        // samples, or fragments, in the region. On GLES it is 1 for any number.
};

struct probe_fragment {
    int64_t primitive; // in its instance; -1 if it is not known, as it is only with PROBE_PLAIN
    float depth;       // in the window, as the depth test would see it
    float color[4];    // the shader's output, before blending; nothing with PROBE_PLAIN
    uint32_t is_back;  // only with PROBE_PLAIN
};

enum probe_part {
    PROBE_PART_RESULT,
    PROBE_PART_OUTPUT,
};

// INQUIRY_TOUCHES: the events that may have written to one pixel, found in a single replay.
struct touches_question {
    struct picture_place place;
    uint32_t x, y;
    uint64_t last_event;
    uint64_t aspect; // enum texels_aspect
};

enum touch_kind {
    TOUCH_DRAW,  // it is a target of the draw, which covers the pixel under PROBE_ALL_PASS
    TOUCH_CLEAR, // a clear, or a render pass's load operation, that covers the pixel
    TOUCH_SCISSORED_CLEAR,
    // An upload, a copy, a blit, a resolve, mipmap generation, or a shader that may store to it. It
    // is left out if its region is known to miss the pixel.
    TOUCH_OTHER,
};

// The answer's first part has these, in order.
struct touch {
    uint64_t event;
    uint32_t kind;       // enum touch_kind
    uint32_t attachment; // of a draw, as in `struct probe_question`
    uint32_t layer;      // likewise
    uint32_t is_certain; // of TOUCH_OTHER: its region is known, and holds the pixel
    uint64_t part; // as in `struct image_question`. Each part that touches the pixel is listed.
};
