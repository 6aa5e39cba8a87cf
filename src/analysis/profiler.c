#include "analysis/profiler.h"

#include <math.h>

#include "analysis/shading/simulation.h"
#include "base/clock.h"
#include "capture/event.h"

// How often to repeat a timed replay, if the user does not say.
struct patience {
    size_t fewest_if_slow, fewest, most;
    double aim_seconds;
};

static const struct patience for_times = {3, 5, 51, 2}, for_trials = {3, 3, 15, 0.5};
// Telling a change from noise takes more.
static const struct patience for_comparing = {7, 11, 51, 4};

enum {
    SLOW_SECONDS = 6,
};

struct profiler {
    const struct profiler_settings *settings;
    struct error *error;
    bool compares;
    unsigned stage, stages;
    const char *doing;
};

static void report(const struct profiler *profiler, double part)
{
    const struct profiler_settings *settings = profiler->settings;
    if (settings->report)
        settings->report((profiler->stage - 1 + part) / profiler->stages, profiler->doing);
}

static void begin_stage(struct profiler *profiler, const char *doing)
{
    profiler->stage++;
    profiler->doing = doing;
    report(profiler, 0);
}

static bool needs_more(const struct profiler *profiler, struct patience patience, size_t count,
                       uint64_t start)
{
    double seconds = (double)(clock_now() - start) / 1e9, runs = (double)count;
    double part =
        profiler->settings->repeats
            ? runs / (double)profiler->settings->repeats
            : fmax(fmax(runs / (double)patience.most,
                        fmin(runs / (double)patience.fewest, seconds / patience.aim_seconds)),
                   fmin(runs / (double)patience.fewest_if_slow, seconds / SLOW_SECONDS));
    report(profiler, fmin(part, 1));
    return part < 1;
}

// A CPU driver does a dispatch or a copy at once, and has nothing to finish.
static bool is_finished(const struct profile *profile, size_t row)
{
    enum action action = profile_call(profile, row)->action;
    return action == ACTION_DRAW || action == ACTION_CLEAR;
}

static void take_off_finishes(const struct profile *profile, double *times, double finish)
{
    for (size_t row = 0; row < profile->rows.count; row++)
        if (is_finished(profile, row) && times[row] > 0)
            times[row] = fmax(times[row] - finish * profile->finish_part, 0);
}

// Adds a run to a series, unless that is NULL.
static bool ask_one(const struct profiler *profiler, struct profile *profile, uint32_t experiment,
                    uint32_t counter, struct series *series)
{
    bool is_whole = series && !experiment;
    struct replay_question question = {experiment, &counter_table[counter].name, 1, is_whole};
    struct replay_measurement found = {0};
    bool worked =
        worker_measure(profile->worker, profile->rows.count, &question, &found, profiler->error);
    if (worked && series) {
        take_off_finishes(profile, found.values.items, found.totals.finish_milliseconds);
        series_add_run(series, profile->rows.count, found.values.items, 1);
    }
    if (worked && is_whole) {
        series_add_run(&profile->whole, 1, &found.totals.whole_milliseconds, 1);
        series_add_run(&profile->finishes, 1, &found.totals.finish_milliseconds, 1);
    }
    VECTOR_RELEASE(&found.values);
    return worked;
}

// After a finish the driver sets up all its state again, which a draw that changes state costs in
// any case. So no more is taken off than the actions' sum exceeds the whole by.
static void close_times(struct profile *profile)
{
    struct series *times = profile_series(profile, COUNTER_GPUTime);
    series_close(times);
    series_close(&profile->whole);
    series_close(&profile->finishes);
    double excess = series_sum(times, profile->all_rows.items, times->rows).value -
                    profile->whole.by_row->median;
    double cost = 0;
    for (size_t row = 0; row < times->rows; row++)
        cost += is_finished(profile, row) && times->by_row[row].median > 0
                    ? profile->finishes.by_row->median
                    : 0;
    profile->finish_part = cost > 0 ? fmin(fmax(excess / cost, 0), 1) : 0;
    for (size_t run = 0; times->rows && run < times->runs; run++)
        take_off_finishes(profile, &times->values.items[run * times->rows],
                          profile->finishes.values.items[run]);
    series_close(times);
    profile->passes++;
}

