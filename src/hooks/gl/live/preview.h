// A small picture of what a window is about to show.
#pragma once

#include "hooks/gl/context.h"

struct window;

struct preview {
    GLuint whole, small, framebuffer, buffer;
    GLint size[2];
    uint64_t ordered_at; // of the picture that is on its way into `buffer`, or 0
};

// The caller frees the pixels, which are NULL if there are none yet.
struct preview_image {
    uint8_t *pixels;
    uint32_t width, height;
};

// With a driver on the CPU, reading the window is a copy, and scaling it by a draw would cost more.
bool preview_is_cheap_in_place(const struct context *context);
void preview_take_in_place(const struct window *window, struct context *context,
                           struct preview_image *image);
// A GPU scales the window into a buffer, which is fetched the next time, so nothing waits for it
// unless it is urgent.
void preview_take_in_studio(struct window *window, bool is_urgent, struct preview_image *image);
