// Stands in for the front buffer that a pbuffer lacks. The pbuffer holds whichever of a window's
// two colour buffers is in use, and the other is kept in memory.
#pragma once

#include "replay/gl/state.h"

// Whether the call chooses the front buffer to draw to or read from.
bool front_is_named(const struct call *call);

// Has the pbuffer hold the colour buffer that the call is about to draw to.
bool front_before(struct replay *replay, const struct call *call);
// Gives a call to the driver, with the window's buffers named as the pbuffer's.
bool front_execute(struct replay *replay, struct call *call);
// For dsPresented in a frame.
bool front_present(struct replay *replay, const struct call *call);

// Has the pbuffer hold the front or the back buffer. This may leave the helper current.
bool front_hold(struct replay *replay, struct surface *surface, bool front);
// As `window_read`, but of the front or the back buffer, with its earlier contents put back.
void *front_read(struct replay *replay, struct surface *surface, bool front,
                 const struct format *format);

// Where a capture names the front buffer, it is layer 1 of the window, and the back is layer 0.
bool front_is_apart(const struct replay *replay, const struct surface *surface);
// A bit for each layer of its window that the context has chosen to draw to.
uint32_t front_layers_drawn(const struct context *context);
