/* Reads the clock from a library that is named as a layer is. */

#include "metronome.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

long long stopwatch_read(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return nanoseconds_of(now);
}

static atomic_int timed_waits;

int stopwatch_timed_waits(void)
{
    return timed_waits;
}

/* It stands in for a function of libc's that has several versions, as a sanitizer does. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved names
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                           const struct timespec *deadline)
{
    timed_waits++;
    __typeof__(pthread_cond_timedwait) *next =
        dlvsym(RTLD_NEXT, "pthread_cond_timedwait", "GLIBC_2.3.2")
            ?: dlsym(RTLD_NEXT, "pthread_cond_timedwait");
    return next(condition, mutex, deadline);
}
