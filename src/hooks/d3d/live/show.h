// What `drawscope run` and --hud add to Direct3D. Every interface here is the runtime's own, not a
// wrapper, and a Direct3D 10 device is passed as it is. None of this may have the hooks' lock.
#pragma once

#include <dxgi.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "calls/call.h"

// Set once and for all by `show_device`. Nothing below that need be called while it is false.
extern bool show_is_on;

// A device has been made, and the stream is connected. `api` is as `info` gives it.
void show_device(IUnknown *device, const char *api);

// The actions since the last frame ended, a command list's among them once it is executed.
extern _Atomic uint32_t show_actions[ACTION_COUNT];

static inline void show_count(enum action action, uint32_t count)
{
    if (show_is_on)
        atomic_fetch_add_explicit(&show_actions[action], count, memory_order_relaxed);
}

// In this order around a present, but for one that only tests.
// After a capture has read the image: takes the preview and draws the HUD.
void show_before_present(IDXGISwapChain *swap_chain);
// As soon as the runtime has presented: takes the HUD out of the buffer that is drawn next.
void show_after_present(IDXGISwapChain *swap_chain);
// After `stream_end_frame` and before `stream_open`, also where a wait ends a frame. It waits here
// while the program is paused.
void show_end_frame(void);

// After a Release that may have been the program's last of a device. A swap chain's buffer that is
// still bound keeps the chain until the device goes, so what we keep must go first.
void show_let_go(void);