static bool time_once(const struct profiler *profiler, struct profile *const *profiles,
                      size_t count, bool counts)
{
    for (size_t i = 0; i < count; i++)
        if (!ask_one(profiler, profiles[i], 0, COUNTER_GPUTime,
                     counts ? profile_series(profiles[i], COUNTER_GPUTime) : NULL))
            return false;
    return true;
}

static bool take_times(struct profiler *profiler, struct profile *const *profiles, size_t count)
{
    begin_stage(profiler, "timing");
    if (!profile_series(profiles[0], COUNTER_GPUTime))
        return true;
    // The first replay pays for compiling shaders and the like, and is not counted.
    bool worked = time_once(profiler, profiles, count, false);
    uint64_t start = clock_now();
    for (size_t runs = 0;
         worked &&
         needs_more(profiler, profiler->compares ? for_comparing : for_times, runs, start);
         runs++)
        worked = time_once(profiler, profiles, count, true);
    for (size_t i = 0; worked && i < count; i++)
        close_times(profiles[i]);
    return worked;
}

// ARGUMENT_COUNTS for a counter that does not come from the survey.
static enum argument_count argument_of(const struct profile *profile, uint32_t counter)
{
    static const uint32_t counters[ARGUMENT_COUNTS] = {
        [ARGUMENT_VERTICES] = COUNTER_VerticesIn,
        [ARGUMENT_DISTINCT_VERTICES] = COUNTER_VSVerticesIn,
        [ARGUMENT_PRIMITIVES] = COUNTER_PrimitivesSubmitted,
        [ARGUMENT_RASTER_PRIMITIVES] = COUNTER_PrimitivesIn,
        [ARGUMENT_GROUPS] = COUNTER_CSThreadGroups,
        [ARGUMENT_THREADS] = COUNTER_CSThreads,
    };
    enum argument_count argument = 0;
    while (argument < ARGUMENT_COUNTS && counters[argument] != counter)
        argument++;
    return profile_counter(profile, counter)->source == DRAWSCOPE_DERIVED ? argument
                                                                          : ARGUMENT_COUNTS;
}

static bool is_sampled(const struct profile *profile, uint32_t counter)
{
    if (counter == COUNTER_VertexReuse)
        counter = COUNTER_VerticesIn;
    return counter >= COUNTER_COUNT ||
           (counter != COUNTER_GPUTime && counter < COUNTER_FIRST_OF_PROFILER &&
            argument_of(profile, counter) == ARGUMENT_COUNTS);
}

static bool take_samples(struct profiler *profiler, struct profile *profile)
{
    VECTOR(const char *) names = {0};
    VECTOR(struct series *) series = {0};
    bool is_noisy = false, worked = true;
    begin_stage(profiler, "counting");
    VECTOR_EACH(column, &profile->columns) {
        if (!is_sampled(profile, column->counter))
            continue;
        VECTOR_PUSH(&names, profile_counter(profile, column->counter)->name);
        VECTOR_PUSH(&series, &column->series);
        is_noisy |= column->counter == COUNTER_GPUBusy || column->counter >= COUNTER_COUNT;
    }
    size_t runs = names.count ? 1 : 0;
    if (is_noisy)
        runs = profiler->settings->repeats
                   ?: (profiler->compares ? for_comparing : for_times).fewest_if_slow;
    struct replay_question question = {0, names.items, names.count, false};
    for (size_t run = 0; worked && run < runs; run++) {
        struct replay_measurement found = {0};
        worked = worker_measure(profile->worker, profile->rows.count, &question, &found,
                                profiler->error);
        for (size_t i = 0; worked && i < names.count; i++)
            series_add_run(series.items[i], profile->rows.count,
                           found.values.count ? found.values.items + i : NULL, names.count);
        profile->passes += run ? 0 : found.totals.passes;
        VECTOR_RELEASE(&found.values);
        report(profiler, (double)(run + 1) / (double)runs);
    }
    VECTOR_EACH(each, &series)
        series_close(*each);
    VECTOR_RELEASE(&names);
    VECTOR_RELEASE(&series);
    return worked;
}

