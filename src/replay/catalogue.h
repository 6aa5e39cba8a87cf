// The counters of a device as the profiler has them, and their way out of the worker.
#pragma once

#include <drawscope/counters.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/vector.h"

// A way to the hardware's counters. The state is a word, such as "works" or "no_permission".
struct replay_interface {
    const char *name, *state, *message;
};

struct replay_catalogue {
    VECTOR(struct drawscope_counter) counters; // COUNTERS first
    VECTOR(struct replay_interface) interfaces;
    struct bytes packed; // which holds their strings
};

void catalogue_pack_interface(struct bytes *packed, struct replay_interface way);
void catalogue_pack(struct bytes *packed, const struct drawscope_counter *counter);
// Fills in the lists from `packed`, which is not trusted. False if it makes no sense.
bool catalogue_unpack(struct replay_catalogue *catalogue);
void catalogue_release(struct replay_catalogue *catalogue);
// A counter's place, by its name in any case; or UINT32_MAX, with an error that says what to use.
uint32_t catalogue_find(const struct replay_catalogue *catalogue, const char *name,
                        struct error *error);
// "measured", "derived" or "simulated".
const char *catalogue_source_name(enum drawscope_source source);
