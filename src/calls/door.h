// How a Windows program under Wine reaches the `drawscope` that started it.
//
// It cannot reach the socket of calls/channel.h, but it can open files. So it opens the tool's own
// descriptors, as /proc/PID/fd/N, which the kernel allows to no other user and which leave nothing
// behind. The door is two pipes: knocks go in by one, and offers come out by the other.
//
// After KNOCK_ENTER a process reads an offer, maps its memory and opens its pipe, and says so with
// KNOCK_SEATED. The tool fills in the request, and raises the channel's `answers`. From then on the
// pipe carries the wake-ups, and `answers` stands for the bytes that a socket would bring back.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define DOOR_VARIABLE "DRAWSCOPE_DOOR"
// In the `windows` folder beside the preloaded hooks.
#define DOOR_STARTER_NAME "drawscope-start.exe"
#define DOOR_HOOKS_NAME "drawscope-d3d.dll"

// The inode tells that the descriptor, or the process's id, has not been used again.
struct door_file {
    uint64_t descriptor, inode;
};

struct door_address {
    uint64_t tool;
    struct door_file knocks, offers;
    uint64_t is_live; // under `run`
};

struct door_offer {
    struct door_file memory, pipe;
};

enum knock_kind {
    KNOCK_ENTER,
    KNOCK_SEATED,
    // The rest only say what has happened, and but for the first, to which program.
    KNOCK_WINE,      // Wine is being started
    KNOCK_NOT_FOUND, // what Wine was asked to run
    KNOCK_32_BIT,
    KNOCK_CRASHED,
    // From the Linux hooks, which stay idle beneath Direct3D.
    KNOCK_BENEATH, // it has a context or an instance there
    KNOCK_PRESENTED,
};

// It is less than PIPE_BUF, and so arrives whole.
struct knock {
    uint32_t kind;
    uint32_t direct3d;  // the version; 11 stands for 10 too, and 7 for all before 8
    uint64_t seat;      // the inode of the offer's memory
    int32_t process;    // Linux's id, where it is known
    uint32_t exception; // that it crashed with
    uint8_t is_on_vulkan, has_hooks;
    char program[230]; // UTF-8
};

// Whether --api names an API that Direct3D may run on. It may be NULL or "".
static inline bool door_wants_lower(const char *api)
{
    return api && *api && strncmp(api, "d3d", 3);
}

// The variable holds the address's numbers in their order. It may be NULL.
bool door_read_address(const char *variable, struct door_address *address);
