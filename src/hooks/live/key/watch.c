#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "hooks/live/key/keyboard.h"
#include "hooks/live/live.h"

struct key_watch {
    const struct keyboard *keyboard;
    void *state; // NULL if it could not be opened, which is not tried again
    pid_t owner; // the child of a fork must leave its parent's connection alone
};

static bool is_usable(const struct key_watch *watch)
{
    return watch && watch->state && watch->owner == getpid();
}

void key_poll(struct key_watch **watch, const struct key_window *window, uint32_t keysym)
{
    if (!*watch && keysym && window->system != KEY_SYSTEM_NONE) {
        const struct keyboard *keyboard =
            window->system == KEY_SYSTEM_WAYLAND ? &keyboard_wayland : &keyboard_x11;
        *watch = memory_allocate(sizeof(**watch));
        **watch = (struct key_watch){keyboard, keyboard->open(window), getpid()};
    }
    // With no key chosen, events are still taken, so that none of them counts later.
    uint32_t time = 0;
    if (!is_usable(*watch) || !(*watch)->keyboard->was_pressed((*watch)->state, keysym, &time) ||
        !keysym)
        return;
    // Windows that share the focus all see the one press.
    static _Atomic uint32_t last_time;
    if (atomic_exchange(&last_time, time) != time || !time)
        live_note_key();
}

void key_watch_destroy(struct key_watch *watch)
{
    if (is_usable(watch))
        watch->keyboard->close(watch->state);
    free(watch);
}
