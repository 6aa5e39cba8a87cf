// Runs a GL call of the program's, and adjusts the few answers that our presence would alter or
// that we alter on purpose: errors, the extension list and program binaries.
#pragma once

#include "hooks/gl/context.h"

// Without the lock.
void filter_execute(struct context *context, struct call *call);
