// Wine's standard output and error, which pass through the keeper.
//
// When the driver faults inside a GL call, Wine makes that call return as if nothing had happened,
// and only writes a warning. A replay that went on would be wrong. So each write stops the program
// until the keeper has read it, and a fault is then known while its event is still the present one.
// The same goes for a shader that the driver refuses, where Wine draws with the one before.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "replay/replay.h"

// For WINEDEBUG.
#define CHATTER_CHANNELS "warn+opengl,fixme+d3d_shader"

struct chatter {
    int pipe, out;       // where it is read from, and passed on to, which may be -1
    bool passes_shaders; // what is said of those was asked for
    struct replay_progress *progress;
    struct bytes line;
    bool has_faulted;
};

// From now on each write sends the program SIGSTOP.
void chatter_hold(const struct chatter *chatter, pid_t program);
// Passes on all that has come. At its end, `pipe` becomes -1.
void chatter_read(struct chatter *chatter);
