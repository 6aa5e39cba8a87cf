#include "hooks/live/clock.h"

#include <pthread.h>
#include <string.h>
#include <sys/time.h>
#include <sys/timeb.h>

#include "base/memory.h"
#include "hooks/live/caller.h"
#include "hooks/live/follower.h"
#include "hooks/live/next.h"

#define SECOND INT64_C(1000000000)
// A later deadline means "never", and would overflow.
#define DEADLINE_SECONDS_LIMIT (INT64_C(1) << 32)
#define WAIT_LIMIT (1e9 * SECOND)

NEXT(clock_gettime)
NEXT(gettimeofday)
NEXT(time)
NEXT(timespec_get)

static struct timeline untouched;
static struct timeline *_Atomic followed = &untouched;
static atomic_bool is_following;
static _Atomic pthread_t presenter;
static struct follower follower;

// What the child of a fork keeps of its parent's clock.
static struct {
    bool is_set;
    int64_t shift, leads[TIMELINE_CLOCK_COUNT];
} inherited;

static int64_t nanoseconds_of(const struct timespec *time)
{
    return time->tv_sec * SECOND + time->tv_nsec;
}

static struct timespec timespec_of(int64_t nanoseconds)
{
    return (struct timespec){nanoseconds / SECOND, nanoseconds % SECOND};
}

static int64_t read_real(enum timeline_clock clock)
{
    struct timespec now;
    next_clock_gettime()(timeline_clock_ids[clock], &now);
    return nanoseconds_of(&now);
}

// TIMELINE_CLOCK_COUNT for one that counts a processor's time, or belongs to a device.
static enum timeline_clock clock_of(clockid_t id)
{
    id = id == CLOCK_MONOTONIC_COARSE                                ? CLOCK_MONOTONIC
         : id == CLOCK_REALTIME_COARSE || id == CLOCK_REALTIME_ALARM ? CLOCK_REALTIME
         : id == CLOCK_BOOTTIME_ALARM                                ? CLOCK_BOOTTIME
                                                                     : id;
    enum timeline_clock clock = 0;
    while (clock < TIMELINE_CLOCK_COUNT && timeline_clock_ids[clock] != id)
        clock++;
    return clock;
}

// Whether the user has ever touched the clock. Until then it is left alone.
static bool clock_is_touched(void)
{
    return followed->serial || inherited.is_set;
}

struct reading {
    int64_t seen; // on the monotonic clock
    double speed;
    const int64_t *leads;
};

static struct reading take_reading(void)
{
    struct timeline *timeline = followed;
    struct timeline_stretch stretch = timeline_current(timeline, &(uint32_t){0});
    int64_t seen =
        follower_read(&follower, &stretch, read_real(TIMELINE_MONOTONIC), inherited.shift);
    follower_count_reading(timeline, &stretch, presenter == pthread_self());
    return (struct reading){seen, stretch.speed,
                            inherited.is_set ? inherited.leads : timeline->leads};
}

static void inherit(void)
{
    if (clock_is_touched()) {
        struct reading reading = take_reading();
        inherited.shift = reading.seen - read_real(TIMELINE_MONOTONIC);
        memmove(inherited.leads, reading.leads, sizeof(inherited.leads));
        inherited.is_set = true;
    }
    followed = &untouched;
    follower.orphaned_at = 0;
    follower.crept = 0;
    is_following = false;
}

EXPORTED bool drawscope_follow_timeline(struct timeline *timeline, struct tether tether)
{
    if (!timeline)
        inherit();
    if (!timeline || atomic_exchange(&is_following, true))
        return false;
    follower.tether = tether;
    followed = timeline;
    return true;
}

EXPORTED void drawscope_note_presenter(void)
{
    presenter = pthread_self();
    follower_end_frame(&follower, followed);
}

// The clocks of the calendar and of the machine's uptime are decades apart.
static enum timeline_clock guess_clock(const struct reading *reading, int64_t deadline)
{
    return deadline > reading->seen + reading->leads[TIMELINE_WALL] / 2 ? TIMELINE_WALL
                                                                        : TIMELINE_MONOTONIC;
}

