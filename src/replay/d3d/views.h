// What part of a resource a view shows.
#pragma once

#include "replay/d3d/state.h"

// Fills in `view->view` from its definition, within what its resource has.
bool views_describe(struct replay *replay, struct object *view);
// The description to make it with: the program's, unless its resource is ours and typeless.
const void *views_description(struct replay *replay, const struct object *view, const void *given);
