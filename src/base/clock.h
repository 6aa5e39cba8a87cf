#pragma once

#include <stdint.h>
#include <time.h>

// Nanoseconds on the monotonic clock.
#ifdef _WIN32
uint64_t clock_now(void);
#else
static inline uint64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}
#endif
