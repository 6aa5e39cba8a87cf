// The socket to `drawscope`, as a sign that it is still there. All of this is async-signal-safe,
// and none of it is a point of cancellation.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct tether {
    int socket;
    ino_t inode;
};

// A program may close descriptors that it never opened, and reuse their numbers.
bool tether_is_ours(struct tether tether);
// Waits for up to this long, which must be under a second, for the tool to go. Keeps errno.
bool tether_holds(struct tether tether, long milliseconds);
