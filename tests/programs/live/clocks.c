#include "metronome.h"
#include "require.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

static long long read_clock(clockid_t id)
{
    struct timespec now;
    REQUIRE(clock_gettime(id, &now) == 0);
    return nanoseconds_of(now);
}

long long clocks_seen(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

long long clocks_real(void)
{
    struct timespec now;
    REQUIRE(syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now) == 0);
    return nanoseconds_of(now);
}

/* As a C++ program would call it. */
static long long read_chrono(const char *symbol)
{
    REQUIRE(dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_GLOBAL));
    long long (*now)(void) = (long long (*)(void))dlsym(RTLD_DEFAULT, symbol);
    REQUIRE(now);
    return now();
}

void clocks_report(int frame)
{
    long long before = clocks_real();
    printf("{\"frame\": %d, \"seen\": {", frame);
#define PRINT(id) printf("\"" #id "\": %lld, ", read_clock(CLOCK_##id))
    PRINT(MONOTONIC), PRINT(MONOTONIC_RAW), PRINT(MONOTONIC_COARSE), PRINT(BOOTTIME);
    PRINT(REALTIME), PRINT(REALTIME_COARSE), PRINT(TAI);
    struct timeval day;
    struct timespec standard;
    REQUIRE(gettimeofday(&day, NULL) == 0 && timespec_get(&standard, TIME_UTC) == TIME_UTC);
    printf("\"gettimeofday\": %lld, \"timespec_get\": %lld, \"time\": %lld, ",
           day.tv_sec * 1000000000LL + day.tv_usec * 1000, nanoseconds_of(standard),
           time(NULL) * 1000000000LL);
    printf("\"steady_clock\": %lld, \"system_clock\": %lld}, ",
           read_chrono("_ZNSt6chrono3_V212steady_clock3nowEv"),
           read_chrono("_ZNSt6chrono3_V212system_clock3nowEv"));
    long long layer = stopwatch_read();
    printf("\"cpu\": %lld, \"layer\": %lld, \"before\": %lld, \"after\": %lld}\n",
           read_clock(CLOCK_PROCESS_CPUTIME_ID), layer, before, clocks_real());
    fflush(stdout);
}

static void check_clock(int signal)
{
    (void)signal;
    static _Atomic long long latest;
    long long before = latest, now = clocks_seen();
    REQUIRE(now >= before);
    latest = now;
}

static void *guard(void *unused)
{
    for (;; usleep(100))
        for (int i = 0; i < 1000; i++)
            check_clock(0);
    return unused;
}

void clocks_guard(void)
{
    pthread_t thread;
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    REQUIRE(sigaction(SIGALRM,
                      &(struct sigaction){.sa_handler = check_clock, .sa_flags = SA_RESTART},
                      NULL) == 0);
    REQUIRE(pthread_create(&thread, NULL, guard, NULL) == 0);
    pthread_sigmask(SIG_BLOCK, &alarm, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
}
