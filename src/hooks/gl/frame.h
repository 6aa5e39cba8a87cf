// Where one frame ends and the next begins: at a present, at a wait for the GPU, or where the
// program says so through drawscope/capture.h.
#pragma once

#include "hooks/gl/context.h"

// Before the process makes a context. Needs the lock.
void frame_connect(void);
// After each call that reaches us, once it has been recorded. Without the lock.
void frame_follow(struct context *context, const struct call *call);
// In the child of a fork.
void frame_forget(void);
