#include "expect.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

// For each thread, since some tests record on several.
static _Thread_local struct {
    unsigned count;
    enum drawscope_status status;
    char message[1024];
} heard;

static void hear(enum drawscope_status status, const char *message, void *data)
{
    (void)data;
    heard.count++;
    heard.status = status;
    (void)snprintf(heard.message, sizeof(heard.message), "%s", message);
}

void expect_listen(void)
{
    drawscope_set_log(hear, NULL);
}

void expect_text(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_msg("\"%s\" does not say \"%s\"", text, words);
}

void expect_status(enum drawscope_status found, enum drawscope_status expected, const char *words,
                   const char *call, int line)
{
    unsigned count = heard.count;
    heard.count = 0;
    if (found != expected || count != (words != NULL))
        fail_msg("line %d: %s gave %s and logged %u times, where %s was due. %s", line, call,
                 drawscope_status_name(found), count, drawscope_status_name(expected),
                 drawscope_last_error());
    if (words) {
        assert_int_equal(heard.status, expected);
        assert_string_equal(heard.message, drawscope_last_error());
        expect_text(heard.message, words);
    }
}

double value_of(drawscope_session session, uint32_t id, uint32_t counter)
{
    double value = -1;
    expect_ok(drawscope_session_wait(session, 60000));
    expect_ok(drawscope_sample_read(session, id, counter, &value));
    return value;
}

struct drawscope_counter description_of(drawscope_context context, uint32_t counter)
{
    struct drawscope_counter description;
    expect_ok(drawscope_counter_describe(context, counter, &description));
    return description;
}

uint32_t passes_of(drawscope_context context, struct drawscope_session_setup setup)
{
    uint32_t passes = 0;
    expect_ok(drawscope_pass_count(context, &setup, &passes));
    return passes;
}

// These leak by themselves. A Vulkan object that the library left behind is a validation error.
const char *__lsan_default_suppressions(void)
{
    return "leak:zink_dri.so\nleak:libvulkan_lvp.so\nleak:libVkLayer_khronos_validation.so\n";
}

#ifndef _WIN32
size_t heap_in_use(void)
{
#ifdef __SANITIZE_ADDRESS__
    extern size_t __sanitizer_get_current_allocated_bytes(void);
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}
#endif

static double milliseconds_of(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

struct clocks clocks_since(struct clocks start)
{
    return (struct clocks){milliseconds_of(CLOCK_MONOTONIC) - start.wall,
                           milliseconds_of(CLOCK_PROCESS_CPUTIME_ID) - start.processor};
}

void expect_true_time(double milliseconds, struct clocks spent)
{
    // The rest of the margin is for the test's own work, and a processor clock that ticks coarsely.
    if (milliseconds > spent.wall || milliseconds < 0.3 * spent.processor)
        fail_msg("GPUTime is %g ms for work that took %g ms, and %g ms of the processor's",
                 milliseconds, spent.wall, spent.processor);
}
