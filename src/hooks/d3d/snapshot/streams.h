// How far stream output had filled each buffer when the capture began, which no method tells. All
// needs the lock.
#pragma once

#include "hooks/d3d/object.h"

// A buffer from before the capture has entered it.
void streams_describe(struct object *buffer);
// Around a draw on an immediate context, before it is sent.
void streams_before_draw(struct object *device, enum method_id id);
void streams_after_draw(struct object *device);
// For any command, a list's too.
void streams_sent(enum method_id id, const void *arguments);
