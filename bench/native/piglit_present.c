/*
 * Preloaded into piglit's test binaries, to make them both swap and give a verdict.
 *
 * With -auto a test prints its verdict and exits, but piglit_present_results() skips the swap.
 * Without -auto it swaps, but then waits for a key and never says whether it passed. This library
 * restores the swap under -auto. It makes no GL call of its own.
 *
 * With BENCH_PIGLIT_FRAMES=N the test redraws N times, as it would if its window were exposed.
 */
#include <dlfcn.h>
#include <stdlib.h>

enum {
    PIGLIT_PASS = 0,
    /* How many pointer-sized slots of piglit's configuration are searched for its callback. */
    CONFIGURATION_SLOTS = 10,
};

typedef int (*Display)(void);

void piglit_present_results(void);
void piglit_gl_test_run(int count, char **arguments, Display *configuration);

static Display display_once;
static long frames = 1;

/* piglit is looked up when it is needed, since the tool that launches it loads this library too. */
void piglit_present_results(void)
{
    void (*swap)(void) = dlsym(RTLD_DEFAULT, "piglit_swap_buffers");
    swap();
}

static int display_repeatedly(void)
{
    int result = display_once();
    for (long frame = 1; frame < frames && result == PIGLIT_PASS; frame++)
        result = display_once();
    return result;
}

/* Debian ships no header for the configuration, so its callback is found by value. */
void piglit_gl_test_run(int count, char **arguments, Display *configuration)
{
    const char *wanted = getenv("BENCH_PIGLIT_FRAMES");
    if (wanted)
        frames = strtol(wanted, NULL, 10);

    display_once = dlsym(RTLD_DEFAULT, "piglit_display");
    for (int slot = 0; display_once && slot < CONFIGURATION_SLOTS; slot++) {
        if (configuration[slot] == display_once) {
            configuration[slot] = display_repeatedly;
            break;
        }
    }

    __typeof__(piglit_gl_test_run) *run = dlsym(RTLD_NEXT, "piglit_gl_test_run");
    run(count, arguments, configuration);
}
