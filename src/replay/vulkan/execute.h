// Runs a capture's steps.
#pragma once

#include "replay/vulkan/state.h"

// Puts everything back as it was when the capture began.
bool execute_reset(struct replay *replay, enum pace pace);
// Once after each reset: runs up to an event, that included, and waits.
bool execute_through(struct replay *replay, uint64_t event);
// Destroys all of the driver's objects.
void execute_release(struct replay *replay);
