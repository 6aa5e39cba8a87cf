// What each API's hooks do for `drawscope run` and for --hud, written once for all of them. Each
// API's hooks have a copy of their own. None of this needs their lock, and all but `live_end_frame`
// may be called with it. It does nothing until the stream is connected.
//
// At a present of the program's own API, the hooks:
//   1. ask `live_wishes`, and take the preview if one is wanted;
//   2. draw the HUD, after a capture has read the image and without recording it;
//   3. let the driver present;
//   4. end the frame in the stream, so that a capture of it is whole;
//   5. call `live_end_frame`, with no lock held;
//   6. look for a request to capture the next frame.
// Where a wait ends a frame, they do the last three.
#pragma once

#include "calls/board.h"
#include "calls/call.h"

struct live_wishes {
    bool is_on; // all else is zero if not
    bool counts_actions;
    bool shows_hud;
    bool wants_preview;     // of the frame that is about to be presented
    bool preview_is_urgent; // no later frame may come to finish it in
    uint32_t capture_key;   // an X keysym, or 0
    // Rises when the choice of counters changes, from 1.
    uint32_t counters_serial;
};

struct live_frame {
    bool has_actions;
    uint32_t actions[ACTION_COUNT];
    uint32_t width, height;
    // The latest value of each chosen counter, in their order, or NaN.
    double counters[BOARD_COUNTER_LIMIT];
};

// For boundary.c: once the stream is connected, and in the child of a fork before it is forgotten.
void live_connect(void);
void live_forget(void);

// A few loads: it is called at every present.
struct live_wishes live_wishes(void);
// Returns how many are chosen.
size_t live_counter_names(char names[BOARD_COUNTER_LIMIT][BOARD_NAME_SIZE]);

// Once there is a context or a device. `api` is as `info` gives it.
void live_describe(const char *api, const char *driver, const char *window_system);
// A counter that the device can give live.
void live_offer_counter(const char *name, const char *unit, const char *description);
// A sentence for the process's log. Repeats are dropped.
void live_log(const char *format, ...) __attribute__((format(printf, 1, 2)));
// RGBA8, packed, from the top row, and at most BOARD_PREVIEW_SIDE either way.
void live_send_preview(const uint8_t *pixels, uint32_t width, uint32_t height);
// The capture key went down in one of the program's windows.
void live_note_key(void);

// Times the frame and publishes it. While the program is paused in `replay` mode, it waits here.
void live_end_frame(const struct live_frame *frame);

// The HUD as it should look now: opaque RGBA8, packed, from the top row. It changes a few times a
// second, and `serial` with it. It lasts until the calling thread asks again.
struct live_hud {
    const uint8_t *pixels;
    uint32_t width, height;
    uint64_t serial;
};
struct live_hud live_hud(void);
