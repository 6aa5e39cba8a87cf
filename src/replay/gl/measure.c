#include "replay/gl/measure.h"

#include "base/clock.h"
#include "replay/gauge.h"
#include "replay/gl/context.h"
#include "replay/gl/experiment.h"
#include "replay/gl/observer.h"
#include "replay/gl/pins.h"
#include "replay/gl/reset.h"
#include "replay/gl/seek.h"
#include "replay/gl/stopwatch.h"

// What one context has, for one replay.
struct station {
    struct context *context;
    struct gauge gauge;
    struct trial trial;
    bool counts, is_sampling; // for the action in hand
    uint64_t start;
};

enum progress {
    COLUMN_DUE,
    COLUMN_CHOSEN, // for this replay
    COLUMN_DONE,
};

// A context that the frames make is gone at the next reset. So each pass is a session of its own,
// of as many of the counters that are left as fit in one.
struct measurer {
    struct observer observer;
    const struct replay_question *question;
    struct replay_measurement *measurement;
    uint8_t *columns;    // enum progress
    size_t timed_column; // the stopwatch's in this replay, or SIZE_MAX
    struct calibration calibration;
    bool has_chosen;
    struct map stations; // by the context's address
    bool *was_met;       // by row
};

static bool make_context(drawscope_context *context, struct error *error)
{
    struct drawscope_gl_setup setup = {(void *(*)(const char *))driver.eglGetProcAddress,
                                       .sessions = 1};
    return gauge_check(drawscope_context_create_gl(&setup, context), error);
}

static bool pack_catalogue(void *packed, struct error *error)
{
    struct gauge gauge = {0};
    struct gauge_additions additions = {display_is_software() ? STOPWATCH_METHOD : NULL, true};

    bool worked = make_context(&gauge.context, error) &&
                  gauge_pack_catalogue(gauge.context, additions, packed, error);
    gauge_release(&gauge);
    return worked;
}

bool measure_catalogue(bool es, struct bytes *packed, struct error *error)
{
    return display_visit(es, pack_catalogue, packed, error);
}

static bool equip(struct replay *replay, struct measurer *measurer, struct gauge *gauge)
{
    if (measurer->timed_column != SIZE_MAX)
        return true;
    if (!make_context(&gauge->context, replay->error))
        return false;
    for (size_t i = 0; i < measurer->question->counter_count; i++) {
        uint8_t *column = &measurer->columns[i];
        if (*column == (measurer->has_chosen ? COLUMN_CHOSEN : COLUMN_DUE) &&
            gauge_offer(gauge, measurer->question, i, true))
            *column = COLUMN_CHOSEN;
    }
    measurer->has_chosen = true;
    return gauge_begin(gauge, replay->rows.count, replay->error) &&
           (!gauge->passes ||
            gauge_check(drawscope_pass_begin(gauge->session, NULL), replay->error));
}

static struct station *station_of(struct replay *replay)
{
    struct measurer *measurer = (struct measurer *)replay->observer;
    struct station *station = map_get(&measurer->stations, (uintptr_t)replay->context);
    if (!station) {
        station = memory_allocate(sizeof(*station));
        station->context = replay->context;
        map_set(&measurer->stations, (uintptr_t)replay->context, station);
    }
    return station;
}

static bool before(struct replay *replay, size_t row, struct call *call)
{
    struct measurer *measurer = (struct measurer *)replay->observer;
    struct station *station = station_of(replay);
    bool compiling = replay->context->compiling, uses_clock = measurer->timed_column != SIZE_MAX;
    bool draws = !call->action || call->action == ACTION_DRAW;
    measurer->was_met[row] = true;
    if (!compiling && !station->gauge.context.id && !equip(replay, measurer, &station->gauge))
        return false;
    station->counts =
        !replay->experiment || (draws && experiment_apply(replay, &station->trial, call));
    if (uses_clock && draws)
        stopwatch_calibrate(replay->context, call, &measurer->calibration);
    if (uses_clock)
        station->start = stopwatch_start(replay, call);
    // In a display list that is being compiled, the queries would be compiled too.
    station->is_sampling = station->counts && station->gauge.passes && !compiling;
    return !station->is_sampling ||
           gauge_check(drawscope_sample_begin(station->gauge.session, (uint32_t)row, NULL),
                       replay->error);
}

