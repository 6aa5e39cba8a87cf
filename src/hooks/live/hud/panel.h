// The HUD's picture.
#pragma once

#include "hooks/live/hud/hud.h"

enum {
    PANEL_HISTORY = 80 // frames in the graph
};

struct panel_facts {
    double milliseconds;          // a frame, lately; 0 until one has ended
    float history[PANEL_HISTORY]; // milliseconds, oldest first, and 0 before the first frame
    bool is_paused;
    double speed;
    uint64_t captured_frame; // or 0 for no note
    size_t counter_count;
    struct hud_counter counters[BOARD_COUNTER_LIMIT];
};

// A zeroed one is empty. The pixels are from malloc.
struct panel {
    uint8_t *pixels;
    int width, height;
};

void panel_paint(struct panel *panel, const struct panel_facts *facts);
