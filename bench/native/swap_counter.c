/*
 * Preloaded into a piglit test that runs alone, to print a line for each swap. Which tests swap is
 * then known without asking the tool that they are to judge.
 */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>

bool waffle_window_swap_buffers(void *window);
void glXSwapBuffers(void *display, unsigned long drawable);
unsigned eglSwapBuffers(void *display, void *surface);

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static void report_swap(void)
{
    fputs("\nBENCH: swap\n", stderr);
}

/* Waffle looks the next two up in the driver's own library, so no swap is counted twice. */
bool waffle_window_swap_buffers(void *window)
{
    report_swap();
    return NEXT(waffle_window_swap_buffers)(window);
}

void glXSwapBuffers(void *display, unsigned long drawable)
{
    report_swap();
    NEXT(glXSwapBuffers)(display, drawable);
}

unsigned eglSwapBuffers(void *display, void *surface)
{
    report_swap();
    return NEXT(eglSwapBuffers)(display, surface);
}
