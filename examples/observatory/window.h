/* The program's one X11 window, with a current OpenGL core context. */
#pragma once

#include <stdbool.h>

/* The first is for OpenGL 3.3. On failure, they say why on standard error. */
bool window_open(const char *title, int width, int height);
bool window_open_version(const char *title, int width, int height, int major, int minor);

/* True once the user has closed the window or pressed Escape. */
bool window_should_close(void);

void window_present(void);

/* Destroys the context too, and with it every GL object. */
void window_close(void);
