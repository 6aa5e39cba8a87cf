#include "replay/d3d/profile/measure.h"

#include "base/clock.h"
#include "counters/catalogue.h"
#include "counters/d3d/adapter.h"
#include "replay/d3d/devices.h"
#include "replay/d3d/profile/experiment.h"
#include "replay/gauge.h"

#define STOPWATCH_METHOD \
    "wall clock from a finish before each action to a finish after it, less the finish's cost"

// One replay. Direct3D's counters all fit in one pass, but the clock has a replay to itself.
struct measurer {
    struct visitor visitor;
    const struct replay_question *question;
    struct replay_measurement *measurement;
    size_t clock_column; // or SIZE_MAX
    bool uses_clock;     // in this replay
    struct calibration calibration;
    struct map gauges; // by the device's id
    bool *was_met;     // by row
};

// The program's queries do not run in these replays, so there is nothing to guard against.
static bool make_context(ID3D11Device *device, drawscope_context *context, struct error *error)
{
    struct drawscope_d3d11_setup setup = {device, .sessions = 1, .unguarded = true};
    return gauge_check(drawscope_context_create_d3d11(&setup, context), error);
}

const char *measure_timing(ID3D11Device *device)
{
    return d3d_adapter_of(device).is_software ? STOPWATCH_METHOD
                                              : "GPU timestamps before and after each action";
}

bool measure_uses_clock(const struct replay *replay)
{
    return d3d_adapter_of(replay->first_device->made).is_software;
}

bool measure_catalogue(const char *api, struct bytes *packed, struct error *error)
{
    ID3D11Device *device = NULL;
    struct gauge gauge = {0};
    if (!devices_create(api, &device, error))
        return false;
    struct gauge_additions additions = {
        .stopwatch = d3d_adapter_of(device).is_software ? STOPWATCH_METHOD : NULL};
    bool worked = make_context(device, &gauge.context, error) &&
                  gauge_pack_catalogue(gauge.context, additions, packed, error);
    gauge_release(&gauge);
    RELEASE(device);
    return worked;
}

static double *row_of(const struct measurer *measurer, size_t row)
{
    return &measurer->measurement->values.items[row * measurer->question->counter_count];
}

static struct gauge *gauge_of(struct measurer *measurer, struct replay *replay)
{
    struct gauge *gauge = map_get(&measurer->gauges, replay->current_device->id);
    if (gauge)
        return gauge;
    gauge = memory_allocate(sizeof(*gauge));
    map_set(&measurer->gauges, replay->current_device->id, gauge);
    if (!make_context(replay->device, &gauge->context, replay->error))
        return NULL;
    for (size_t i = 0; i < measurer->question->counter_count; i++)
        if (i != measurer->clock_column)
            gauge_offer(gauge, measurer->question, i, false);
    bool worked =
        gauge_begin(gauge, replay->rows.count, replay->error) &&
        (!gauge->passes || gauge_check(drawscope_pass_begin(gauge->session, NULL), replay->error));
    return worked ? gauge : NULL;
}

static bool sample(struct measurer *measurer, struct replay *replay, const struct trial *trial)
{
    // The catalogue is that of the best device, and one of level 10 runs no such shaders.
    static const enum counter_id of_level_11[] = {COUNTER_HSPatches, COUNTER_DSVerticesIn,
                                                  COUNTER_CSThreads};
    size_t row = trial->step->row;
    ARRAY_EACH(id, of_level_11) {
        size_t column = measurement_column(measurer->question, counter_table[*id].name);
        if (column != SIZE_MAX && trial->step->call->action != ACTION_DISPATCH)
            row_of(measurer, row)[column] = 0;
    }
    const struct gauge *gauge = gauge_of(measurer, replay);
    if (!gauge || !gauge->passes)
        return gauge && trial_run(replay, trial);
    return gauge_check(drawscope_sample_begin(gauge->session, (uint32_t)row, NULL),
                       replay->error) &&
           trial_run(replay, trial) &&
           gauge_check(drawscope_sample_end(gauge->session, NULL), replay->error);
}

static bool time_trial(struct replay *replay, const struct trial *trial, double *milliseconds)
{
    if (!execute_finish(replay))
        return false;
    uint64_t start = clock_now();
    bool worked = trial_run(replay, trial) && execute_finish(replay);
    *milliseconds = (double)(clock_now() - start) / 1e6;
    return worked;
}

