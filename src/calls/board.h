// What a running program and `drawscope run` share besides captures. It lies in `struct channel`,
// so the tool trusts none of it. Times are real nanoseconds on the monotonic clock.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "calls/call.h"
#include "calls/timeline.h"

enum {
    BOARD_COUNTER_LIMIT = 16,
    BOARD_OFFER_LIMIT = 256,
    BOARD_NAME_SIZE = 64,
    BOARD_TEXT_SIZE = 512,
    BOARD_LOG_LIMIT = 64,
    BOARD_FRAME_LIMIT = 1 << 15,
    BOARD_PREVIEW_SIDE = 512, // the most pixels either way
};

enum board_pause {
    BOARD_RUNNING,
    BOARD_PAUSED_CLOCK,
    BOARD_PAUSED_REPLAY, // the hooks hold the program between frames, unless a capture is asked for
};

// Why the hooks began a capture by themselves.
enum board_cause {
    BOARD_CAUSE_NONE,
    BOARD_CAUSE_KEY,
    BOARD_CAUSE_SPIKE,
};

// Why the program's clock is out of reach.
enum board_lack {
    BOARD_LACKS_NOTHING,
    BOARD_LACKS_PRELOAD,
    BOARD_LACKS_WINDOWS_HOOKS,
};

struct board_frame {
    uint64_t number;
    uint64_t ended_at, duration;
    uint8_t is_disturbed; // it was the first, or a capture or a pause fell in it
    uint8_t has_actions;
    uint32_t actions[ACTION_COUNT];
    uint32_t width, height;
    uint32_t counters_serial; // of the choice that `counters` follows
    double counters[BOARD_COUNTER_LIMIT];
};

struct board_offer {
    char name[BOARD_NAME_SIZE], unit[BOARD_NAME_SIZE], description[BOARD_TEXT_SIZE];
};

struct board_preview {
    uint64_t frame;
    uint32_t width, height;
    uint8_t pixels[BOARD_PREVIEW_SIDE * BOARD_PREVIEW_SIDE * 4];
};

// Where there are two of a thing and a serial, the current one is at `serial % 2`. The writer fills
// the other and then raises the serial, so nobody ever waits for a writer, which may have died.
struct board {
    // Written by the tool.
    _Atomic uint32_t is_live; // under `run`
    _Atomic uint32_t shows_hud;
    _Atomic uint32_t capture_key;
    _Atomic uint32_t pause;
    _Atomic uint64_t spike;          // a longer frame has the next one captured; 0 for none
    _Atomic uint64_t previews_until; // somebody is looking
    _Atomic uint32_t previews_all;   // the frame that comes next may be the last for a while
    _Atomic uint32_t counters_serial;
    char counters[2][BOARD_COUNTER_LIMIT][BOARD_NAME_SIZE]; // an empty name ends them
    struct timeline timeline;
    // How far the wall clock is ahead, lately. It is the one clock that Windows and Linux share.
    _Atomic int64_t wall_lead;

    // Written by the hooks. Each count is raised after its item is whole.
    _Atomic uint32_t lacks_clock; // an enum board_lack
    _Atomic uint32_t is_held;
    _Atomic uint32_t cause;
    _Atomic uint32_t offer_count, log_count, preview_serial;
    _Atomic uint64_t frame_count;
    char api[BOARD_NAME_SIZE], window_system[BOARD_NAME_SIZE], driver[BOARD_TEXT_SIZE];
    struct board_offer offers[BOARD_OFFER_LIMIT];
    char log[BOARD_LOG_LIMIT][BOARD_TEXT_SIZE];
    struct board_preview previews[2];
    struct board_frame frames[BOARD_FRAME_LIMIT]; // a ring
};
