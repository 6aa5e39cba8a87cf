// The program's predicates, which are the only queries of its own that a replay runs.
#pragma once

#include "replay/d3d/state.h"

// Runs a Begin, an End or a dsD3DPredicate.
bool predicates_follow(struct replay *replay, const struct step *step);
// Runs a SetPredication.
bool predicates_set(struct replay *replay, const struct step *step);
// Ends those that are open, and says whether there were any.
bool predicates_end(struct replay *replay);
void predicates_reset(struct replay *replay);
