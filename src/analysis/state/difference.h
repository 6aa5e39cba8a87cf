// Finds the first action whose output differs between two captures, and what differs there.
#pragma once

#include "analysis/state/changes.h"
#include "analysis/state/difference_pictures.h"
#include "analysis/state/frame.h"

struct difference {
    struct frame frames[2]; // the caller sets each one's capture and worker
    void (*progress)(double done, const char *doing); // optional
    alignment pairs;
    uint64_t unpaired[2]; // how many actions only that capture has
    uint64_t compared;    // how many actions' outputs were read

    bool differs;
    // The rest is for captures that differ.
    uint64_t events[2];     // 0 in the capture that lacks the action
    struct state states[2]; // just before it, or NULL roots
    struct state later[2];  // other readings, which `output` may point into
    // The output: pictures if they have pixels, or else the buffer, or else an unmatched target.
    const struct state_node *output;
    struct difference_pictures pictures;
    struct image images[2];
    change_list changes; // from the first capture to the second
    // Images that it reads, and targets, whose texels differed before it ran.
    VECTOR(struct difference_pictures) inputs;
};

// It starts zeroed but for what the caller sets, and is to be released whether or not this works.
bool difference_find(struct difference *difference, struct error *error);
// For the caller to free. If no image differs, it is of each capture's last.
bool difference_draw(struct difference *difference, struct image *image, struct error *error);
void difference_release(struct difference *difference);
