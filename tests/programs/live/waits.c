/* Every way to wait until a time, each on a thread of its own and for something that never comes.
 */

#include "metronome.h"
#include "require.h"

#include <alloca.h>
#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

static pthread_mutex_t taken = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t written = PTHREAD_RWLOCK_INITIALIZER;
static sem_t empty;
static int wait_milliseconds;

typedef const struct timespec *deadline;

static bool on_condition(clockid_t id, deadline until, bool names_clock)
{
    pthread_condattr_t attributes;
    pthread_cond_t condition;
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, names_clock ? CLOCK_REALTIME : id);
    pthread_cond_init(&condition, &attributes);
    pthread_mutex_lock(&mutex);
    int result = 0;
    while (!result)
        result = names_clock ? pthread_cond_clockwait(&condition, &mutex, id, until)
                             : pthread_cond_timedwait(&condition, &mutex, until);
    pthread_mutex_unlock(&mutex);
    return result == ETIMEDOUT;
}

static bool on_c11_condition(deadline until)
{
    cnd_t condition;
    mtx_t mutex;
    REQUIRE(cnd_init(&condition) == thrd_success && mtx_init(&mutex, mtx_plain) == thrd_success);
    REQUIRE(mtx_lock(&mutex) == thrd_success);
    int result = thrd_success;
    while (result == thrd_success)
        result = cnd_timedwait(&condition, &mutex, until);
    return result == thrd_timedout;
}

static bool on_timer(clockid_t id, deadline until)
{
    long long ticks;
    int timer = timerfd_create(id, 0);
    bool rang = !timerfd_settime(timer, TFD_TIMER_ABSTIME, &(struct itimerspec){.it_value = *until},
                                 NULL) &&
                read(timer, &ticks, sizeof ticks) == sizeof ticks;
    close(timer);
    return rang;
}

static bool on_futex(clockid_t id, deadline until)
{
    int word = 0, flags = FUTEX_PRIVATE_FLAG | (id == CLOCK_REALTIME ? FUTEX_CLOCK_REALTIME : 0);
    return syscall(SYS_futex, &word, FUTEX_WAIT_BITSET | flags, 0, until, NULL,
                   FUTEX_BITSET_MATCH_ANY) < 0 &&
           errno == ETIMEDOUT;
}

/* The top of the stack is where a seventh argument would be, and is ours if we pass none. */
__attribute__((noinline)) static bool short_system_call_spares_the_stack(int count)
{
    volatile long *top = alloca(count * sizeof *top);
    for (int i = 0; i < count; i++)
        top[i] = i;
    bool is_spared = syscall(SYS_futex, &(int){0}, FUTEX_WAKE, 1) == 0;
    for (int i = 0; i < count; i++)
        is_spared &= top[i] == i;
    return is_spared;
}

#define LENGTH (&(struct timespec){0, wait_milliseconds * 1000000L})

// clang-format off
#define WAITS(X)                                                                              \
    X(condition_wall, REALTIME, on_condition(id, until, false))                               \
    X(condition_monotonic, MONOTONIC, on_condition(id, until, false))                         \
    X(condition_clock, MONOTONIC, on_condition(id, until, true))                              \
    X(condition_c11, REALTIME, on_c11_condition(until))                                       \
    X(semaphore_wall, REALTIME, sem_timedwait(&empty, until) && errno == ETIMEDOUT)           \
    X(semaphore_clock, MONOTONIC, sem_clockwait(&empty, id, until) && errno == ETIMEDOUT)     \
    X(mutex_wall, REALTIME, pthread_mutex_timedlock(&taken, until) == ETIMEDOUT)              \
    X(mutex_clock, MONOTONIC, pthread_mutex_clocklock(&taken, id, until) == ETIMEDOUT)        \
    X(reader_wall, REALTIME, pthread_rwlock_timedrdlock(&written, until) == ETIMEDOUT)        \
    X(writer_clock, MONOTONIC, pthread_rwlock_clockwrlock(&written, id, until) == ETIMEDOUT)  \
    X(sleep_wall, REALTIME, !clock_nanosleep(id, TIMER_ABSTIME, until, NULL))                 \
    X(sleep_boot, BOOTTIME, !clock_nanosleep(id, TIMER_ABSTIME, until, NULL))                 \
    X(timer_wall, REALTIME, on_timer(id, until))                                              \
    X(timer_monotonic, MONOTONIC, on_timer(id, until))                                        \
    X(futex_wall, REALTIME, on_futex(id, until))                                              \
    X(futex_monotonic, MONOTONIC, on_futex(id, until))                                        \
    X(length_sleep, MONOTONIC, !clock_nanosleep(id, 0, LENGTH, NULL))                         \
    X(length_futex, MONOTONIC, syscall(SYS_futex, &(int){0}, FUTEX_WAIT, 0, LENGTH) < 0)
// clang-format on

#define X(name, clock, times_out)                                                \
    static void *name(void *elapsed)                                             \
    {                                                                            \
        const clockid_t id = CLOCK_##clock;                                      \
        long long start = clocks_real();                                         \
        struct timespec now;                                                     \
        clock_gettime(id, &now);                                                 \
        long long end = nanoseconds_of(now) + nanoseconds_of(*LENGTH);           \
        deadline until = &(struct timespec){end / 1000000000, end % 1000000000}; \
        REQUIRE(until && (times_out));                                           \
        *(long long *)elapsed = clocks_real() - start;                           \
        return NULL;                                                             \
    }
WAITS(X)
#undef X

void waits_report(int milliseconds)
{
#define X(name, clock, times_out) {.label = #name, .wait = (name)},
    struct {
        const char *label;
        void *(*wait)(void *elapsed);
        pthread_t thread;
        long long elapsed;
    } waits[] = {WAITS(X)};
    wait_milliseconds = milliseconds;
    REQUIRE(short_system_call_spares_the_stack(4));
    sem_init(&empty, 0, 0);
    pthread_mutex_lock(&taken);
    pthread_rwlock_wrlock(&written);
    for (int i = 0; i < COUNT(waits); i++)
        REQUIRE(pthread_create(&waits[i].thread, NULL, waits[i].wait, &waits[i].elapsed) == 0);
    for (int i = 0; i < COUNT(waits); i++) {
        pthread_join(waits[i].thread, NULL);
        printf("%s\"%s\": %lld", i ? ", " : "{", waits[i].label, waits[i].elapsed);
    }
    REQUIRE(stopwatch_timed_waits() >= 2);
    pthread_rwlock_unlock(&written);
    pthread_mutex_unlock(&taken);
    puts("}");
    fflush(stdout);
}
