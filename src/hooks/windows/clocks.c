#include "hooks/windows/clocks.h"

#include "base/clock.h"
#include "base/memory.h"
#include "hooks/live/keeper.h"
#include "hooks/windows/loader.h"
#include "hooks/windows/patch.h"

#include <mmsystem.h>

#define SECOND INT64_C(1000000000)
#define MILLISECOND INT64_C(1000000)
#define TICK 100 // of a FILETIME, in nanoseconds
#define TETHER_INTERVAL (SECOND / 20)
#define CALLER __builtin_return_address(0)

// The system's own functions.
static struct {
    BOOL(WINAPI *counter)(LARGE_INTEGER *);
    ULONGLONG(WINAPI *ticks)(void);
    void(WINAPI *file_time)(FILETIME *), (WINAPI * precise_file_time)(FILETIME *);
    LONG(WINAPI *native_time)(LARGE_INTEGER *);
    void(WINAPI *system_time)(SYSTEMTIME *), (WINAPI * local_time)(SYSTEMTIME *);
    BOOL(WINAPI *unbiased)(ULONGLONG *);
    void(WINAPI *unbiased_precise)(ULONGLONG *), (WINAPI * interrupt)(ULONGLONG *),
        (WINAPI * interrupt_precise)(ULONGLONG *);
    DWORD(WINAPI *media)(void);
    MMRESULT(WINAPI *media_system)(MMTIME *, UINT);
} real;

static struct board *_Atomic followed;
static struct tether followed_tether;
static _Atomic DWORD presenter;

// A clock as the program sees it: the timeline's time and a lead, which is set at the first reading
// after the user has touched the clock.
struct face {
    int64_t unit; // in nanoseconds
    bool has_lead;
    int64_t lead; // in units
    // What the program last read before then. A coarse clock lags by more at one time than another.
    _Atomic int64_t last_real;
};

static struct face tick_face = {.unit = MILLISECOND}, media_face = {.unit = MILLISECOND},
                   wall_face = {.unit = TICK}, unbiased_face = {.unit = TICK},
                   interrupt_face = {.unit = TICK}, counter_face = {.unit = 1};

// Guards the faces' leads, and `pace`.
static SRWLOCK lock = SRWLOCK_INIT;

static struct {
    uint32_t serial;
    struct timeline_stretch stretch; // its `real` is on our own clock
    int64_t lag;                     // of the tool's clock behind ours, when it began
    int64_t latest, tether_tried_at;
    bool is_orphaned;
} pace;

enum board_lack keeper_follow(struct board *board, struct tether tether)
{
    static atomic_bool is_following;
    if (!atomic_exchange(&is_following, true)) {
        followed_tether = tether;
        followed = board;
    }
    return BOARD_LACKS_NOTHING;
}

void keeper_forget(void)
{
    followed = NULL;
}

void keeper_note_presenter(void)
{
    presenter = GetCurrentThreadId();
}

// Each function reads the real clock first, and only then asks whether that will do. So a reading
// that is left alone is earlier than the tool's first change.
static bool is_altered(const void *caller)
{
    const struct board *board = followed;
    return board && board->timeline.serial && !loader_is_beneath_program(caller);
}

// The two clocks drift apart, so they are compared anew for each stretch. Of several tries the
// least is the one that nothing interrupted.
static int64_t measure_lag(const struct board *board)
{
    int64_t lag = INT64_MAX;
    for (int attempt = 0; attempt < 4; attempt++) {
        int64_t tools = (int64_t)tether_time(board), own = (int64_t)clock_now();
        lag = MINIMUM(lag, own - tools);
    }
    return lag;
}

static void follow_timeline(struct board *board)
{
    uint32_t serial;
    struct timeline_stretch stretch = timeline_current(&board->timeline, &serial);
    if (serial == pace.serial || pace.is_orphaned)
        return;
    pace.serial = serial;
    pace.lag = measure_lag(board);
    pace.stretch = stretch;
    pace.stretch.real += pace.lag;
}

// A program that draws nothing while paused still reads its clock, so the tool is missed here.
static void try_tether(int64_t now)
{
    if (pace.stretch.speed == 1 || now - pace.tether_tried_at < TETHER_INTERVAL)
        return;
    pace.tether_tried_at = now;
    pace.is_orphaned = !tether_holds(followed_tether, 0);
    if (pace.is_orphaned)
        pace.stretch = (struct timeline_stretch){now, timeline_seen(&pace.stretch, now), 1};
}

// What the program is to see of a clock that really reads `actual` now.
static int64_t read_face(struct face *face, int64_t actual)
{
    struct board *board = followed;
    int64_t now = (int64_t)clock_now();
    AcquireSRWLockExclusive(&lock);
    follow_timeline(board);
    try_tether(now);
    if (pace.stretch.speed == 0) {
        board->timeline.readings++;
        board->timeline.presenter_readings += presenter == GetCurrentThreadId();
    }
    pace.latest = MAXIMUM(pace.latest, timeline_seen(&pace.stretch, now));
    int64_t seen = pace.latest / face->unit;
    if (!face->has_lead)
        face->lead = MAXIMUM(actual - (now - pace.lag) / face->unit, face->last_real - seen);
    face->has_lead = true;
    seen += face->lead;
    ReleaseSRWLockExclusive(&lock);
    return seen;
}

static int64_t read_clock(struct face *face, int64_t actual, const void *caller)
{
    if (is_altered(caller))
        return read_face(face, actual);
    const struct board *board = followed;
    if (board && !board->timeline.serial)
        atomic_store_explicit(&face->last_real, actual, memory_order_relaxed);
    return actual;
}

