#pragma once

#include <X11/Xlib.h>

Display *x11_window_connect(void);

/* Both return once the server has done it, so the next frame has the size asked for. */
Window x11_window_create(Display *display, VisualID visual, int width, int height);
void x11_window_resize(Display *display, Window window, int width, int height);
