#include "replay/gl/stopwatch.h"

#include <string.h>

#include "base/clock.h"
#include "replay/gl/experiment.h"
#include "replay/gl/overrides.h"

static bool can_rehearse(const struct context *context, const struct call *call)
{
    return !context->compiling && (!call->action || call->action == ACTION_DRAW) &&
           !(context->features.has[FEATURE_FEEDBACK_OBJECTS] &&
             gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE));
}

// Times a draw in the call's state that touches no pixel.
static double rehearse(const struct context *context, const struct call *call)
{
    struct overrides overrides = {.features = &context->features};
    override_scissor(&overrides, true, (GLint[4]){0}, false);
    driver.glFinish();
    uint64_t start = clock_now();
    if (command_of(call)->flags & COMMAND_DRAWS_ARRAYS)
        command_execute(command_id_of(call), call->arguments);
    else
        driver.glRectf(0, 0, 1, 1); // the call itself would change state
    double milliseconds = stopwatch_stop(start);
    overrides_undo(&overrides);
    return milliseconds;
}

uint64_t stopwatch_start(struct replay *replay, const struct call *call)
{
    // A CPU driver compiles a shader at the first draw that uses it. Where each replay makes its
    // shaders anew, that would pass for the draw's own time.
    if (replay->compiles && can_rehearse(replay->context, call))
        rehearse(replay->context, call);
    driver.glFinish();
    return clock_now();
}

double stopwatch_stop(uint64_t start)
{
    driver.glFinish();
    return (double)(clock_now() - start) / 1e6;
}

// A finish with nothing before it costs nothing. It takes a draw to give the driver a scene to set
// up, and its threads to wake.
void stopwatch_calibrate(const struct context *context, const struct call *draw,
                         struct calibration *calibration)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call cut = *draw;
    cut.arguments =
        memcpy(arguments, draw->arguments, draw->signature->parameter_count * sizeof(*arguments));
    bool is_arrays = command_of(draw)->flags & COMMAND_DRAWS_ARRAYS;
    if (!can_rehearse(context, draw) ||
        !(is_arrays ? experiment_cut_short(&cut) : context->features.has[FEATURE_LEGACY]) ||
        !calibration_is_due(calibration))
        return;
    // The first takes up the changes of state, which are no cost of the finish.
    rehearse(context, &cut);
    VECTOR_PUSH(&calibration->times, rehearse(context, &cut));
}
