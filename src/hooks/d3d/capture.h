// The running capture, and how calls and objects get into it.
#pragma once

#include "hooks/d3d/object.h"

extern atomic_uint capture_running;

// The number of the running capture, from 1, or 0 if there is none. Needs no lock.
static inline unsigned capture_epoch(void)
{
    return atomic_load_explicit(&capture_running, memory_order_relaxed);
}

// The rest need the lock, and take linked arguments.

// If the tool has asked for the frame that begins now: opens the stream, starts to record, and
// returns true.
bool capture_begin_if_asked(void);
// Ends a frame in the stream, and the capture if that was its last.
void capture_end_frame(void);

// How many events have been sent.
uint64_t capture_event_count(void);

// Sends a call of our own making, after describing each object that it names. `flags` is
// CALL_PROLOGUE or CALL_HIDDEN. Its context is that of the first object's device.
void capture_emit(enum method_id id, const void *arguments, unsigned flags);
#define EMIT(flags, name, ...) capture_emit(METHOD_##name, &(struct name){__VA_ARGS__}, flags)

// Puts an object's definition and its name into the prologue, if the capture lacks it, and calls
// `watch_describe`. Accepts NULL.
void capture_describe(struct object *object);

static inline bool capture_has(const struct object *object)
{
    return capture_epoch() && object->described_in == capture_epoch();
}

// The rest is for this folder's top level.

// Who made a call of the program's, and when.
struct capture_origin {
    uint32_t thread, stack;
    uint64_t gap_ns, cpu_ns;
};

// A number for this thread that no other has had. Needs no lock.
uint32_t capture_thread(void);
void capture_send(enum method_id id, const void *arguments, const struct capture_origin *origin);
// As in `struct call`.
uint32_t capture_error(enum method_id id, const void *arguments);
enum action capture_action(enum method_id id, const void *arguments);
// Describes each object that a call names.
void capture_describe_all(enum method_id id, const void *arguments);
// Describes an object that the call about to be sent has made.
void capture_welcome(struct object *object);
// Stops recording if the tool no longer listens.
void capture_check(void);

// These take the lock, and hold for every capture from now on.
void capture_always_incomplete(const char *format, ...) __attribute__((format(printf, 1, 2)));
void capture_note_hidden(const char *name);
