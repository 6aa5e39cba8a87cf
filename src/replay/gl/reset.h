// Puts every object and context back as it was when the capture began.
#pragma once

#include "replay/gl/state.h"

bool reset_all(struct replay *replay);
