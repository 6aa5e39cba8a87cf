// What `drawscope run` and --hud add to a present. None of this may have the lock, but where it
// says so.
#pragma once

#include "hooks/gl/context.h"

// Before the first frame. Needs the lock.
void present_connect(void);
// The thread has a new context or surface.
void present_made_current(struct context *context);
// Leaves nothing of ours where a capture could see it.
void present_stand_aside(struct context *context);

// In this order around a present, if there is any attention.
// Before a capture reads the image.
void present_prepare(struct context *context);
// After that: takes the preview and draws the HUD.
void present_decorate(struct context *context, const struct call *call);
// Once the driver has presented, or a wait has ended a frame. It waits here while the program is
// paused.
void present_end_frame(struct context *context, const struct call *call);
// Once it is known whether the next frame is captured.
void present_begin_frame(struct context *context);

// Runs a call of the program's that names the part of a window that has changed, for the whole
// window, since the HUD changes too. False if it is no such call, or there is no HUD.
bool present_with_whole_damage(struct call *call);
