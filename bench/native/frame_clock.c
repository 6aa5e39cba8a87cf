/*
 * Preloaded into a program, to time its frames in the same way under every tool.
 *
 * glmark2 and glxgears call XPending() once before each frame, and vkcube calls vkResetFences().
 * The time from one call to the next holds all that a tool does in the program's thread, in the
 * swap or anywhere else. The program is ended after BENCH_LAST_FRAME frames.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int XPending(void *display);
int vkResetFences(void *device, unsigned count, const void *fences);

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static void begin_frame(void)
{
    static long frames_done;

    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    dprintf(2, "frame begins: %ld.%09ld\n", now.tv_sec, now.tv_nsec);

    const char *last_frame = getenv("BENCH_LAST_FRAME");
    if (last_frame && frames_done++ == strtol(last_frame, NULL, 10))
        exit(0);
}

int XPending(void *display)
{
    begin_frame();
    return NEXT(XPending)(display);
}

int vkResetFences(void *device, unsigned count, const void *fences)
{
    begin_frame();
    return NEXT(vkResetFences)(device, count, fences);
}
