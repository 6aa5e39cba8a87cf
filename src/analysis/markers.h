// The regions that a program marked, as a tree. Regions with the same path are one marker.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "capture/capture.h"

enum {
    MARKER_ROOT = 0, // stands for no region
    // Deeper regions count as their ancestor at this depth, and longer names are cut.
    MARKER_DEPTH_LIMIT = 64,
    MARKER_NAME_LIMIT = 1024,
};

struct marker {
    const char *name; // the program's own bytes
    uint32_t parent;  // always an earlier marker
    uint32_t depth;   // 1 at the top
};

struct markers {
    VECTOR(struct marker) all; // in order of first appearance
    uint32_t *of_event;        // the innermost marker, by event id
    struct arena arena;
};

// `markers` starts zeroed, and is to be released whether or not this works.
bool markers_find(struct markers *markers, struct capture *capture, struct error *error);
void markers_release(struct markers *markers);

// Replaces the contents of `path` with a string such as "Scene/Opaque", and returns it.
const char *markers_path(const struct markers *markers, uint32_t marker, struct bytes *path);
