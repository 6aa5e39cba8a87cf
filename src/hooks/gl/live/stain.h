// After a present the HUD is still in the window's buffers. It is taken out just before the program
// or a capture could meet it, and not sooner: a driver fixes a frame's size and waits for a free
// buffer when it is first drawn to. Most frames begin by clearing, and then nothing is done.
// The context is current, and none of this may have the lock.
#pragma once

#include "hooks/gl/context.h"

// Whether `stain_before` needs a command even while the context is not wary.
bool stain_must_see(enum command_id id);
void stain_before(struct context *context, const struct call *call);
// From the context's surfaces, now.
void stain_remove(struct context *context, bool from_front_too);
