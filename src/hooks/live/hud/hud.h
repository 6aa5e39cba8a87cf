// What the HUD is told, for `live_hud` to show. Any thread may call these, with no lock.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "calls/board.h"

// At the end of each frame: how long it took by the real clock, and how the program's clock runs.
void hud_note_frame(uint64_t duration_ns, bool is_paused, double speed);
// A capture that began at this frame has been taken.
void hud_note_capture(uint64_t frame);

// How many of a window's pixels each of the HUD's covers, either way.
static inline uint32_t hud_scale(uint32_t window_height)
{
    return window_height >= 1400 ? 2 : 1;
}

struct hud_counter {
    char name[BOARD_NAME_SIZE];
    char unit[16];
    double value; // NaN until there is one
};

// The chosen counters, of which there are at most BOARD_COUNTER_LIMIT.
void hud_note_counters(const struct hud_counter *counters, size_t count);
