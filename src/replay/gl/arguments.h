// Makes a recorded call's arguments fit for our driver. A capture is untrusted.
#pragma once

#include "replay/gl/state.h"

// Checks that the driver will read no more of each array than the capture holds, and gives it
// memory to write to. False, with a problem noted, if the call cannot be made.
bool arguments_check(struct replay *replay, struct call *call);
// Replaces the program's names, locations and indices with ours.
void arguments_rename(struct replay *replay, struct call *call);
