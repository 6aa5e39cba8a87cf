// A context, and the handles that lead to it.
#pragma once

#include "counters/kit.h"
#include "counters/pass.h"
#include "counters/session.h"
#include "counters/system.h"

// A handle is a serial number above the place of a seat. A seat's contexts and sessions draw on one
// run of serials, so no handle comes twice.
enum {
    SEAT_BITS = 10,
    SEAT_COUNT = 1 << SEAT_BITS
};

struct live {
    struct plan *plan;                     // NULL unless it has been started
    uint64_t frames;                       // those that have ended
    uint64_t first_serial, pending_serial; // no frame before the second is still to be read
    enum drawscope_status lost; // why a frame that was just read has no values, for the log
    // The sources that wait go round a frame's samples: the next turn, and the most samples that a
    // frame of this round has had.
    struct turn turn;
    uint32_t most_samples;
};

struct context {
    struct seat *seat;
    uint64_t serial; // its own; its sessions' follow
    struct platform *platform;
    struct inventory inventory;
    struct plan *plans;
    struct shelf shelf;

    struct session *ring; // a session's place is its serial modulo the size
    uint32_t ring_size;
    struct session *open;
    struct pass pass;
    struct live live;
};

// Seats are never freed, so that a stale handle can be checked safely.
struct seat {
    system_mutex lock;
    struct context *context;
    uint64_t serial; // the last one given out
    // The handle of the session whose pass is open, or 0. Samples check it without the lock.
    _Atomic uint64_t sampling;
};

extern struct seat context_seats[SEAT_COUNT];

static inline struct seat *seat_of(uint64_t handle)
{
    return &context_seats[handle & (SEAT_COUNT - 1)];
}

static inline uint64_t seat_handle(const struct seat *seat, uint64_t serial)
{
    return serial << SEAT_BITS | (uint64_t)(seat - context_seats);
}

// It owns the platform, whatever it returns.
enum drawscope_status context_from_platform(struct platform *platform, uint32_t sessions,
                                            drawscope_context *handle);

static inline struct seat *seat_lock(uint64_t handle)
{
    system_lock(&seat_of(handle)->lock);
    return seat_of(handle);
}

// This locks the seat whatever it returns.
enum drawscope_status context_lock(drawscope_context handle, struct context **context);

// Logs a failure, and returns the status.
static inline enum drawscope_status context_unlock(uint64_t handle, enum drawscope_status status)
{
    system_unlock(&seat_of(handle)->lock);
    return status_report(status);
}

// Fails unless `commands` is a command buffer in Vulkan, or NULL in any other API.
enum drawscope_status context_check_commands(const struct context *context, const void *commands);

#define require_argument(pointer) \
    ((pointer) ? DRAWSCOPE_OK     \
               : status_fail(DRAWSCOPE_BAD_ARGUMENT, "%s: `%s` is NULL.", __func__, #pointer))
