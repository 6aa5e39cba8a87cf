// A capture's actions, each reduced to what tells it from the others.
#pragma once

#include "analysis/state/alignment.h"
#include "analysis/state/nodes.h"

enum {
    // From so many actions on, it pays to find out when each one's inputs were last changed.
    FRAME_LONG = 512
};

struct frame_read {
    uint64_t resource;   // 0 for a client array
    uint64_t part;       // a hash of which bytes or pictures, and of what they are read as
    uint64_t changed_at; // the last event until then that may have put new data there, or 0
};

struct frame_action {
    uint64_t event;
    enum action kind;
    uint64_t targets;              // a hash of the images that it may write; 0 if there are none
    bool has_side_effects;         // it may write to something that is no target
    size_t first_read, read_count; // among the frame's `reads`
    // In a long frame, actions that are equal in this read the same data, but for what shaders and
    // draws have written. It is 0 where that cannot be told.
    uint64_t inputs;
};

struct frame {
    const struct capture *capture;
    struct worker *worker;
    VECTOR(struct frame_action) actions;
    VECTOR(struct frame_read) reads; // all but uniform blocks, whose values are among the settings
    // One for each action. Two actions with the same first key are set up alike, but for the
    // contents of their buffers and textures.
    VECTOR(struct alignment_keys) keys;
};

// In one replay of each, both at once. `progress` may be NULL.
bool frame_survey(struct frame frames[2], void (*progress)(double done, const char *doing),
                  struct error *error);
void frame_release(struct frame *frame);
