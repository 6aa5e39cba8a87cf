// What ties a process to `drawscope`: a socket on Linux, and on Windows a pipe (calls/door.h). It
// is all that the stream needs of the system.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct board;
struct channel;

struct tether {
    intptr_t handle;
    uint64_t inode;
    uint64_t far_end; // on Windows, the tool's descriptor
};

// NULL if there is no tool.
struct channel *tether_connect(struct tether *tether);
void tether_release(struct tether tether, struct channel *channel);
// What --api named, or "".
const char *tether_wanted_api(void);

// Each returns false if the tool is known to have gone. The second waits for its answer.
bool tether_wake(struct tether tether);
bool tether_report_full(struct tether tether, const struct channel *channel);
// Waits for up to this long, which must be under a second, for the tool to go. It keeps the last
// error, is async-signal-safe, and is no point of cancellation.
bool tether_holds(struct tether tether, unsigned milliseconds);

// The tool's clock, which the board's times are on.
uint64_t tether_time(const struct board *board);
