// Why a program ended without giving a capture.
#pragma once

#include "app/launch/program.h"
#include "app/options.h"
#include "base/bytes.h"
#include "calls/channel.h"

struct shortfall {
    const struct program *program;
    const struct options *options;
    bool connected;     // some process made a context
    bool began;         // some process sent part of a capture
    char other_api[32]; // what a process used that --api ruled out, or ""
    uint64_t frames;    // the most that any one process made
    enum frame_end frame_end;
    int status; // the wait status of that process, or else of the first
};

void shortfall_explain(const struct shortfall *shortfall, struct error *error);
// Such as "exited with status 1", from a wait status.
void shortfall_describe_ending(struct bytes *text, int status);
