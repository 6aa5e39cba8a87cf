// The time that a program is to see, as a function of the real time. The tool writes it, and the
// hooks read it. All times are nanoseconds.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

// The clocks that run with the wall. The coarse and the alarm ones go by their plain kin.
enum timeline_clock {
    TIMELINE_MONOTONIC,
    TIMELINE_RAW,
    TIMELINE_BOOT,
    TIMELINE_WALL,
    TIMELINE_TAI,
    TIMELINE_CLOCK_COUNT,
};

#ifndef _WIN32
static const clockid_t timeline_clock_ids[TIMELINE_CLOCK_COUNT] = {
    CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_BOOTTIME, CLOCK_REALTIME, CLOCK_TAI};
#endif

// From `real` on, the program's monotonic clock runs from `seen` at this speed.
struct timeline_stretch {
    int64_t real, seen;
    double speed;
};

struct timeline {
    // 0 until the user first touches the clock. The current stretch is at `serial % 2`.
    _Atomic uint32_t serial;
    struct timeline_stretch stretches[2];
    // How far each clock is ahead of the monotonic one. Set once, so that all stand still alike.
    int64_t leads[TIMELINE_CLOCK_COUNT];
    // What each frame adds to a clock that stands still, for a program that cannot bear less.
    _Atomic int64_t creep;
    // The hooks count the program's readings of a clock that stands still, and apart from that
    // those of the thread that last presented.
    _Atomic uint64_t readings, presenter_readings;
};

// The current stretch. `*serial` is 0 if there is none, and the stretch is then the real time's.
static inline struct timeline_stretch timeline_current(const struct timeline *timeline,
                                                       uint32_t *serial)
{
    struct timeline_stretch stretch = {.speed = 1};
    for (*serial = 0; *serial != timeline->serial;) {
        *serial = timeline->serial;
        stretch = timeline->stretches[*serial % 2];
        atomic_thread_fence(memory_order_acquire);
    }
    return stretch;
}

static inline int64_t timeline_seen(const struct timeline_stretch *stretch, int64_t real)
{
    return stretch->seen + (int64_t)((double)(real - stretch->real) * stretch->speed);
}
