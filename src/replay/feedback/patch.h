// Rewrites a stage's SPIR-V so that transform feedback takes some of its outputs.
#pragma once

#include "replay/feedback/interface.h"

// The outputs' ports from `first` to `end`, one after another in buffer 0.
struct batch {
    const struct interface *outputs;
    size_t first, end;
};

// Of a port, or with `end` of the next vertex.
uint32_t batch_offset(const struct batch *batch, size_t port);
// The program's own transform feedback is taken out. A vertex shader that `draws_points` must give
// their size, and so begins by doing that.
void patch_feedback(const struct batch *batch, bool draws_points, struct bytes *code);
