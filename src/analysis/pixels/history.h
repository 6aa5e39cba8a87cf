// Every event that touched one pixel of a picture.
#pragma once

#include "analysis/pixels/fragments.h"

struct history_entry {
    uint64_t event;
    enum test failed;
    uint32_t part;          // as in `struct image_question`
    bool is_masked, blends; // of a draw
    struct texel before, after;
    struct texel depth[2], stencil[2]; // a draw's own targets, before and after, if it tests them
    fragment_list fragments;
};

struct history {
    struct image_facts facts;
    struct texel value; // at the end
    VECTOR(struct history_entry) entries;
};

struct history_question {
    // The picture, the moment at which the history ends, and in its region the pixel.
    struct image_question image;
    uint64_t after_event; // earlier events, and this one, are left out
    bool with_fragments;
};

// The history starts zeroed, and is to be released whether or not this works.
bool history_find(struct history *history, struct worker *worker,
                  const struct history_question *question, struct error *error);
void history_release(struct history *history);