static bool after(struct replay *replay, size_t row)
{
    const struct measurer *measurer = (struct measurer *)replay->observer;
    struct station *station = station_of(replay);
    double *values = &measurer->measurement->values.items[row * measurer->question->counter_count];
    if (measurer->timed_column != SIZE_MAX && station->counts)
        values[measurer->timed_column] = stopwatch_stop(station->start);
    bool worked = !station->is_sampling ||
                  gauge_check(drawscope_sample_end(station->gauge.session, NULL), replay->error);
    experiment_undo(replay, &station->trial);
    return worked;
}

static bool close_stations(struct replay *replay, struct measurer *measurer, bool worked)
{
    struct error ignored, *error = replay->error;
    MAP_EACH(entry, &measurer->stations) {
        struct station *station = entry->value;
        struct gauge *gauge = &station->gauge;
        replay->error = worked ? error : &ignored;
        bool is_entered = context_enter(replay, station->context);
        if (is_entered)
            context_close(station->context);
        worked = worked && is_entered &&
                 (!gauge->passes || gauge_check(drawscope_pass_end(gauge->session, NULL), error)) &&
                 gauge_collect(gauge, measurer->question, measurer->measurement, error);
        gauge_release(gauge);
        VECTOR_RELEASE(&station->trial.replaced);
        overrides_release(&station->trial.overrides);
        free(station);
    }
    replay->error = error;
    map_release(&measurer->stations);
    return worked;
}

static bool run_pass(struct replay *replay, struct measurer *measurer)
{
    measurer->has_chosen = false;
    measurer->measurement->totals.passes++;
    bool worked = reset_all(replay) && observer_run(replay, &measurer->observer);
    worked = close_stations(replay, measurer, worked);
    for (size_t i = 0; i < measurer->question->counter_count; i++)
        if (measurer->columns[i] == COLUMN_CHOSEN ||
            (!measurer->has_chosen && measurer->timed_column == SIZE_MAX))
            measurer->columns[i] = COLUMN_DONE;
    return worked;
}

static bool run_passes(struct replay *replay, struct measurer *measurer)
{
    const struct replay_question *question = measurer->question;
    if (measurer->timed_column != SIZE_MAX) {
        measurer->columns[measurer->timed_column] = COLUMN_DONE;
        if (!run_pass(replay, measurer))
            return false;
        measurer->timed_column = SIZE_MAX;
    }
    for (size_t i = 0; i < question->counter_count; i++)
        while (measurer->columns[i] == COLUMN_DUE)
            if (!run_pass(replay, measurer))
                return false;
    // An action that the driver refused, or that lies inside another's primitive, does no work.
    for (size_t row = 0; row < replay->rows.count; row++)
        for (size_t i = 0; !measurer->was_met[row] && i < question->counter_count; i++)
            measurer->measurement->values.items[row * question->counter_count + i] = 0;
    return true;
}

static bool time_whole(struct replay *replay, double *milliseconds)
{
    if (!reset_all(replay))
        return false;
    if (replay->context)
        driver.glFinish();
    uint64_t start = clock_now();
    if (!seek_end(replay, true))
        return false;
    if (replay->context) {
        context_close(replay->context);
        driver.glFinish();
    }
    *milliseconds = (double)(clock_now() - start) / 1e6;
    return true;
}

bool measure_replay(struct replay *replay, const struct replay_question *question,
                    struct replay_measurement *measurement)
{
    size_t time = measurement_column(question, "GPUTime");
    struct measurer measurer = {
        {before, after},
        question,
        measurement,
        .columns = memory_allocate(question->counter_count),
        .timed_column = display_is_software() ? time : SIZE_MAX,
        .was_met = memory_allocate(replay->rows.count),
    };
    measurement_prepare(measurement, replay->rows.count, question);
    bool only_times = time != SIZE_MAX && question->counter_count == 1;
    bool worked = (only_times && !question->experiment) || pins_hold(replay);
    replay->experiment = question->experiment;
    replay->is_timed = true;
    worked =
        worked && run_passes(replay, &measurer) &&
        (!question->wants_whole || time_whole(replay, &measurement->totals.whole_milliseconds));
    replay->is_timed = false;
    replay->experiment = 0;
    pins_let_go(replay);
    measurement->totals.finish_milliseconds = calibration_end(&measurer.calibration);
    free(measurer.columns);
    free(measurer.was_met);
    return worked;
}
