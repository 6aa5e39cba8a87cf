// What the steps of `why_find` share.
#pragma once

#include "analysis/pixels/history.h"
#include "analysis/pixels/verdict.h"

struct why_case {
    struct verdict *verdict;
    struct worker *worker;
    uint64_t event;
    struct pipeline_summary state;
    struct error *error;
    uint32_t part;  // of a display list, whose `state` it is; 0 for the whole event
    uint32_t layer; // counted from the first that is attached. The places in `state` are at it.
};

// For a draw of which some fragments pass every test.
bool why_output(struct why_case *given);
// For one of which none gets past this test.
bool why_rejected(struct why_case *given, enum test test);
// After either of those: takes the cause back if the depth or stencil that it writes is of use.
bool why_buffers(struct why_case *given);
// Notes a pixel near the middle of those that it covers with some changes, and counts them.
bool why_note_pixel(struct why_case *given, uint32_t changes, struct probed *probed,
                    uint64_t *count);
