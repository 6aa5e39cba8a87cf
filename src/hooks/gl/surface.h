// The windows and other surfaces that a capture draws to. These need `platform_lock`, and the
// context current and in the capture.
#pragma once

#include "hooks/gl/context.h"

// Emits which surfaces the context has, with the shape and contents of any that is new.
void surface_bind(struct context *context);
// The first half of that, for the draw surface.
void surface_save(struct context *context);
// Records a change in the size of the draw surface.
void surface_follow_size(struct context *context);
// The program is about to use the front buffer of a window that has two.
void surface_save_front(struct context *context);
// Records what a present is about to show.
void surface_present(struct context *context, uintptr_t handle);

// These need the lock alone. The first is for a handle that now means a new surface.
void surface_forget(uintptr_t handle);
void surface_forget_all(void);
