// Why a draw shows nothing.
#pragma once

#include "base/bytes.h"
#include "replay/texels.h"

// In the order of the pipeline.
#define CAUSES(X)                                       \
    X(NONE, "")                                         \
    X(SKIPPED, "skipped")                               \
    X(INCOMPLETE_FRAMEBUFFER, "incomplete_framebuffer") \
    X(NO_SHADER, "no_shader")                           \
    X(REFUSED, "refused")                               \
    X(NO_VERTICES, "no_vertices")                       \
    X(NAN_POSITIONS, "nan")                             \
    X(OFF_SCREEN, "off_screen")                         \
    X(EMPTY_VIEWPORT, "empty_viewport")                 \
    X(DEGENERATE, "degenerate")                         \
    X(TOO_SMALL, "too_small")                           \
    X(NO_PIXELS, "no_pixels")                           \
    X(CONDITION, "condition")                           \
    X(RASTERIZER_DISCARD, "rasterizer_discard")         \
    X(CULLED, "culled")                                 \
    X(SCISSORED, "scissored")                           \
    X(DISCARDED, "discarded")                           \
    X(SAMPLE_MASK, "sample_mask")                       \
    X(DEPTH_BOUNDS, "depth_bounds")                     \
    X(STENCIL, "stencil")                               \
    X(DEPTH, "depth")                                   \
    X(MASKED, "masked")                                 \
    X(INCOMPLETE_TEXTURE, "incomplete_texture")         \
    X(BLENDED_AWAY, "blended_away")                     \
    X(SAME_COLOR, "same_color")                         \
    X(PAINTED_OVER, "painted_over")

enum cause {
#define X(name, word) CAUSE_##name,
    CAUSES(X)
#undef X
};

struct verdict {
    enum cause cause;
    struct bytes message;
    uint64_t other_event; // that is to blame, or 0
    bool has_pixel;       // one to look at further
    struct region pixel;
    uint32_t layer; // of that pixel, if it is not in the first that is attached; otherwise 0
};

// Sets the cause, appends to the message, and returns true.
bool verdict_give(struct verdict *verdict, enum cause cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
const char *verdict_cause_name(enum cause cause);
