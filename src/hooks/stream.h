// The program's end of the channel (calls/channel.h). Each API's hooks have a copy of their own,
// and callers hold those hooks' lock.
#pragma once

#include "calls/channel.h"
#include "hooks/tether.h"

// Connects, the first time that a process calls it.
void stream_connect(bool program_asks);
// NULL unless connected to a tool of this build. Neither of these needs the lock.
struct channel *stream_channel(void);
struct tether stream_tether(void);
// Where frames end. `program_asks` settled it, if the user did not choose.
enum frame_end stream_frame_end(void);
// In the child of a fork, which must not write into its parent's ring.
void stream_forget(void);

// Whether the user asked for Vulkan by name, and so not for an API that runs on it.
bool stream_wants_vulkan(void);
// Whether the user asked for every byte of every buffer.
bool stream_wants_all_buffers(void);
bool stream_wants_stacks(void);

// If the tool has asked for the frame that begins now: takes the request and opens the stream.
bool stream_open(void);
// Counts a frame, and ends the stream if it was the last that the tool wanted.
void stream_end_frame(void);
// False once the stream has ended, or the tool has cancelled it or gone. Sending then does nothing.
bool stream_is_open(void);
// Rises each time that the stream opens, from 1.
unsigned stream_serial(void);

void stream_call(const struct call *call);
// See MESSAGE_STACK.
void stream_stack(uint32_t number, const void *places, size_t size);
void stream_property(const char *key, const char *value);
// Says what could not be recorded, which makes the capture incomplete.
void stream_incomplete(const char *format, ...) __attribute__((format(printf, 1, 2)));
