// The program's surfaces, as live control knows them. All of this needs the lock, and what takes a
// context needs `platform_lock` and that context current.
#pragma once

#include "hooks/gl/live/overlay.h"
#include "hooks/gl/live/preview.h"
#include "hooks/gl/live/studio.h"
#include "hooks/live/key.h"

struct window {
    const struct platform *platform;
    void *display;
    uintptr_t surface;
    struct key_window native;
    bool is_off_screen;
    bool is_bare; // an X window that GLX draws to as it is, so we never hear of its end

    GLint size[2];
    GLint worked_at[2]; // the size at the last HUD or preview
    uint64_t measured_at, presented_at;
    struct key_watch *key;
    struct studio studio;
    struct overlay overlay;
    struct preview preview;
};

struct window *window_add(const struct platform *platform, void *display, uintptr_t surface,
                          struct key_window native);
struct window *window_find(const void *display, uintptr_t surface);
// Finds it, or adds a bare one, and notes the time.
struct window *window_presented(struct context *context, uintptr_t surface);

// Before the program destroys a surface, or with 0 all of a display's.
void window_destroy(const void *display, uintptr_t surface);
// In the child of a fork.
void window_forget_all(void);

// Asks the window system for the size, between the platform's `begin` and `end`. False if it gives
// none, as when the window has gone.
bool window_measure(struct window *window);

struct window_work {
    bool draws_hud, takes_preview, is_urgent;
};

// Just before a present. Returns a sentence for the log, or NULL.
const char *window_decorate(struct window *window, struct context *context, struct window_work work,
                            const struct live_hud *hud, struct preview_image *preview);
