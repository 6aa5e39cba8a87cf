#include "hooks/windows/clocks.h"

#include "base/clock.h"
#include "base/memory.h"
#include "hooks/live/follower.h"
#include "hooks/live/keeper.h"
#include "hooks/windows/loader.h"
#include "hooks/windows/patch.h"

#include <mmsystem.h>
#include <winternl.h>

#define SECOND INT64_C(1000000000)
#define MILLISECOND INT64_C(1000000)
#define TICK 100 // of a FILETIME, in nanoseconds
#define NO_LEAD INT64_MIN
#define CALLER __builtin_return_address(0)

typedef void WINAPI interrupt_reader(ULONGLONG *time);

// The system's own functions.
static struct {
    __typeof__(QueryPerformanceCounter) *counter;
    __typeof__(GetTickCount64) *ticks;
    __typeof__(GetSystemTimeAsFileTime) *file_time, *precise_file_time;
    __typeof__(NtQuerySystemTime) *native_time;
    __typeof__(GetSystemTime) *system_time, *local_time;
    __typeof__(QueryUnbiasedInterruptTime) *unbiased;
    interrupt_reader *unbiased_precise, *interrupt, *interrupt_precise;
    __typeof__(timeGetTime) *media;
    __typeof__(timeGetSystemTime) *media_system;
} real;

static struct board *_Atomic followed;
static struct follower follower;
static _Atomic DWORD presenter;

// A clock as the program sees it: the timeline's time and a lead, which is set at the first reading
// after the user has touched the clock.
struct face {
    int64_t unit;         // in nanoseconds
    _Atomic int64_t lead; // in units
    // What the program last read before then. A coarse clock lags by more at one time than another.
    _Atomic int64_t last_real;
};

static struct face tick_face = {MILLISECOND, NO_LEAD, 0}, media_face = {MILLISECOND, NO_LEAD, 0},
                   wall_face = {TICK, NO_LEAD, 0}, unbiased_face = {TICK, NO_LEAD, 0},
                   interrupt_face = {TICK, NO_LEAD, 0}, counter_face = {1, NO_LEAD, 0};

// How far the tool's clock was behind ours, when this stretch was first seen.
static _Atomic int64_t lag;
static _Atomic uint32_t lag_serial;

enum board_lack keeper_follow(struct board *board, struct tether tether)
{
    static atomic_bool is_following;
    if (!atomic_exchange(&is_following, true)) {
        follower.tether = tether;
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
    const struct board *board = followed;
    if (board)
        follower_end_frame(&follower, &board->timeline);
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
static void measure_lag(const struct board *board, uint32_t serial)
{
    int64_t least = INT64_MAX;
    for (int attempt = 0; attempt < 4; attempt++) {
        int64_t tools = (int64_t)tether_time(board), own = (int64_t)clock_now();
        least = MINIMUM(least, own - tools);
    }
    lag = least;
    lag_serial = serial;
}

// What the program is to see of a clock that really reads `actual` now.
static int64_t read_face(struct face *face, int64_t actual)
{
    struct board *board = followed;
    uint32_t serial;
    struct timeline_stretch stretch = timeline_current(&board->timeline, &serial);
    if (serial != lag_serial)
        measure_lag(board, serial);
    int64_t now = (int64_t)clock_now() - lag;
    int64_t seen = follower_read(&follower, &stretch, now, 0) / face->unit;
    follower_count_reading(&board->timeline, &stretch, presenter == GetCurrentThreadId());
    if (face->lead == NO_LEAD)
        atomic_compare_exchange_strong(&face->lead, &(int64_t){NO_LEAD},
                                       MAXIMUM(actual - now / face->unit, face->last_real - seen));
    return seen + face->lead;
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
