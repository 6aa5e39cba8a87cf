// Changes that are made to a capture as it is replayed. They hold for every request that is made
// with them, and leave no trace in one that is made without.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum edit_kind {
    EDIT_SKIP,    // the actions are left out
    EDIT_SHADER,  // a stage of the program or pipeline that `first` uses, wherever that is used
    EDIT_UNIFORM, // for those of the draws and dispatches that have it, and for those alone
    EDIT_STATE,   // for the draws alone
};

#define EDIT_STAGES(X)                    \
    X(VERTEX, "vertex")                   \
    X(TESS_CONTROL, "tess_control")       \
    X(TESS_EVALUATION, "tess_evaluation") \
    X(GEOMETRY, "geometry")               \
    X(FRAGMENT, "fragment")               \
    X(COMPUTE, "compute")

enum edit_stage {
#define X(name, word) EDIT_STAGE_##name,
    EDIT_STAGES(X)
#undef X
};

// Each with the words for its values, which are in the order of their numbers.
#define EDIT_STATES(X)                                                            \
    X(CULL, "cull", "none front back both")                                       \
    X(FRONT_FACE, "front_face", "ccw cw")                                         \
    X(POLYGON_MODE, "polygon_mode", "fill line point")                            \
    X(SCISSOR, "scissor", "off")                                                  \
    X(DEPTH_TEST, "depth_test", "off on")                                         \
    X(DEPTH_WRITE, "depth_write", "off on")                                       \
    X(DEPTH_COMPARE, "depth_compare",                                             \
      "never less equal less_or_equal greater not_equal greater_or_equal always") \
    X(STENCIL_TEST, "stencil_test", "off on")                                     \
    X(BLEND, "blend", "off on")                                                   \
    X(COLOR_MASK, "color_mask", "none r g rg b rb gb rgb a ra ga rga ba rba gba rgba")

enum edit_state {
#define X(name, word, values) EDIT_STATE_##name,
    EDIT_STATES(X)
#undef X
};

enum {
    EDIT_LIMIT = 256,
    EDIT_VALUE_LIMIT = 64,
};

struct edit {
    uint32_t kind;
    uint32_t subject;     // an `edit_stage` or an `edit_state`
    uint64_t first, last; // events
    // A uniform's, as `state` shows it, such as "lights[1].color"; or a shader's file, for
    // messages.
    char name[256];
    uint64_t value_count;
    // A state's one, or a uniform's numbers in the order in which `state` shows them.
    double values[EDIT_VALUE_LIMIT];
    // Of a shader, among the sources: text in UTF-8 with a NUL after it, or SPIR-V or DXBC on a
    // boundary of four bytes.
    uint64_t source_start, source_size;
};

// Of edits to the same thing, the later wins.
struct edits {
    const struct edit *all;
    size_t count;
    const char *sources;
};
