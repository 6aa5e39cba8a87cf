// GLX and EGL: what their calls mean to us, and how we borrow a thread for a context of our own.
#pragma once

#include "hooks/gl/context.h"

struct platform {
    const char *name;
    // Runs one of the program's calls that changes which contexts exist or are current. It has not
    // run yet, and the lock is not held. False if the call is of no interest.
    bool (*intercept)(struct call *call);

    // The rest is for our own use, between `lock` and `unlock`.
    void (*lock)(void *display);
    void (*unlock)(void *display);
    // Around our calls, so that their errors never reach the program.
    void (*begin)(const struct context *context);
    void (*end)(const struct context *context);
    void (*destroy)(void *display, void *handle);
    bool (*make_current)(void *display, void *handle, uintptr_t draw, uintptr_t read);
    void (*surface_size)(void *display, uintptr_t surface, GLint size[2]);
    // Has a display's windows and contexts destroyed when it is closed, where no call of ours would
    // say so.
    void (*follow_closing)(void *display);
};

extern const struct platform glx_platform, egl_platform;

void platform_intercept(struct call *call);

// Takes the window system's lock, if the program ever does, and then ours.
void platform_lock(const struct context *context);
void platform_unlock(const struct context *context);
void platform_lock_display(const struct platform *platform, void *display);
void platform_unlock_display(const struct platform *platform, void *display);

// For `intercept`. Runs a call that makes a context; the arguments have these indices, and
// `attributes` may be -1. Returns with the lock held, and NULL if the call failed or the context
// is not the program's.
struct context *platform_create(const struct platform *platform, struct call *call, int share,
                                int attributes);
// For `intercept`, after the call has run.
void platform_made_current(const struct platform *platform, const void *handle, uintptr_t draw,
                           uintptr_t read);
// For `intercept`, before the call runs.
void platform_destroyed(const struct platform *platform, const void *display, const void *handle);
