// The keeper: a process that starts Wine and its display, and outlives the worker in order to end
// them. It is in a session of its own, and adopts each process that Wine leaves, so nothing stays
// behind however the worker or the tool ends.
#pragma once

#include <sys/types.h>

#include "replay/replay.h"

struct keeper_job {
    const char *wine;
    const char *arguments[3]; // the Windows program, and up to two more
    const char *channels;     // for WINEDEBUG
    int log;                  // for what Wine writes, or -1 for standard error
    const char *log_path;     // as Windows has it
    struct replay_progress *progress;
    int tool; // the worker's socket, which is held open until all have ended
};

struct keeper {
    pid_t process;
    int lifeline;   // all is ended when this is closed
    int connection; // the Windows program's standard input
};

// Returns once the display is ready.
bool keeper_start(struct keeper *keeper, const struct keeper_job *job, struct error *error);
// Waits until the Windows program has ended, and the rest with it. Returns its exit status, which
// for a signal is LINK_SIGNALLED and the signal's number.
int keeper_await(const struct keeper *keeper);
// Ends all, and returns likewise.
int keeper_stop(struct keeper *keeper);