// A finish with nothing before it costs little. It takes a draw to give the driver a scene to set
// up, and its threads to wake.
static bool calibrate(struct measurer *measurer, struct replay *replay, const struct step *step)
{
    if (!trial_can_rehearse(replay, step) || !calibration_is_due(&measurer->calibration))
        return true;
    struct trial empty;
    double milliseconds = 0;
    // The first takes up the changes of state, which are no cost of the finish.
    bool worked =
        trial_begin(replay, step, EXPERIMENT_NO_PIXELS | EXPERIMENT_ONE_PRIMITIVE, &empty) &&
        trial_run(replay, &empty) && time_trial(replay, &empty, &milliseconds);
    trial_end(replay, &empty);
    VECTOR_PUSH(&measurer->calibration.times, milliseconds);
    return worked;
}

static bool instead(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct measurer *measurer = (struct measurer *)visitor;
    struct trial trial;
    if (step->call->error)
        return true;
    measurer->was_met[step->row] = true;
    bool worked = trial_begin(replay, step, measurer->question->experiment, &trial);
    if (worked && !trial.is_whole)
        worked = trial_run(replay, &trial);
    else if (worked && measurer->uses_clock)
        worked = calibrate(measurer, replay, step) &&
                 time_trial(replay, &trial, &row_of(measurer, step->row)[measurer->clock_column]);
    else if (worked)
        worked = sample(measurer, replay, &trial);
    trial_end(replay, &trial);
    return worked;
}

static bool run_pass(struct replay *replay, struct measurer *measurer, bool uses_clock)
{
    measurer->uses_clock = uses_clock;
    measurer->measurement->totals.passes++;
    bool worked = execute_walk(replay, 1, UINT64_MAX, &measurer->visitor);
    MAP_EACH(entry, &measurer->gauges) {
        struct gauge *gauge = entry->value;
        worked = worked &&
                 (!gauge->passes ||
                  gauge_check(drawscope_pass_end(gauge->session, NULL), replay->error)) &&
                 gauge_collect(gauge, measurer->question, measurer->measurement, replay->error);
        gauge_release(gauge);
        free(gauge);
    }
    map_release(&measurer->gauges);
    return worked;
}

static bool run_passes(struct replay *replay, struct measurer *measurer)
{
    size_t count = measurer->question->counter_count;
    bool has_clock = measurer->clock_column != SIZE_MAX;
    if ((has_clock && !run_pass(replay, measurer, true)) ||
        (count > has_clock && !run_pass(replay, measurer, false)))
        return false;
    // An action that was refused, or that an edit skips, does no work.
    for (size_t row = 0; row < replay->rows.count; row++)
        for (size_t i = 0; !measurer->was_met[row] && i < count; i++)
            row_of(measurer, row)[i] = 0;
    return true;
}

struct stopwatch {
    struct visitor visitor;
    uint64_t start;
};

// At the first event, so that the walk's reset is not timed.
static bool start_stopwatch(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    (void)step;
    visitor->before = NULL;
    bool worked = execute_finish(replay);
    ((struct stopwatch *)visitor)->start = clock_now();
    return worked;
}

static bool time_whole(struct replay *replay, double *milliseconds)
{
    struct stopwatch stopwatch = {.visitor.before = start_stopwatch};
    bool worked = execute_walk(replay, 1, UINT64_MAX, &stopwatch.visitor) && execute_finish(replay);
    *milliseconds = (double)(clock_now() - stopwatch.start) / 1e6;
    return worked;
}

bool measure_replay(struct replay *replay, const struct replay_question *question,
                    struct replay_measurement *measurement)
{
    measurement_prepare(measurement, replay->rows.count, question);
    if (!replay->rows.count)
        return true;
    struct measurer measurer = {
        {.instead = instead, .only_actions = true},
        question,
        measurement,
        .was_met = memory_allocate(replay->rows.count),
    };
    bool worked = objects_make(replay, replay->first_device) && trial_hold_pins(replay);
    measurer.clock_column =
        worked && measure_uses_clock(replay) ? measurement_column(question, "GPUTime") : SIZE_MAX;
    worked =
        worked && run_passes(replay, &measurer) &&
        (!question->wants_whole || time_whole(replay, &measurement->totals.whole_milliseconds));
    trial_let_go_of_pins(replay);
    measurement->totals.finish_milliseconds = calibration_end(&measurer.calibration);
    free(measurer.was_met);
    return worked;
}
