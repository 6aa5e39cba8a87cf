// The accumulation buffer, which a pbuffer lacks. We keep it in memory, in the 16 signed bits a
// component that drivers give it, and round as Mesa does.
#pragma once

#include "replay/gl/state.h"

// Does what a glAccum or glClear does to it, and changes the call so that the driver does the rest.
// Any other call is left alone.
bool accumulation_execute(struct replay *replay, struct call *call);
