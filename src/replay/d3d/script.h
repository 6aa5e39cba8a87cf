// Reads a capture into steps and objects, with no runtime.
#pragma once

#include "replay/d3d/state.h"

bool script_load(struct replay *replay);
void script_release(struct replay *replay);
