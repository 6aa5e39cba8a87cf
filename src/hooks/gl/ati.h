// GL_ATI_fragment_shader, which has no queries at all. Its shaders keep their names in a replay.
// These need the lock.
#pragma once

#include "hooks/gl/context.h"

// After a COMMAND_TRACKED call. False if it is about something else.
bool ati_track(struct context *context, const struct call *call);

void ati_emit_shaders(const struct group *group);
void ati_emit_state(const struct context *context);
