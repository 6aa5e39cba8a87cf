/*
 * metronome.exe PAINTER [MILLISECONDS] presents until its input ends. Each frame's colour is its
 * number: the low byte is red, and the next is green. With a time, it draws nothing until its clock
 * has gone on by that much since its last frame.
 *
 * Each line of its input is answered with a line of JSON, which has what every clock says, in
 * nanoseconds, and how often F12 has come. `stall MS` sleeps first.
 */

#include "painters.h"
#include "require.h"

#include <mmsystem.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <time.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)

/* From the thread that reads the input: a stall in milliseconds, or one of these. */
enum {
    ORDER_NONE = -1,
    ORDER_END = -2
};

static atomic_int order = ORDER_NONE;
static int frame = 1, keys;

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
    print_clock("QueryPerformanceCounter", count_with(QueryPerformanceCounter));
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

static void report(void)
{
    printf("{\"frame\": %d, \"keys\": %d, \"clocks\": {\"time\": %lld", frame, keys,
           _time64(NULL) * SECOND);
    print_system_clocks();
    print_runtime_clocks();
    printf("}}\n");
    (void)fflush(stdout);
}

static DWORD WINAPI read_orders(void *unused)
{
    (void)unused;
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        order = strncmp(line, "stall ", 6) ? 0 : (int)strtol(line + 6, NULL, 10);
        while (order != ORDER_NONE)
            Sleep(1);
    }
    order = ORDER_END;
    return 0;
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
    for (int stall; (stall = order) != ORDER_END;) {
        for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageA(&message);
        Sleep(stall > 0 ? stall : 10);
        if (stall != ORDER_NONE) {
            report();
            order = ORDER_NONE;
        }
        int64_t now = count_with(QueryPerformanceCounter);
        if (now - drawn_at < gate)
            continue;
        drawn_at = now;
        const float color[] = {(float)(frame % 256) / 255, (float)(frame / 256 % 256) / 255, 0, 1};
        painter->present(color); /* the frame */
        frame++;
    }
    return 0;
}
