// Why a program ended without giving a capture.
#pragma once

#include "app/launch/program.h"
#include "app/options.h"
#include "base/bytes.h"
#include "calls/channel.h"
#include "calls/door.h"

struct shortfall {
    const struct program *program;
    const struct options *options;
    bool connected;     // some process made a context
    bool began;         // some process sent part of a capture
    char other_api[32]; // what a process used that --api ruled out, or ""
    uint64_t frames;    // the most that any one process made
    enum frame_end frame_end;
    bool has_wine;
    uint32_t exception;   // that ended a Windows program, or 0
    struct knock trouble; // the most telling of a Windows program's; KNOCK_ENTER if there is none
    int status;           // the wait status of that process, or else of the first
};

// Takes news from the lobby. Returns whether it shows that a program cannot be captured as asked.
bool shortfall_hear(struct shortfall *shortfall, const struct knock *knock, bool is_connected);
// Says what such news means.
void shortfall_explain_knock(const struct shortfall *shortfall, const struct knock *knock,
                             struct error *error);
void shortfall_explain(const struct shortfall *shortfall, struct error *error);
// Such as "exited with status 1".
void shortfall_describe_ending(struct bytes *text, const struct shortfall *shortfall);
