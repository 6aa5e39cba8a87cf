// The X display beneath Wine, on which no window is ever shown. It is the user's own where that
// leads to a GPU, and otherwise an Xvfb that only this replay can reach. For the keeper.
#pragma once

#include "replay/wine/quarters.h"

// Sets DISPLAY. An Xvfb that it starts may not be ready yet, but a client will wait for it. Then
// `readiness` is a descriptor to give to `display_hear` once it can be read, and else it is -1.
// A wait ends early if `lifeline` can be read.
bool display_open(const struct quarters *quarters, int lifeline, int *readiness,
                  struct error *error);
// Fails if the Xvfb has.
bool display_hear(int readiness, struct error *error);