static double calls_before(const struct profile *profile, size_t row)
{
    uint64_t event = profile->rows.items[row], nanoseconds = 0;
    do
        nanoseconds += event_call(profile->capture, event)->cpu_ns;
    while (--event && !event_call(profile->capture, event)->action);
    return (double)nanoseconds / 1e6;
}

static double work_out(const struct profile *profile, uint32_t counter, size_t row)
{
    const double *counts = profile->survey.actions.items[row].counts;
    if (counter == COUNTER_CPUTime)
        return calls_before(profile, row);
    // The survey does not meet a call that was refused, or that lies inside another's primitive.
    const struct call *call = profile_call(profile, row);
    if (call->error || (counter == COUNTER_CSThreadGroups && call->action != ACTION_DISPATCH))
        return 0;
    // Only the driver knows whether a condition let a dispatch run.
    if (counter == COUNTER_CSThreadGroups && profile->survey.actions.items[row].is_conditional &&
        is_sampled(profile, COUNTER_CSThreads) &&
        profile_total(profile, COUNTER_CSThreads, &(uint32_t){(uint32_t)row}, 1).value == 0)
        return 0;
    if (counter != COUNTER_VertexReuse)
        return counts[argument_of(profile, counter)];
    return counts[ARGUMENT_DISTINCT_VERTICES] == 0
               ? 0
               : counts[ARGUMENT_VERTICES] / counts[ARGUMENT_DISTINCT_VERTICES];
}

static void take_from_calls(struct profile *profile)
{
    double *values = memory_allocate(profile->rows.count * sizeof(*values));
    VECTOR_EACH(column, &profile->columns) {
        uint32_t counter = column->counter;
        if (counter == COUNTER_GPUTime || profile_is_share(counter) || simulation_has(counter) ||
            is_sampled(profile, counter))
            continue;
        for (size_t row = 0; row < profile->rows.count; row++)
            values[row] = work_out(profile, counter, row);
        series_add_run(&column->series, profile->rows.count, values, 1);
        series_close(&column->series);
    }
    free(values);
}

// A draw may depend on what earlier ones drew, through its indirect arguments, say. If the
// experiment changed its vertices, its time tells nothing.
static void drop_changed(struct profile *profile, enum trial trial, const struct series *vertices)
{
    const struct series *usual = profile_series(profile, COUNTER_VerticesIn);
    for (size_t row = 0, textures; row < profile->rows.count; row++) {
        bool is_changed = vertices->runs && trial != TRIAL_EMPTY &&
                          vertices->values.items[row] != usual->by_row[row].median;
        if (is_changed ||
            (trial == TRIAL_TINY_TEXTURES && !profile_textures(profile, row, &textures)))
            profile->trials[trial].by_row[row].median = NAN;
    }
}

static bool run_trial(struct profiler *profiler, struct profile *profile, enum trial trial)
{
    uint32_t experiment = trial_table[trial].experiment;
    struct series vertices = {0}, *times = &profile->trials[trial];
    bool checks =
        profile_series(profile, COUNTER_VerticesIn) && is_sampled(profile, COUNTER_VerticesIn);
    // This one also warms the driver up.
    bool worked = ask_one(profiler, profile, experiment,
                          checks ? COUNTER_VerticesIn : COUNTER_GPUTime, checks ? &vertices : NULL);
    uint64_t start = clock_now();
    while (worked && needs_more(profiler, for_trials, times->runs, start))
        worked = ask_one(profiler, profile, experiment, COUNTER_GPUTime, times);
    if (worked) {
        series_close(times);
        drop_changed(profile, trial, &vertices);
        profile->passes++;
    }
    series_release(&vertices);
    if (worked || profiler->error->code == ERROR_INTERRUPTED)
        return worked;
    // A shader may loop for ever on a white texture, for one. That is no fault of the capture's.
    series_release(times);
    bytes_print(&profile->warnings, "The experiment with %s failed, and is left out. %s\n",
                trial_table[trial].name, profiler->error->message);
    profiler->error->code = ERROR_NONE;
    return true;
}

