// A stop inside a render pass of several subpasses runs the rest of them, and so makes their
// resolves early: such a pass is not compatible with one that lacks its resolves.
#pragma once

#include "replay/vulkan/probe/place.h"

// If the replay has stopped like that, and has resolved to the picture before its time, it goes to
// a moment at which the picture holds what it should. That is just before the pass.
bool unresolved_seek(struct replay *replay, struct place place);
