// The capture key, seen beside the program: it gets every event that it would get without us.
// A watch belongs to one window, and to one thread at a time. None of this needs the hooks' lock.
#pragma once

#include <stdint.h>

enum key_system {
    KEY_SYSTEM_NONE,
    KEY_SYSTEM_XLIB,
    KEY_SYSTEM_XCB,
    KEY_SYSTEM_WAYLAND
};

struct key_window {
    enum key_system system;
    // The program's Display, xcb_connection_t or wl_display. For X11, NULL means $DISPLAY.
    void *display;
    // An X window. On Wayland it is not used, and the focus in any of the program's counts.
    uintptr_t window;
};

struct key_watch;

// Call at each present, before `live_end_frame`, with `live_wishes().capture_key`. It calls
// `live_note_key` if the key went down since the last call, while the window had the focus.
// `*watch` starts as NULL, and stays so while `keysym` is 0. What goes wrong goes to `live_log`.
void key_poll(struct key_watch **watch, const struct key_window *window, uint32_t keysym);

// Call when the program destroys its surface, while its display is still open. Accepts NULL.
void key_watch_destroy(struct key_watch *watch);
