/* Reads the clock from a library that is named as a layer is. */

#include "metronome.h"

long long stopwatch_read(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return nanoseconds_of(now);
}
