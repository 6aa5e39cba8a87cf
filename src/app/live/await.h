// Waiting for a process to make a frame. Callers hold the session's lock, which is let go
// meanwhile.
#pragma once

#include "app/live/state.h"

struct await {
    struct session *session;
    struct process *process;
    uint64_t timeout;  // with no progress
    uint64_t advanced; // how far the clock had to be moved to get a frame
};

// One command at a time waits for a process's frames. If this works, `await_end` must follow.
bool await_begin(struct await *await, struct error *error);
void await_end(struct await *await);

// Before the clock of a paused program is moved: its next frame may be the last for a while.
void await_want_previews(struct await *await);
// For a frame that began after now, or the last that the program will make before it rests.
bool await_frame(struct await *await, struct error *error);
// For a capture of the next frame, which becomes the process's outcome.
bool await_capture(struct await *await, const char *cause, struct error *error);
