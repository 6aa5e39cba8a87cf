#include "base/clock.h"

#include <windows.h>

uint64_t clock_now(void)
{
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (uint64_t)(ticks.QuadPart / frequency.QuadPart * 1000000000 +
                      ticks.QuadPart % frequency.QuadPart * 1000000000 / frequency.QuadPart);
}
