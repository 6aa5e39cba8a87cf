/*
 * An engine loop that measures every frame through GPUPerfAPI's functions, in GL or Direct3D 11.
 *
 *     counters-gpa 1000
 */
#include <drawscope/gpa.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine.h"
#include "report.h"

enum {
    WHOLE_FRAME = 1, /* the id of our one sample */
    MOST_UNREAD = 8
};

static gpa_uint32 counters[REPORT_COUNTERS];

/* Every failure comes here, so the calls below need no checks of their own. */
static void end_on_failure(GPA_Logging_Type type, const char *message)
{
    (void)type;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static gpa_uint32 draw_in_session(long frame)
{
    gpa_uint32 session;
    engine_begin_frame();
    GPA_BeginSession(&session);
    GPA_BeginPass();
    GPA_BeginSample(WHOLE_FRAME);
    engine_draw(report_squares(frame));
    GPA_EndSample();
    GPA_EndPass();
    GPA_EndSession();
    engine_end_frame();
    return session;
}

static bool read_session(gpa_uint32 session, long frame, bool waits)
{
    bool ready;
    GPA_IsSessionReady(&ready, session);
    if (!ready && !waits)
        return false;
    gpa_float64 values[REPORT_COUNTERS];
    for (int index = 0; index < REPORT_COUNTERS; index++)
        GPA_GetSampleFloat64(session, WHOLE_FRAME, counters[index], &values[index]);
    report_session(frame, values);
    return true;
}

/* Results come a few frames late. The loop waits only at its end, or if the GPU is far behind. */
static void run_sessions(long frames)
{
    gpa_uint32 unread[MOST_UNREAD];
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

int main(int count, char **arguments)
{
    long frames = count == 2 ? report_parse_frames(arguments[1]) : 0;
    if (!frames) {
        fprintf(stderr, "Usage: %s FRAMES\n", arguments[0]);
        return 2;
    }
    GPA_RegisterLoggingCallback(GPA_LOGGING_ERROR, end_on_failure);
    GPA_Initialize();
    GPA_OpenContext(engine_open());
    for (int index = 0; index < REPORT_COUNTERS; index++) {
        GPA_GetCounterIndex(report_names[index], &counters[index]);
        GPA_EnableCounter(counters[index]);
    }

    run_sessions(frames);

    GPA_CloseContext();
    engine_close();
    GPA_Destroy();
    return EXIT_SUCCESS;
}
