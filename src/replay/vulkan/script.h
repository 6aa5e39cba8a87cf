// Reads a capture's calls into objects and steps. It needs no driver.
#pragma once

#include "replay/vulkan/state.h"

bool script_load(struct replay *replay);
void script_release(struct replay *replay);
// A call's linked arguments, which last until the scratch arena and the capture's contents are
// released. NULL on failure.
const void *script_decode(struct replay *replay, const struct call *call);
// The data of a call to dsVkMemory or dsVkTexels, which is as long as the call says. NULL on
// failure.
const void *script_bulk(struct replay *replay, const struct call *call);
// Ends that, unless the present step's arguments may be in the same place.
void script_release_bulk(struct replay *replay);
// Ends what `script_decode` has given.
void script_tidy(struct replay *replay);
