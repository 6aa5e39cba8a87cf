// How the hooks in a program talk to the `drawscope` that started it.
//
// A process connects once for each API, when it first makes a context or an instance, and so does
// each forked child that goes on to make one. The socket is a SOCK_STREAM in the abstract
// namespace, and each side checks that the other is the same user. The tool answers with one byte
// and, by SCM_RIGHTS, a sealed memfd that holds a `struct channel` with the request filled in. From
// then on the socket carries only wake-ups, and its closing tells either side that the other is
// gone. A Windows program connects in another way: see calls/door.h.
//
// Messages travel through the ring, so what was recorded survives a crash or an `_exit`.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "calls/board.h"
#include "calls/call.h"

// The socket's name, without its leading NUL.
#define CHANNEL_VARIABLE "DRAWSCOPE_CHANNEL"
// What --api named, or nothing.
#define CHANNEL_API_VARIABLE "DRAWSCOPE_API"

enum {
    CHANNEL_RING_SIZE = 32 << 20,
    // From the hooks: there is something to read. Sent as the ring fills and after MESSAGE_END.
    CHANNEL_WAKE = 'w',
    // From the hooks: the ring is full, and they are blocked until the tool sends any one byte.
    CHANNEL_FULL = 'f',
};

// As `first_frame`: the tool is ready for a capture, which either side may then ask for.
#define CHANNEL_STANDING_BY UINT64_MAX

enum frame_end {
    FRAME_END_UNCHOSEN, // at presents, unless the program includes drawscope/capture.h
    FRAME_END_PRESENT,
    FRAME_END_WAIT, // at presents too
    FRAME_END_REQUEST,
};

// What the tool asks of each process.
struct channel_request {
    uint64_t first_frame, frame_count;
    enum frame_end frame_end;
    bool all_buffers, callstacks;
};

struct channel {
    // Written by the tool. The hooks stay idle unless this equals `channel_build`.
    uint64_t build;
    // The capture begins when frame `first_frame` or any later one does; 0 asks for none. The hooks
    // read it on connecting and at the end of each frame, and set it to 0 when they begin. Frame 1
    // begins on connecting.
    _Atomic uint64_t first_frame;
    _Atomic uint64_t frame_count;
    _Atomic uint32_t frame_end; // the hooks settle it if it is unchosen
    uint32_t all_buffers;       // are kept whole, whether or not the frames use them
    uint32_t callstacks;
    // Requests are numbered from 1, each before its `first_frame` is set. The hooks stop writing
    // for one that is no later than `cancelled`.
    _Atomic uint32_t request, cancelled;
    // How many of the ring's bytes have been read, ever.
    _Atomic uint64_t consumed;
    // Rises once the request is filled in, and after each CHANNEL_FULL.
    _Atomic uint32_t answers;

    // Written by the hooks, and untrusted: the program can scribble here.
    _Atomic uint64_t frames;   // that have ended
    _Atomic uint64_t produced; // may stand inside a message, which can be larger than the ring
    _Atomic uint64_t start;    // of the messages of the request that was last opened
    _Atomic uint32_t opened;
    uint8_t ring[CHANNEL_RING_SIZE];

    struct board board;
};

// A message is its kind as one byte, its payload's size as a LEB128 number, and the payload.
enum message_kind {
    MESSAGE_CALL,       // a call, encoded with its index in `channel_signatures`
    MESSAGE_PROPERTY,   // a key, a NUL and a value; a later value replaces an earlier one
    MESSAGE_INCOMPLETE, // a sentence that names something that could not be recorded; may repeat
    // The next event's call stack: its number, and the first time, each of its places, innermost
    // first. A place is a return address less its module's bias, and that module's build id and
    // path, each after its size. All numbers are LEB128.
    MESSAGE_STACK,
    MESSAGE_END, // all the requested frames have been sent
};

// Properties: "api", "first_frame", "frames", "vendor", "renderer", "version", "window_system"
// and "hidden_extensions" (separated by spaces).

// Generated, and the same in the hooks and the tool of one build.
extern const uint64_t channel_build;
extern const struct signature channel_signatures[];
extern const size_t channel_signature_count;
