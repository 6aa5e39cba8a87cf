// Reads pictures from replays and compares them, for difference.c.
#pragma once

#include "analysis/state/contrast.h"
#include "analysis/state/nodes.h"
#include "replay/texels.h"

// A picture of one of the captures.
struct difference_source {
    struct worker *worker;
    struct moment moment;
    struct tree_resource part;
};

// Two pictures that differ. With one event, they are from before it and after it.
struct difference_pictures {
    const struct state_node *node; // that names one of them; NULL for an event's default image
    struct image_facts facts[2];
    struct contrast contrast;
};

// Frees both, and leaves them zeroed.
void difference_pictures_drop(struct image images[2]);
// An image that cannot be read, as one with no storage, counts as one of no pixels.
bool difference_pictures_read(const struct difference_source *source, uint32_t level,
                              uint32_t layer, struct image *image, struct image_facts *facts,
                              struct error *error);
// Goes through the levels and layers in use, and keeps the first two pictures that differ.
bool difference_pictures_compare(const struct difference_source sources[2],
                                 struct difference_pictures *found, struct image images[2],
                                 struct error *error);
// Of every layer in use.
bool difference_pictures_hash(const struct difference_source *source, uint64_t *hash,
                              struct error *error);
