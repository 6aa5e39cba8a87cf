// What passes between the worker's module, replay/wine/, and the Windows program that it starts.
//
// The program's standard input is a connection that goes both ways. Its arguments are the paths of
// a file that holds a `struct replay_progress` and, if it listens, of the journal (messages.h).
// LINK_LOG_VARIABLE then has the path of a file to which Wine adds its warnings.
// It sends LINK_READY, and gets a `struct link_opening`. Then it gets the requests of
// replay/protocol.h, and sends each reply after a LINK_REPLY.
//
// If it crashes, its exit status is LINK_SIGNALLED and the number of Linux's signal for that fault.
#pragma once

#include <stdint.h>

#define LINK_PROGRAM "windows/drawscope-replay.exe"
#define LINK_LOG_VARIABLE "DRAWSCOPE_WINE_LOG"

enum {
    LINK_SIGNALLED = 128
};

enum link_note_kind {
    LINK_READY = 1,
    // Is answered by an error code of 64 bits, and then the content or a `struct error`.
    LINK_CONTENT,
    LINK_REPLY,
};

// From the program.
struct link_note {
    uint64_t kind;
    uint64_t content; // its number
};

// Blocks follow, each after its size in 64 bits: first the tables, and then the prologue's and the
// frames' calls as calls/codec.h has them, up to an empty block.
//
// The tables are the signatures, the properties, and the reasons for being incomplete. Each list
// comes after its length, and each text after its size.
struct link_opening {
    uint64_t has_capture; // or else nothing follows
};
