#pragma once

#include "scene.h"

/* A context with the surface that it draws to. */
struct context;

/* A window system. Each works for the API and the scene in `stage`. */
struct platform {
    const char *name;
    /* Makes the window and returns its context, not yet current. */
    struct context *(*open)(void);
    /* Makes a context with a pbuffer of its own. `share` may be NULL. */
    struct context *(*create_context)(struct context *share);
    void (*destroy_context)(struct context *context);
    /* NULL releases the calling thread's context. */
    void (*make_current)(struct context *context);
    void (*swap)(void);
    void (*resize)(int width, int height);
};

extern const struct platform platform_glx;
extern const struct platform platform_egl_x11;
extern const struct platform platform_egl_wayland;
extern const struct platform platform_egl_pbuffer;
