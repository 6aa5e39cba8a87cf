// The back end's `edit`.
#pragma once

#include "replay/d3d/state.h"

bool edit_set(struct replay *replay, struct edits edits);
