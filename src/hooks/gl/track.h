// Keeps our records of the program's objects up to date, for each COMMAND_TRACKED call. While idle
// we do not know whether a call worked, so a snapshot checks the records against GL. Needs the
// lock.
#pragma once

#include "hooks/gl/context.h"

void track_before(struct context *context, const struct call *call);
void track_after(struct context *context, const struct call *call);
