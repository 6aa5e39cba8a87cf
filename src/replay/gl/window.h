// The program's windows, replayed as pbuffers. A framebuffer object would not be exact: a window
// is stored upside down, which changes how edges fall on pixels.
#pragma once

#include "replay/gl/state.h"

enum {
    WINDOW_SIDE_LIMIT = 32768
};

// Of a dsSurface.
struct surface_shape window_shape(const struct call *call);
struct picture window_picture(const struct surface *surface, const struct format *format);
bool window_names_front(const struct call *call);

// Makes its pbuffer, if it has none. Accepts NULL.
bool window_open(struct replay *replay, struct surface *surface);
bool window_reset(struct replay *replay, struct surface *surface);
void window_release(struct surface *surface);

// For dsSurface, dsBindSurfaces and dsPresented in a frame.
bool window_resize(struct replay *replay, const struct call *call);
bool window_bind(struct replay *replay, struct context *context, const struct call *call);
bool window_present(struct replay *replay, const struct call *call);

// Has the pbuffer hold the colour buffer that the call is about to draw to.
bool window_before(struct replay *replay, const struct call *call);
// Gives a call to the driver, with the window's buffers named as the pbuffer's.
bool window_execute(struct replay *replay, struct call *call);

// Has the pbuffer hold the front or the back buffer. This may leave the helper current.
bool window_hold(struct replay *replay, struct surface *surface, bool front);

// These leave the helper current. Pixels are bottom row first.
// The front or back buffer as `format`, for the caller to free. NULL on failure.
void *window_read(struct replay *replay, struct surface *surface, bool front,
                  const struct format *format);
// To whichever buffer the pbuffer holds.
bool window_write(struct replay *replay, struct surface *surface, const struct format *format,
                  const void *pixels);
