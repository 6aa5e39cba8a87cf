// Shaders and programs. A linked program outlives the sources and settings that it was linked
// with, so we keep them as they were then.
#pragma once

#include "hooks/gl/context.h"

// After a COMMAND_TRACKED call, with the lock. False if it is about something else.
bool program_track(struct context *context, const struct call *call);
