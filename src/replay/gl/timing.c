#include "replay/gl/timing.h"

#include "base/clock.h"
#include "replay/gl/context.h"
#include "replay/gl/execute.h"
#include "replay/gl/reset.h"

// A CPU driver's timer queries report about one tile's time, so there we finish and read the clock.
// Elsewhere we use timestamps, which cannot collide with the program's own timer queries.
struct span {
    uint64_t event;
    struct context *context;
    uint64_t marks[2]; // times, or the queries that will hold them
};

struct timer {
    VECTOR(struct span) spans;
    uint64_t start;
};

static uint64_t mark(const struct context *context)
{
    if (display_is_software()) {
        driver.glFinish();
        return clock_now();
    }
    GLuint query = 0;
    // In a display list that is being compiled, the query would be compiled too.
    if (!context->compiling) {
        driver.glGenQueries(1, &query);
        (context->features.es ? driver.glQueryCounterEXT : driver.glQueryCounter)(query,
                                                                                  GL_TIMESTAMP);
    }
    return query;
}

// A CPU driver compiles a shader at the first draw that uses it. Where each replay makes its
// shaders anew, that would pass for the draw's own time, so we first draw something that touches no
// pixel.
static void warm_up(const struct context *context, const struct call *call)
{
    bool feeds_back =
        context->features.has[FEATURE_FEEDBACK_OBJECTS] && gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE);
    if (context->compiling || feeds_back || (call->action && call->action != ACTION_DRAW))
        return;
    GLint box[4] = {0};
    bool scissors = driver.glIsEnabled(GL_SCISSOR_TEST);
    driver.glGetIntegerv(GL_SCISSOR_BOX, box);
    driver.glEnable(GL_SCISSOR_TEST);
    driver.glScissor(0, 0, 0, 0);
    if (command_of(call)->flags & COMMAND_DRAWS_ARRAYS)
        command_execute(command_id_of(call), call->arguments);
    else
        driver.glRectf(0, 0, 1, 1); // the call itself would change state
    driver.glScissor(box[0], box[1], box[2], box[3]);
    if (!scissors)
        driver.glDisable(GL_SCISSOR_TEST);
}

void timing_start(struct replay *replay, const struct call *call)
{
    const struct context *context = replay->context;
    if (context->in_primitive || context->compiling_only)
        return;
    if (replay->compiles && display_is_software())
        warm_up(context, call);
    replay->timer->start = mark(context);
}

void timing_stop(struct replay *replay)
{
    struct timer *timer = replay->timer;
    if (timer->start && !replay->context->in_primitive) {
        VECTOR_PUSH(
            &timer->spans,
            (struct span){replay->event, replay->context, {timer->start, mark(replay->context)}});
        timer->start = 0;
    }
}

static uint64_t time_of(const struct context *context, uint64_t marked)
{
    if (display_is_software())
        return marked;
    GLuint query = (GLuint)marked;
    uint64_t time = 0;
    if (context->features.has[FEATURE_QUERY_BUFFERS])
        driver.glBindBuffer(GL_QUERY_BUFFER, 0);
    (context->features.es ? driver.glGetQueryObjectui64vEXT
                          : driver.glGetQueryObjectui64v)(query, GL_QUERY_RESULT, &time);
    driver.glDeleteQueries(1, &query);
    return time;
}

// An action that the driver refused, or that lies inside another's primitive, takes no time.
static bool collect(struct replay *replay, const struct timer *timer, struct replay_timing *timing)
{
    const struct capture *capture = replay->capture;
    size_t next = 0;
    for (uint64_t event = 1; event <= capture->events.count; event++) {
        enum action action = capture->calls.items[capture->events.items[event - 1]].action;
        struct replay_sample sample = {.event = event};
        for (; next < timer->spans.count && timer->spans.items[next].event <= event; next++) {
            const struct span *span = &timer->spans.items[next];
            if (!context_enter(replay, span->context))
                return false;
            context_close(span->context);
            uint64_t start = time_of(span->context, span->marks[0]);
            uint64_t end = time_of(span->context, span->marks[1]);
            sample.milliseconds = end > start ? (double)(end - start) / 1e6 : 0;
        }
        if (action && action != ACTION_PRESENT)
            VECTOR_PUSH(&timing->samples, sample);
    }
    return true;
}

static bool time_whole(struct replay *replay, struct replay_timing *timing)
{
    if (!reset_all(replay))
        return false;
    if (replay->context)
        driver.glFinish();
    uint64_t start = clock_now();
    if (!execute_all(replay, true))
        return false;
    if (replay->context)
        driver.glFinish();
    timing->whole_milliseconds = (double)(clock_now() - start) / 1e6;
    return true;
}

bool timing_replay(struct replay *replay, struct replay_timing *timing)
{
    struct timer timer = {0};
    replay->is_timed = true;
    bool worked = reset_all(replay);
    replay->timer = &timer;
    worked = worked && execute_all(replay, true);
    replay->timer = NULL;
    worked = worked && collect(replay, &timer, timing) && time_whole(replay, timing);
    VECTOR_RELEASE(&timer.spans);
    replay->is_timed = false;
    replay->position = SIZE_MAX;
    return worked;
}