static BOOL WINAPI read_counter(LARGE_INTEGER *count)
{
    BOOL result = real.counter(count);
    if (!followed || !result)
        return result;
    LARGE_INTEGER frequency;
    QueryPerformanceFrequency(&frequency);
    int64_t rate = frequency.QuadPart;
    int64_t actual = count->QuadPart / rate * SECOND + count->QuadPart % rate * SECOND / rate;
    int64_t seen = read_clock(&counter_face, actual, CALLER);
    if (seen != actual)
        count->QuadPart = seen / SECOND * rate + (seen % SECOND * rate + SECOND - 1) / SECOND;
    return result;
}

static ULONGLONG WINAPI read_ticks_64(void)
{
    return read_clock(&tick_face, (int64_t)real.ticks(), CALLER);
}

static DWORD WINAPI read_ticks(void)
{
    return read_clock(&tick_face, (int64_t)real.ticks(), CALLER);
}

// It wraps round, and is within a tick of a clock that does not.
static DWORD read_media_clock(DWORD actual, const void *caller)
{
    int64_t ticks = (int64_t)real.ticks();
    return read_clock(&media_face, ticks + (int32_t)(actual - (DWORD)ticks), caller);
}

static DWORD WINAPI read_media(void)
{
    return read_media_clock(real.media(), CALLER);
}

static MMRESULT WINAPI read_media_system(MMTIME *time, UINT size)
{
    MMRESULT result = real.media_system(time, size);
    if (!result && size >= sizeof(*time))
        time->u.ms = read_media_clock(time->u.ms, CALLER);
    return result;
}

static void alter_file_time(FILETIME *time, const void *caller)
{
    ULARGE_INTEGER ticks = {.LowPart = time->dwLowDateTime, .HighPart = time->dwHighDateTime};
    ticks.QuadPart = read_clock(&wall_face, (int64_t)ticks.QuadPart, caller);
    *time = (FILETIME){ticks.LowPart, ticks.HighPart};
}

static void WINAPI read_file_time(FILETIME *time)
{
    real.file_time(time);
    alter_file_time(time, CALLER);
}

static void WINAPI read_precise_file_time(FILETIME *time)
{
    real.precise_file_time(time);
    alter_file_time(time, CALLER);
}

// The C runtime's `clock` reads this one.
static LONG WINAPI read_native_time(LARGE_INTEGER *time)
{
    LONG status = real.native_time(time);
    if (!status)
        time->QuadPart = read_clock(&wall_face, time->QuadPart, CALLER);
    return status;
}

static void alter_calendar(SYSTEMTIME *time, bool is_local, const void *caller)
{
    if (!is_altered(caller))
        return;
    FILETIME ticks;
    real.precise_file_time(&ticks);
    alter_file_time(&ticks, caller);
    if (is_local)
        FileTimeToLocalFileTime(&(FILETIME){ticks.dwLowDateTime, ticks.dwHighDateTime}, &ticks);
    FileTimeToSystemTime(&ticks, time);
}

static void WINAPI read_system_time(SYSTEMTIME *time)
{
    real.system_time(time);
    alter_calendar(time, false, CALLER);
}

static void WINAPI read_local_time(SYSTEMTIME *time)
{
    real.local_time(time);
    alter_calendar(time, true, CALLER);
}

static BOOL WINAPI read_unbiased(ULONGLONG *time)
{
    BOOL result = real.unbiased(time);
    if (result)
        *time = read_clock(&unbiased_face, (int64_t)*time, CALLER);
    return result;
}

static void WINAPI read_unbiased_precise(ULONGLONG *time)
{
    real.unbiased_precise(time);
    *time = read_clock(&unbiased_face, (int64_t)*time, CALLER);
}

static void WINAPI read_interrupt(ULONGLONG *time)
{
    real.interrupt(time);
    *time = read_clock(&interrupt_face, (int64_t)*time, CALLER);
}

static void WINAPI read_interrupt_precise(ULONGLONG *time)
{
    real.interrupt_precise(time);
    *time = read_clock(&interrupt_face, (int64_t)*time, CALLER);
}

// kernel32's function may be one of its own, or lead to kernelbase's, so it is never the one that
// we call.
#define BOTH(name, replacement, original)                       \
    {"kernelbase.dll", name, replacement, (void **)(original)}, \
    {                                                           \
        "kernel32.dll", name, replacement, NULL                 \
    }

void clocks_start(void)
{
    static const struct patch patches[] = {
        BOTH("QueryPerformanceCounter", read_counter, &real.counter),
        BOTH("GetTickCount64", read_ticks_64, &real.ticks),
        BOTH("GetTickCount", read_ticks, NULL),
        BOTH("GetSystemTimeAsFileTime", read_file_time, &real.file_time),
        BOTH("GetSystemTimePreciseAsFileTime", read_precise_file_time, &real.precise_file_time),
        BOTH("GetSystemTime", read_system_time, &real.system_time),
        BOTH("GetLocalTime", read_local_time, &real.local_time),
        BOTH("QueryUnbiasedInterruptTime", read_unbiased, &real.unbiased),
        {"kernelbase.dll", "QueryUnbiasedInterruptTimePrecise", read_unbiased_precise,
         (void **)&real.unbiased_precise},
        {"kernelbase.dll", "QueryInterruptTime", read_interrupt, (void **)&real.interrupt},
        {"kernelbase.dll", "QueryInterruptTimePrecise", read_interrupt_precise,
         (void **)&real.interrupt_precise},
        {"ntdll.dll", "NtQuerySystemTime", read_native_time, (void **)&real.native_time},
        {"winmm.dll", "timeGetTime", read_media, (void **)&real.media},
        {"winmm.dll", "timeGetSystemTime", read_media_system, (void **)&real.media_system},
    };
    patch_install(patches, ARRAY_COUNT(patches));
}
