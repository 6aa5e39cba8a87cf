// Finds a capture's objects, and describes each from the call that made it.
#pragma once

#include "replay/d3d/state.h"

bool definitions_read(struct replay *replay);
