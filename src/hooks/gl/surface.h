// The windows and other surfaces that a capture draws to. These need `platform_lock`, and the
// context current and in the capture.
#pragma once

#include "hooks/gl/helper.h"

// Emits which surfaces the context has, with the shape and contents of any that is new.
void surface_bind(struct context *context);
// Notes the shape of a helper's surface, which spares `surface_bind` a helper of its own. The
// helper must be current, with no framebuffer bound.
void surface_describe(const struct helper *helper);
// Records a change in the size of the draw surface.
void surface_follow_size(struct context *context);
// The program is about to use the front buffer of a window that has two.
void surface_save_front(struct context *context);
// Records what a present is about to show.
void surface_present(struct context *context, uintptr_t handle);

// These need the lock alone. The first is for a handle that now means a new surface.
void surface_forget(uintptr_t handle);
void surface_forget_all(void);
