// The program's end of the channel (calls/channel.h). Callers hold the hooks' lock.
#pragma once

#include "calls/channel.h"

// Connects, the first time that a process calls it.
void stream_connect(bool program_asks);
// Where frames end. `program_asks` settled it, if the user did not choose.
enum frame_end stream_frame_end(void);
// In the child of a fork, which must not write into its parent's ring.
void stream_forget(void);

void stream_count_frame(void);
// If the tool has asked for the frame that begins now: takes the request, opens the stream and
// returns how many frames it wants. Otherwise 0.
uint64_t stream_open(void);
// False once the stream has ended, or the tool has cancelled it or gone. Sending then does nothing.
bool stream_is_open(void);
uint64_t stream_frames(void);

void stream_call(const struct call *call);
void stream_property(const char *key, const char *value);
// Says what could not be recorded, which makes the capture incomplete.
void stream_incomplete(const char *format, ...) __attribute__((format(printf, 1, 2)));
void stream_end(void);
