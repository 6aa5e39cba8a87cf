// Writes the prologue of one context, by asking GL for its state.
#pragma once

#include "hooks/gl/context.h"

// The context is current, and ends as it began. With `group_too`, its shared objects are saved
// first. Needs `platform_lock`.
void snapshot_context(struct context *context, bool group_too);
