// Finds the event at which each object ends: when the program has released it, no view shows it,
// and no slot holds it. Where that cannot be told for certain, it does not end.
#pragma once

#include "replay/d3d/state.h"

void lifetimes_find(struct replay *replay);
