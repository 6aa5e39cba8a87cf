// Puts every object and context back as it was when the capture began.
#pragma once

#include "replay/gl/state.h"

bool reset_all(struct replay *replay);
// The same, for a caller that looks at nothing until the calls before a position have run.
bool reset_to_reach(struct replay *replay, size_t end);
