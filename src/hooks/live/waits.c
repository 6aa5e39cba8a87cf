// Each way to wait until a time. The program works its deadline out from the clock that it sees,
// and the kernel needs it on the real one. A wait for a length of time needs nothing.
#include <linux/futex.h>
#include <mqueue.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "hooks/live/clock.h"
#include "hooks/live/next.h"

// <threads.h> cannot be had beside hooks/threads.h.
int mtx_timedlock(void *mutex, const struct timespec *deadline);
int cnd_timedwait(void *condition, void *mutex, const struct timespec *deadline);

#define REAL(id, deadline) clock_real_deadline(id, deadline, &(struct timespec){0}, CALLER)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)

// Waits for one object, on the calendar's clock and on a clock that is named.
#define TIMED(name, type)                                             \
    NEXT(name)                                                        \
    EXPORTED int name(type *object, const struct timespec *deadline)  \
    {                                                                 \
        return next_##name()(object, REAL(CLOCK_REALTIME, deadline)); \
    }
#define CLOCKED(name, type)                                                        \
    NEXT(name)                                                                     \
    EXPORTED int name(type *object, clockid_t id, const struct timespec *deadline) \
    {                                                                              \
        return next_##name()(object, id, REAL(id, deadline));                      \
    }

TIMED(sem_timedwait, sem_t)
TIMED(mtx_timedlock, void)
TIMED(pthread_mutex_timedlock, pthread_mutex_t)
TIMED(pthread_rwlock_timedrdlock, pthread_rwlock_t)
TIMED(pthread_rwlock_timedwrlock, pthread_rwlock_t)
CLOCKED(sem_clockwait, sem_t)
CLOCKED(pthread_mutex_clocklock, pthread_mutex_t)
CLOCKED(pthread_rwlock_clockrdlock, pthread_rwlock_t)
CLOCKED(pthread_rwlock_clockwrlock, pthread_rwlock_t)

#ifdef __x86_64__
NEXT_OF_VERSION(pthread_cond_timedwait, "GLIBC_2.3.2")
#else
NEXT(pthread_cond_timedwait)
#endif
EXPORTED int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                    const struct timespec *deadline)
{
    return next_pthread_cond_timedwait()(condition, mutex, REAL(CLOCK_UNKNOWN, deadline));
}

NEXT(pthread_cond_clockwait)
EXPORTED int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t id,
                                    const struct timespec *deadline)
{
    return next_pthread_cond_clockwait()(condition, mutex, id, REAL(id, deadline));
}

NEXT(cnd_timedwait)
EXPORTED int cnd_timedwait(void *condition, void *mutex, const struct timespec *deadline)
{
    return next_cnd_timedwait()(condition, mutex, REAL(CLOCK_REALTIME, deadline));
}

NEXT(pthread_timedjoin_np)
EXPORTED int pthread_timedjoin_np(pthread_t thread, void **result, const struct timespec *deadline)
{
    return next_pthread_timedjoin_np()(thread, result, REAL(CLOCK_REALTIME, deadline));
}

NEXT(pthread_clockjoin_np)
EXPORTED int pthread_clockjoin_np(pthread_t thread, void **result, clockid_t id,
                                  const struct timespec *deadline)
{
    return next_pthread_clockjoin_np()(thread, result, id, REAL(id, deadline));
}

NEXT(mq_timedsend)
EXPORTED int mq_timedsend(mqd_t queue, const char *message, size_t size, unsigned priority,
                          const struct timespec *deadline)
{
    return next_mq_timedsend()(queue, message, size, priority, REAL(CLOCK_REALTIME, deadline));
}

NEXT(mq_timedreceive)
EXPORTED ssize_t mq_timedreceive(mqd_t queue, char *message, size_t size, unsigned *priority,
                                 const struct timespec *deadline)
{
    return next_mq_timedreceive()(queue, message, size, priority, REAL(CLOCK_REALTIME, deadline));
}

NEXT(clock_nanosleep)
EXPORTED int clock_nanosleep(clockid_t id, int flags, const struct timespec *time,
                             struct timespec *left)
{
    return next_clock_nanosleep()(id, flags, flags & TIMER_ABSTIME ? REAL(id, time) : time, left);
}

static const struct itimerspec *real_setting(bool is_absolute, const struct itimerspec *setting,
                                             struct itimerspec *space, const void *caller)
{
    if (!is_absolute || !setting ||
        clock_real_deadline(CLOCK_UNKNOWN, &setting->it_value, &space->it_value, caller) !=
            &space->it_value)
        return setting;
    space->it_interval = setting->it_interval;
    return space;
}

NEXT(timerfd_settime)
EXPORTED int timerfd_settime(int timer, int flags, const struct itimerspec *setting,
                             struct itimerspec *before)
{
    struct itimerspec space;
    return next_timerfd_settime()(
        timer, flags, real_setting(flags & TFD_TIMER_ABSTIME, setting, &space, CALLER), before);
}

NEXT_OF_VERSION(timer_settime, "GLIBC_2.34")
EXPORTED int timer_settime(timer_t timer, int flags, const struct itimerspec *setting,
                           struct itimerspec *before)
{
    struct itimerspec space;
    return next_timer_settime()(
        timer, flags, real_setting(flags & TIMER_ABSTIME, setting, &space, CALLER), before);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)

NEXT(syscall)

// For some operations the fourth argument is a length of time, and for others no time at all.
static long real_futex_time(long operation, long time, struct timespec *space, const void *caller)
{
    int command = (int)operation & FUTEX_CMD_MASK;
    if (command != FUTEX_WAIT_BITSET && command != FUTEX_WAIT_REQUEUE_PI &&
        command != FUTEX_LOCK_PI && command != FUTEX_LOCK_PI2)
        return time;
    bool is_wall = command == FUTEX_LOCK_PI || operation & FUTEX_CLOCK_REALTIME;
    return (long)clock_real_deadline(is_wall ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                                     (const struct timespec *)time, space, caller);
}

// libstdc++'s futures and Rust's locks wait through this. The last argument must not be named: the
// compiler may overwrite a named argument's place on the stack, and where the caller has passed
// fewer, that place holds the caller's own data.
EXPORTED long call_system(long number, long a, long b, long c, long d, long e,
                          ...) __asm__("syscall");
long call_system(long number, long a, long b, long c, long d, long e, ...)
{
    va_list rest;
    va_start(rest, e);
    long f = va_arg(rest, long);
    va_end(rest);
    struct timespec space;
    if (number == SYS_futex)
        d = real_futex_time(b, d, &space, CALLER);
    return next_syscall()(number, a, b, c, d, e, f);
}
