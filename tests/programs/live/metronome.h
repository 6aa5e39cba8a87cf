#pragma once

#include <stdbool.h>
#include <time.h>

#define SIDE 32

static inline long long nanoseconds_of(struct timespec time)
{
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* The monotonic clock: as the program sees it, as the kernel has it, and as a layer sees it. */
long long clocks_seen(void);
long long clocks_real(void);
long long stopwatch_read(void);
int stopwatch_timed_waits(void);

/* Each prints a line of JSON. */
void clocks_report(int frame);
void waits_report(int milliseconds);

/* From now on a thread and a signal handler read the clock, and end the program if it goes back. */
void clocks_guard(void);

void window_gl_open(void);
void window_gl_grab_server(bool grabs);
void window_gl_present(const float color[4]);
void window_vulkan_open(void);
void window_vulkan_present(const float color[4]);
