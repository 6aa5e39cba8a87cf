// When a capture begins and ends, and how each context joins it.
//
// Nothing is saved when a capture begins. A context is saved just before its first call in the
// capture, on its own thread, and a share group with the first of its contexts. What never runs in
// the frame is left out.
#pragma once

#include "hooks/gl/context.h"

// The number of the running capture, from 1, or 0 if there is none. Needs no lock.
unsigned capture_epoch(void);

// Has the context join the running capture if need be, and returns whether its next call, which may
// be NULL, is to be recorded. Without the lock.
bool capture_admit(struct context *context, const struct call *call);

// These need the lock.
// At the start and the end of a frame. `from_start` is for one before which there was no context.
void capture_begin_if_asked(bool from_start);
void capture_end_frame(void);
// Whether the capture may turn out to have no presented image.
bool capture_may_not_present(void);
// Whether the context has joined the capture, and that is still running.
bool capture_includes(const struct context *context);
// Names the context's API and driver as the capture's.
void capture_describe(const struct context *context);
// Sends a measured call of the program's.
void capture_send(const struct context *context, struct call *call, uint64_t start, uint64_t end);
// A name for the prologue to give an object that has none.
GLuint capture_alias(void);
void capture_stop(void);
