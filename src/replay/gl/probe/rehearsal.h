// Makes draws that leave no trace in the replay. What a draw does that cannot be taken back
// *spoils* the replay, which then goes on only from a reset.
#pragma once

#include "replay/gl/linkage.h"
#include "replay/gl/lists.h"
#include "replay/gl/overrides.h"

// See stroke.h.
struct stroke {
    uint64_t event;
    enum action action;
    const struct piece *pieces; // NULL unless it is part of a display list
    size_t piece_count;
    uint32_t part; // as in `struct image_question`, where one part is visited, or each in a sweep
    struct running running;
    struct overrides overrides; // undone after the visit
};

struct rehearsal {
    // Just before each stroke of a draw, a dispatch or a list, with its edits in force, and with no
    // rendering condition or transform feedback.
    bool (*visit)(struct replay *replay, struct rehearsal *rehearsal, struct stroke *stroke);
    // Of a sweep; each may be NULL. `passes` comes just before any other event that `wants` takes,
    // and `settles` before a reset and at the end. It may change the current context.
    bool (*wants)(const struct replay *replay, const struct call *stored);
    bool (*passes)(struct replay *replay, struct rehearsal *rehearsal, uint64_t event);
    bool (*settles)(struct replay *replay, struct rehearsal *rehearsal);
    bool ignores_windows; // so a sweep may leave out the draws that change nothing else
    bool is_over;         // a visit may end the sweep
    bool is_spoiled;
    uint64_t part; // for `rehearsal_of`: the only one of a display list to visit, or 0
};

// Visits an action. Unless that spoils it, the replay then stands just before the action.
bool rehearsal_of(struct replay *replay, struct rehearsal *rehearsal, uint64_t event);
// Visits each action of a range, in the course of one replay. Those that are skipped are left out.
bool rehearsal_sweep(struct replay *replay, struct rehearsal *rehearsal, uint64_t first,
                     uint64_t last);

struct performance {
    GLuint query;    // that counts the samples; may be 0
    unsigned traits; // of the shaders that are in use
    bool is_conditional;
};

// For a visit: draws the stroke. What it writes to its targets is the visitor's concern.
bool rehearsal_perform(struct replay *replay, const struct stroke *stroke,
                       struct performance performance);
