/*
 * metronome.exe PAINTER [MILLISECONDS] presents until its input ends. Each frame's colour is its
 * number: the low byte is red, and the next is green. With a time, it draws nothing until its clock
 * has gone on by that much since its last frame.
 *
 * Each line of its input is answered with a line of JSON, which has what every clock says, in
 * nanoseconds, and how often F12 has come. `stall MS` sleeps first, and `watch N` answers in each
 * of the next N frames. ../../live/metronome.c is its twin.
 */

#include "painters.h"
#include "require.h"

#include <mmsystem.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <time.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)

static char order[64]; /* from the thread that reads the input */
static atomic_bool has_order, has_ended;
static int frame = 1, keys, watched;

BOOL WINAPI engine_count(LARGE_INTEGER *count);

static void *find_function(const char *module, const char *name)
{
    void *function = GetProcAddress(LoadLibraryA(module), name);
    REQUIRE(function);
    return function;
}

static int64_t count_with(BOOL(WINAPI *read)(LARGE_INTEGER *))
{
    LARGE_INTEGER count, rate;
    REQUIRE(read(&count) && QueryPerformanceFrequency(&rate));
    return count.QuadPart * (SECOND / rate.QuadPart);
}

static int64_t since_1970(FILETIME time)
{
    return (((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - 116444736000000000) * 100;
}

static void print_clock(const char *name, int64_t nanoseconds)
{
    printf(", \"%s\": %lld", name, nanoseconds);
}

static void print_system_clocks(void)
{
    FILETIME time;
    SYSTEMTIME calendar;
    print_clock("MONOTONIC", count_with(QueryPerformanceCounter));
    print_clock("looked up", count_with(find_function("kernel32.dll", "QueryPerformanceCounter")));
    print_clock("remembered", count_with(engine_count));
    print_clock("timeGetTime", timeGetTime() * MILLISECOND);
    print_clock("GetTickCount", GetTickCount() * MILLISECOND);
    print_clock("GetTickCount64", (int64_t)GetTickCount64() * MILLISECOND);
    GetSystemTimeAsFileTime(&time);
    print_clock("GetSystemTimeAsFileTime", since_1970(time));
    GetSystemTimePreciseAsFileTime(&time);
    print_clock("GetSystemTimePreciseAsFileTime", since_1970(time));
    GetSystemTime(&calendar);
    REQUIRE(SystemTimeToFileTime(&calendar, &time));
    print_clock("GetSystemTime", since_1970(time));
    GetLocalTime(&calendar);
    REQUIRE(SystemTimeToFileTime(&calendar, &time));
    print_clock("GetLocalTime", since_1970(time));
    ULONGLONG unbiased;
    REQUIRE(QueryUnbiasedInterruptTime(&unbiased));
    print_clock("QueryUnbiasedInterruptTime", (int64_t)unbiased * 100);
}

/* Of a runtime that is linked in, one that is imported, and two that are loaded. */
static void print_runtime_clocks(void)
{
    struct timespec precise;
    REQUIRE(clock_gettime(CLOCK_MONOTONIC, &precise) == 0);
    print_clock("clock_gettime", precise.tv_sec * SECOND + precise.tv_nsec);
    struct __timeb64 coarse;
    _ftime64(&coarse);
    print_clock("ftime", coarse.time * SECOND + coarse.millitm * MILLISECOND);
    print_clock("clock", clock() * MILLISECOND);
    clock_t (*universal)(void) = find_function("ucrtbase.dll", "clock");
    print_clock("universal clock", universal() * MILLISECOND);
    int64_t (*system_clock)(void) = find_function("msvcp140.dll", "_Xtime_get_ticks");
    print_clock("system_clock", system_clock() * 100);
}

/* Drawscope leaves the system call beneath QueryPerformanceCounter as it is. */
static BOOL WINAPI count_really(LARGE_INTEGER *count)
{
    LONG(WINAPI * read)
    (LARGE_INTEGER *, void *) = find_function("ntdll.dll", "NtQueryPerformanceCounter");
    return read(count, NULL) == 0;
}

static void report(void)
{
    int64_t before = count_with(count_really);
    printf("{\"frame\": %d, \"keys\": %d, \"seen\": {\"time\": %lld", frame, keys,
           _time64(NULL) * SECOND);
    print_system_clocks();
    print_runtime_clocks();
    printf("}, \"before\": %lld, \"after\": %lld}\n", before, count_with(count_really));
    (void)fflush(stdout);
}

static DWORD WINAPI read_orders(void *unused)
{
    (void)unused;
    while (fgets(order, sizeof order, stdin))
        for (has_order = true; has_order;)
            Sleep(1);
    has_ended = true;
    return 0;
}

static void obey(void)
{
    const char *operand = strchr(order, ' ');
    int number = operand ? (int)strtol(operand, NULL, 10) : 0;
    if (strncmp(order, "watch", 5) == 0) {
        watched = number;
    } else {
        Sleep(number);
        report();
    }
    has_order = false;
}

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM first, LPARAM second)
{
    keys += message == WM_KEYDOWN && first == VK_F12;
    return DefWindowProcA(window, message, first, second);
}

int main(int argc, char **argv)
{
    REQUIRE(argc >= 2);
    const struct painter *painter = painters;
    while (painter->name && strcmp(painter->name, argv[1]) != 0)
        painter++;
    WNDCLASSA class = {.lpfnWndProc = handle, .lpszClassName = "metronome"};
    REQUIRE(painter->name && RegisterClassA(&class));
    painter->open(CreateWindowA("metronome", "metronome", WS_POPUP | WS_VISIBLE, 0, 0, WINDOW_SIZE,
                                WINDOW_SIZE, NULL, NULL, NULL, NULL),
                  painter->variant);
    REQUIRE(CreateThread(NULL, 0, read_orders, NULL, 0, NULL));

    int64_t gate = argc > 2 ? strtoll(argv[2], NULL, 10) * MILLISECOND : 0, drawn_at = 0;
    while (!has_ended) {
        for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageA(&message);
        Sleep(10);
        if (has_order)
            obey();
        int64_t now = count_with(QueryPerformanceCounter);
        if (now - drawn_at < gate)
            continue;
        drawn_at = now;
        if (watched) {
            report();
            watched--;
        }
        const float color[] = {(float)(frame % 256) / 255, (float)(frame / 256 % 256) / 255, 0, 1};
        painter->present(color); /* the frame */
        frame++;
    }
    return 0;
}