static void fill_shares(struct profile *profile)
{
    const struct series *times = profile_series(profile, COUNTER_GPUTime);
    for (enum share share = 0; share < SHARE_COUNT; share++) {
        struct series *series = profile_series(profile, COUNTER_DriverShare + share);
        if (series)
            *series = (struct series){
                profile->rows.count, 1,
                .by_row = memory_allocate(profile->rows.count * sizeof(*series->by_row))};
    }
    VECTOR_EACH(row, &profile->all_rows) {
        struct reading parts[SHARE_COUNT];
        profile_split(profile, row, 1, parts);
        double time = times->by_row[*row].median;
        for (enum share share = 0; share < SHARE_COUNT; share++) {
            struct series *series = profile_series(profile, COUNTER_DriverShare + share);
            double value = time > 0 ? 100 * parts[share].value / time : NAN;
            if (series)
                series->by_row[*row] = (struct statistics){
                    value, isnan(value) ? 0 : fmin(100 * parts[share].spread / time, 100), value,
                    value};
        }
    }
}

static bool wants_shares(const struct profile *profile)
{
    VECTOR_EACH(column, &profile->columns)
        if (profile_is_share(column->counter))
            return true;
    return false;
}

static bool take_shares(struct profiler *profiler, struct profile *profile)
{
    bool has_draws = false;
    for (size_t row = 0; row < profile->rows.count; row++)
        has_draws |= profile_call(profile, row)->action == ACTION_DRAW;
    for (enum trial trial = 0; trial < TRIAL_COUNT; trial++) {
        begin_stage(profiler, trial_table[trial].name);
        if (has_draws && (trial != TRIAL_TINY_TEXTURES || profile->survey.textures.count) &&
            !run_trial(profiler, profile, trial))
            return false;
    }
    fill_shares(profile);
    return true;
}

static void report_simulation(const void *profiler, double done)
{
    report(profiler, done);
}

static bool simulate(struct profiler *profiler, struct profile *profile)
{
    begin_stage(profiler, "simulating shaders");
    return simulation_run(profile, report_simulation, profiler, profiler->error);
}

static bool has_conditional_dispatch(const struct profile *profile)
{
    for (size_t row = 0; row < profile->rows.count; row++)
        if (profile->survey.actions.items[row].is_conditional &&
            profile_call(profile, row)->action == ACTION_DISPATCH)
            return true;
    return false;
}

bool profiler_run(struct profile *const *profiles, size_t count,
                  const struct profiler_settings *settings, struct error *error)
{
    struct profiler profiler = {settings, error, count > 1, .stages = 1};
    for (size_t i = 0; i < count; i++)
        profiler.stages +=
            2 + (wants_shares(profiles[i]) ? TRIAL_COUNT : 0) + simulation_is_wanted(profiles[i]);
    bool worked = take_times(&profiler, profiles, count);
    for (size_t i = 0; worked && i < count; i++) {
        struct profile *profile = profiles[i];
        begin_stage(&profiler, "reading the state");
        worked = worker_survey(profile->worker, profile->rows.count, &profile->survey, error);
        if (worked && has_conditional_dispatch(profile) && is_sampled(profile, COUNTER_CSThreads) &&
            profile_series(profile, COUNTER_CSThreadGroups))
            profile_add(profile, COUNTER_CSThreads, false);
        worked = worked && take_samples(&profiler, profile);
        if (worked)
            take_from_calls(profile);
        worked = worked && (!wants_shares(profile) || take_shares(&profiler, profile));
        worked = worked && (!simulation_is_wanted(profile) || simulate(&profiler, profile));
        profile->passes = MAXIMUM(profile->passes, 1);
    }
    return worked;
}