const struct timespec *clock_real_deadline(clockid_t id, const struct timespec *deadline,
                                           struct timespec *space, const void *caller)
{
    if (!clock_is_touched() || !deadline || caller_needs_real_time(caller))
        return deadline;
    // What is invalid must be refused as before, and zero disarms a timer.
    enum timeline_clock clock = clock_of(id);
    if ((clock == TIMELINE_CLOCK_COUNT && id != CLOCK_UNKNOWN) || deadline->tv_sec < 0 ||
        deadline->tv_sec > DEADLINE_SECONDS_LIMIT || deadline->tv_nsec < 0 ||
        deadline->tv_nsec >= SECOND || !nanoseconds_of(deadline))
        return deadline;

    struct reading reading = take_reading();
    if (id == CLOCK_UNKNOWN)
        clock = guess_clock(&reading, nanoseconds_of(deadline));
    int64_t left = nanoseconds_of(deadline) - reading.seen - reading.leads[clock];
    // A clock that stands still would never get there, so the wait lasts as long as it was meant
    // to.
    if (left > 0 && reading.speed != 0 && reading.speed != 1)
        left = (int64_t)MINIMUM((double)left / reading.speed + 1, WAIT_LIMIT);
    int64_t real = read_real(clock) + left;
    *space = timespec_of(MAXIMUM(real, 1));
    return space;
}

// Each function below reads the real clock first, and only then asks whether that will do. So a
// reading that is left alone is earlier than the tool's first change.
static bool read_seen(clockid_t id, struct timespec *now, const void *caller)
{
    if (!clock_is_touched())
        return false;
    enum timeline_clock clock = clock_of(id);
    if (clock == TIMELINE_CLOCK_COUNT || caller_needs_real_time(caller))
        return false;
    struct reading reading = take_reading();
    *now = timespec_of(reading.seen + reading.leads[clock]);
    return true;
}

static struct timespec read_clock(clockid_t id, const void *caller)
{
    struct timespec now;
    next_clock_gettime()(id, &now);
    read_seen(id, &now, caller);
    return now;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names

EXPORTED int clock_gettime(clockid_t id, struct timespec *now)
{
    int result = next_clock_gettime()(id, now);
    if (!result)
        read_seen(id, now, CALLER);
    return result;
}

EXPORTED int timespec_get(struct timespec *now, int base)
{
    int result = next_timespec_get()(now, base);
    if (result == TIME_UTC)
        read_seen(CLOCK_REALTIME, now, CALLER);
    return result;
}

// Under another name, since libc declares that `now` is never NULL and yet allows it.
EXPORTED int read_time_of_day(struct timeval *now, void *zone) __asm__("gettimeofday");
int read_time_of_day(struct timeval *now, void *zone)
{
    int result = next_gettimeofday()(now, zone);
    struct timespec seen;
    if (!result && now && read_seen(CLOCK_REALTIME, &seen, CALLER))
        *now = (struct timeval){seen.tv_sec, seen.tv_nsec / 1000};
    return result;
}

EXPORTED time_t time(time_t *copy)
{
    struct timespec now = {.tv_sec = next_time()(NULL)};
    read_seen(CLOCK_REALTIME, &now, CALLER);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

EXPORTED int ftime(struct timeb *now)
{
    struct timespec seen = read_clock(CLOCK_REALTIME, CALLER);
    *now = (struct timeb){.time = seen.tv_sec, .millitm = (unsigned short)(seen.tv_nsec / 1000000)};
    return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// libstdc++'s clocks would reach clock_gettime by themselves, but as that library's own calls, and
// a driver or a layer that is written in C++ would then pass for the program.
EXPORTED int64_t read_steady_clock(void) __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
int64_t read_steady_clock(void)
{
    struct timespec now = read_clock(CLOCK_MONOTONIC, CALLER);
    return nanoseconds_of(&now);
}

EXPORTED int64_t read_system_clock(void) __asm__("_ZNSt6chrono3_V212system_clock3nowEv");
int64_t read_system_clock(void)
{
    struct timespec now = read_clock(CLOCK_REALTIME, CALLER);
    return nanoseconds_of(&now);
}
