// How a process's clock runs. Callers hold the session's lock.
#pragma once

#include "app/live/process.h"

// Fails if the process has ended, or its clock is out of reach.
bool pace_check(const struct process *process, struct error *error);

// BOARD_RUNNING resumes.
void pace_pause(struct process *process, enum board_pause pause);
// Pauses in replay mode, but a clock that runs goes on until `pace_pause`. So the frame that is to
// be held takes time, as any other.
void pace_hold(struct process *process);
// It takes effect once the process is not paused.
void pace_set_speed(struct process *process, double speed);
// Moves a clock that stands still.
void pace_advance(struct process *process, uint64_t nanoseconds);
// How many times the program has read its clock while that stood still.
struct pace_readings {
    uint64_t all, presenter; // the second is the thread that last presented
};
struct pace_readings pace_readings(const struct process *process);
