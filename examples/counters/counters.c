/*
 * An engine loop that measures every frame through drawscope/counters.h. The same code is built
 * for GL, Vulkan and Direct3D 11.
 *
 *     counters-gl 1000            a session, a pass and a sample for each frame
 *     counters-vulkan 1000 --live the newest values, as a game would show them
 */
#include <drawscope/counters.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"
#include "report.h"

enum {
    WHOLE_FRAME = 1, /* the id of our one sample */
    MOST_UNREAD = 8,
    DEADLINE_MILLISECONDS = 10000
};

static drawscope_context context;
static uint32_t counters[REPORT_COUNTERS];
static const struct drawscope_session_setup setup = {
    .counters = counters,
    .counter_count = REPORT_COUNTERS,
    .samples = 1,
};

/* Every failure comes here, so the calls below need no checks of their own. */
static void end_on_failure(enum drawscope_status status, const char *message, void *data)
{
    (void)data;
    fprintf(stderr, "%s: %s\n", drawscope_status_name(status), message);
    exit(EXIT_FAILURE);
}

static drawscope_session draw_in_session(long frame)
{
    drawscope_session session;
    void *commands = engine_begin_frame();
    drawscope_session_begin(context, &setup, &session);
    drawscope_pass_begin(session, commands);
    drawscope_sample_begin(session, WHOLE_FRAME, commands);
    engine_draw(report_squares(frame));
    drawscope_sample_end(session, commands);
    drawscope_pass_end(session, commands);
    drawscope_session_end(session);
    engine_end_frame();
    return session;
}

static bool read_session(drawscope_session session, long frame, bool waits)
{
    if (waits)
        drawscope_session_wait(session, DEADLINE_MILLISECONDS);
    if (drawscope_session_poll(session) == DRAWSCOPE_NOT_READY)
        return false;
    double values[REPORT_COUNTERS];
    for (int index = 0; index < REPORT_COUNTERS; index++)
        drawscope_sample_read(session, WHOLE_FRAME, counters[index], &values[index]);
    report_session(frame, values);
    return true;
}

/* Results come a few frames late. The loop waits only at its end, or if the GPU is far behind. */
static void run_sessions(long frames)
{
    uint32_t passes;
    drawscope_pass_count(context, &setup, &passes);
    report_require(passes == 1, "These counters need several passes here. Try --live.");

    drawscope_session unread[MOST_UNREAD];
    long oldest = 1;
    for (long frame = 1; frame <= frames; frame++) {
        unread[frame % MOST_UNREAD] = draw_in_session(frame);
        for (; oldest <= frame; oldest++) {
            bool waits = frame == frames || frame - oldest + 1 == MOST_UNREAD;
            if (!read_session(unread[oldest % MOST_UNREAD], oldest, waits))
                break;
        }
        report_memory(frame);
    }
    report_totals();
}

static void print_live_values(void)
{
    for (int index = 0; index < REPORT_COUNTERS; index++) {
        struct drawscope_live_value live;
        if (drawscope_live_read(context, WHOLE_FRAME, counters[index], &live) == DRAWSCOPE_OK)
            printf("%s: %g, %llu frames old\n", report_names[index], live.value,
                   (unsigned long long)live.age);
    }
}

/* However many passes the counters need, each frame is drawn once. */
static void run_live(long frames)
{
    drawscope_live_start(context, &setup);
    for (long frame = 1; frame <= frames; frame++) {
        drawscope_session session;
        void *commands = engine_begin_frame();
        drawscope_live_frame_begin(context, commands, &session);
        drawscope_sample_begin(session, WHOLE_FRAME, commands);
        engine_draw(report_squares(frame));
        drawscope_sample_end(session, commands);
        drawscope_live_frame_end(context, commands);
        engine_end_frame();
        report_memory(frame);
    }
    print_live_values();
    drawscope_live_stop(context);
}

int main(int count, char **arguments)
{
    bool is_live = count == 3 && strcmp(arguments[2], "--live") == 0;
    long frames = count == 2 || is_live ? report_parse_frames(arguments[1]) : 0;
    if (!frames) {
        fprintf(stderr, "Usage: %s FRAMES [--live]\n", arguments[0]);
        return 2;
    }
    engine_open();
    drawscope_set_log(end_on_failure, NULL);
    engine_create_counters(&context);
    for (int index = 0; index < REPORT_COUNTERS; index++)
        drawscope_counter_find(context, report_names[index], &counters[index]);

    (is_live ? run_live : run_sessions)(frames);

    engine_wait_until_idle();
    drawscope_context_destroy(context);
    engine_close();
    return EXIT_SUCCESS;
}
