#include "throng.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static atomic_bool stops;

#ifdef __SANITIZE_THREAD__
/* The sanitizer calls this as it starts, when the hooks' own, being sanitized, cannot run yet. */
__attribute__((no_sanitize_thread, optimize(2))) void *dlsym(void *handle, const char *name)
{
    void *(*real)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    return real(handle, name);
}
#endif

static void rest(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    usleep(2000 + now.tv_nsec % 4000);
}

static void *work(void *number)
{
    int worker = (int)(intptr_t)number;
    for (long round = 0; !atomic_load_explicit(&stops, memory_order_relaxed); round++) {
        throng_work(worker, round);
        rest();
    }
    throng_leave(worker);
    return NULL;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "Usage: %s FRAMES\n", arguments[0]);
        return 2;
    }
    throng_open(count, arguments);
    pthread_t threads[THRONG_WORKERS];
    for (intptr_t i = 0; i < THRONG_WORKERS; i++)
        if (pthread_create(&threads[i], NULL, work, (void *)i))
            return 1;
    for (long frame = 1, frames = strtol(arguments[1], NULL, 10); frame <= frames; frame++) {
        throng_draw_frame(frame);
        rest();
    }
    stops = true;
    for (int i = 0; i < THRONG_WORKERS; i++)
        pthread_join(threads[i], NULL);
    puts("finished");
    return 0;
}
