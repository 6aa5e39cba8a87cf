// All that the core needs of the operating system.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#include <windows.h>

typedef SRWLOCK system_mutex;
#define SYSTEM_MUTEX_FREE SRWLOCK_INIT
#define system_lock AcquireSRWLockExclusive
#define system_unlock ReleaseSRWLockExclusive
#define system_yield SwitchToThread

// Windows sleeps for whole milliseconds, so for less it only lets others run.
static inline bool system_sleep(uint32_t nanoseconds)
{
    Sleep(nanoseconds / 1000000);
    return nanoseconds >= 1000000;
}
#else
#include <pthread.h>
#include <sched.h>
#include <time.h>

typedef pthread_mutex_t system_mutex;
#define SYSTEM_MUTEX_FREE PTHREAD_MUTEX_INITIALIZER
#define system_lock pthread_mutex_lock
#define system_unlock pthread_mutex_unlock
#define system_yield sched_yield

// For less than a second. Returns whether all of that time has passed.
static inline bool system_sleep(uint32_t nanoseconds)
{
    return !nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
}
#endif
