// A CPU driver takes a new EGL surface's pixels from the program's heap, with all that was freed
// there. They are undefined, so we clear them, and that memory stays out of a capture.
#pragma once

#include "hooks/gl/context.h"

// For a window or a pbuffer that has just been made, and for a handle that now means no such thing.
void residue_note_surface(uintptr_t surface);
void residue_forget_surface(uintptr_t surface);
// The context has just been made current. These three take the lock.
void residue_wipe_surfaces(const struct context *context);
