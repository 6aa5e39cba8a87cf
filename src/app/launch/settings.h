// What the user has chosen for the hooks in a process.
#pragma once

#include "app/options.h"
#include "calls/channel.h"

struct settings {
    bool is_live; // under `run`
    enum frame_end frame_end;
    bool shows_hud;
    uint32_t capture_key; // an X keysym, or 0
    const char *capture_key_name;
    double spike_ms; // 0 for none
    char counters[BOARD_COUNTER_LIMIT][BOARD_NAME_SIZE];
};

// Checks the options that `capture` and `run` share.
bool settings_read(struct settings *settings, const struct options *options, bool is_live,
                   struct error *error);
// From names with commas between. An empty text chooses none.
bool settings_choose_counters(struct settings *settings, const char *text, struct error *error);
size_t settings_counter_count(const struct settings *settings);

// How far a clock is ahead of the monotonic one. Never too little, so that no clock goes back when
// we take it over.
int64_t settings_measure_lead(clockid_t id);
void settings_write(const struct settings *settings, struct board *board);
