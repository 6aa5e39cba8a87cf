// One window system's way to see a window's keys.
#pragma once

#include <stdbool.h>

#include "hooks/live/key.h"

struct keyboard {
    // NULL if the keys cannot be seen. The log then says why.
    void *(*open)(const struct key_window *window);
    // Whether the key went down since the last call, while the window had the focus, and when, by
    // the window system's clock.
    bool (*was_pressed)(void *state, uint32_t keysym, uint32_t *time);
    void (*close)(void *state);
};

extern const struct keyboard keyboard_x11, keyboard_wayland;
