// The state of the pipeline at an event.
#pragma once

#include "replay/inquiry.h"

// In place of the number of a display list's part: the first and the last that draw.
#define PART_FIRST (UINT32_MAX - 1)
#define PART_LAST UINT32_MAX

// INQUIRY_PIPELINE. For an action, the state that it runs with.
struct pipeline_question {
    uint64_t event;
    uint64_t only_summary; // which is quick
    uint64_t detail;       // of the tree: enum pipeline_detail
    // Just after an action instead, which gives the same bindings with what it has written.
    uint64_t is_after;
    // Unless it is 0, the tree has a group for each action from `event` up to this one, and a
    // present's is empty.
    uint64_t last_event;
    uint64_t part; // as in `struct image_question`; 0 for PART_LAST
};

enum pipeline_detail {
    DETAIL_SHOWN,
    // Enough to tell one action's settings from another's: digests stand for shaders and large
    // uniform blocks, and there are no faults and no values of storage blocks.
    DETAIL_BRIEF,
    // What is shown, and what is brief, with a digest of each range of a buffer.
    DETAIL_CONTENTS,
    DETAIL_BRIEF_CONTENTS,
};

static inline bool pipeline_is_brief(uint64_t detail)
{
    return detail == DETAIL_BRIEF || detail == DETAIL_BRIEF_CONTENTS;
}

static inline bool pipeline_has_contents(uint64_t detail)
{
    return detail == DETAIL_CONTENTS || detail == DETAIL_BRIEF_CONTENTS;
}

enum pipeline_compare {
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_OR_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_OR_EQUAL,
    COMPARE_ALWAYS,
};

enum pipeline_cull {
    CULL_NONE,
    CULL_FRONT,
    CULL_BACK,
    CULL_BOTH,
};

enum pipeline_stencil_operation {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT,
    STENCIL_DECREMENT,
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
};

struct pipeline_stencil {
    uint32_t compare, reference, compare_mask, write_mask;
    uint32_t on_fail, on_depth_fail, on_pass;
};

struct pipeline_color_target {
    struct picture_place place; // its resource is 0 if nothing is attached there
    uint32_t write_mask;        // red is bit 0
    uint32_t blends;            // or has a logic operation
    char blend[160];            // its factors and operations, in the API's words
};

enum {
    PIPELINE_COLOR_TARGETS = 8
};

// What analyses need of it, alike in every API. Rectangles are from the top left of the target as
// it is shown. A test whose buffer is missing is off.
struct pipeline_summary {
    uint32_t width, height, samples; // of the targets
    float viewport[4];               // the first: x, y, width, height, the last two not negative
    float depth_range[2];
    uint32_t parts; // of a call of display lists, and else 0
    uint32_t has_scissor;
    int32_t scissor[4];
    uint32_t discards_primitives, is_conditional;
    uint32_t cull, front_is_clockwise; // the winding as the API was told it
    uint32_t has_alpha_test;           // or alpha to coverage
    uint32_t tests_depth, writes_depth, depth_compare, tests_depth_bounds;
    uint32_t tests_stencil;
    struct pipeline_stencil stencil[2]; // front and back
    struct pipeline_color_target colors[PIPELINE_COLOR_TARGETS];
    struct picture_place depth_target, stencil_target;
    // Each is a sentence that says what is wrong, or "".
    char framebuffer_fault[256]; // it is incomplete
    char texture_fault[256]; // the first that the shaders read and that is incomplete or missing
    char shader_fault[256];  // there is no program, or it is not linked
};

enum pipeline_part {
    PIPELINE_PART_SUMMARY,
    PIPELINE_PART_TREE, // all of the state, as tree.h writes it
};
