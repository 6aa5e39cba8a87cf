// Makes the captured contexts current, and our helper in their place.
#pragma once

#include "replay/gl/state.h"

// Creates it first if need be.
bool context_enter(struct replay *replay, struct context *context);
// Makes the helper of the context's share group current, on a pbuffer or on none. `context_enter`
// returns from it.
bool context_enter_helper(struct replay *replay, struct context *context, void *pbuffer);
// Ends a primitive or a display list that was left open, since GL allows little else meanwhile.
// Returns whether there was one.
bool context_close(struct context *context);

// Frees the driver's side and what the replay has changed, and keeps what the capture says.
void context_release(struct context *context);
void context_release_group(struct replay *replay, struct group *group);
