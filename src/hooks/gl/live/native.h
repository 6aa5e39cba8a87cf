// Learns which window lies under each of the program's surfaces. Without the lock.
#pragma once

#include "hooks/gl/context.h"

// Around each GLX and EGL call. Surfaces are made before it is known whether anyone is watching,
// so this is done in every run.
void native_before(const struct call *call);
void native_after(const struct call *call);
