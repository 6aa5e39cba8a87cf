#include "analysis/shading/simulation.h"

#include <inttypes.h>
#include <math.h>

#include "analysis/shading/tally.h"
#include "base/clock.h"
#include "replay/mesh.h"

enum {
    // Shared among all actions. One stage of one action gets between the next two.
    CAPTURE_STEPS = 100 * 1000 * 1000,
    LEAST_STEPS = 200 * 1000,
    MOST_STEPS = 20 * 1000 * 1000,
    SECONDS_LIMIT = 60,

    STAGE_COUNTERS = COUNTER_HSALUInstructions - COUNTER_VSALUInstructions,
    SIMULATED_COUNT = COUNTER_COUNT - COUNTER_FIRST_SIMULATED,
};

struct simulator {
    struct profile *profile;
    struct shading *shading;
    uint32_t wanted_stages;
    uint64_t steps;
    size_t sampled, failed, unvisited; // actions
    uint64_t first_failure;
    struct error failure;
    bool is_stuck; // the replay cannot go further
};

static uint32_t wanted_stages(const struct profile *profile)
{
    uint32_t stages = 0;
    VECTOR_EACH(column, &profile->columns)
        if (simulation_has(column->counter) && column->counter < COUNTER_SimulatedThreads)
            stages |= 1U << (column->counter - COUNTER_FIRST_SIMULATED) / STAGE_COUNTERS;
    return stages ?: profile_series(profile, COUNTER_SimulatedThreads) ? UINT32_MAX : 0;
}

bool simulation_is_wanted(const struct profile *profile)
{
    return wanted_stages(profile);
}

static void set_all(double *values, size_t count, double value)
{
    while (count--)
        values[count] = value;
}

// Returns whether the simulation may go on.
static bool note_failure(struct simulator *simulator, uint64_t event, const struct error *cause)
{
    if (!simulator->first_failure || cause->code == ERROR_INTERRUPTED) {
        simulator->first_failure = event;
        simulator->failure = *cause;
    }
    simulator->is_stuck |= cause->code == ERROR_REPLAY_HUNG || cause->code == ERROR_REPLAY_CRASHED;
    return cause->code != ERROR_INTERRUPTED;
}

static bool tally_stage(const struct simulator *simulator, uint64_t event, enum edit_stage stage,
                        struct tally *tally, struct error *error)
{
    struct shading_run *run =
        shading_open(simulator->shading, event, stage, &(struct shading_settings){0}, error);
    bool worked = run && tally_run(tally, run, simulator->steps, error);
    shading_close(run);
    return worked;
}

// `values` has one for each simulated counter, all 0.
static bool simulate(struct simulator *simulator, uint64_t event, double *values)
{
    struct error cause = {0};
    uint32_t stages = 0;
    if (!shading_stages(simulator->shading, event, &stages, &cause) &&
        cause.code != ERROR_NO_SHADER) {
        set_all(values, SIMULATED_COUNT, NAN);
        simulator->failed++;
        return note_failure(simulator, event, &cause);
    }
    double threads = 0, threads_run = 0;
    bool is_sampled = false, has_failed = false, goes_on = true;
    for (stages &= simulator->wanted_stages; stages && goes_on; stages &= stages - 1) {
        enum edit_stage stage = (enum edit_stage)__builtin_ctz(stages);
        double *own = values + (size_t)stage * STAGE_COUNTERS;
        struct tally tally = {0};
        if (simulator->is_stuck || !tally_stage(simulator, event, stage, &tally, &cause)) {
            set_all(own, STAGE_COUNTERS, NAN);
            has_failed = true;
            goes_on = note_failure(simulator, event, &cause);
        } else {
            own[0] = tally.by_cost[MODULE_COST_ALU];
            own[1] = tally.by_cost[MODULE_COST_TEXTURE];
            own[2] = tally.by_cost[MODULE_COST_MEMORY];
            own[3] = tally.branches;
            own[4] = tally.branches > 0 ? 100 * tally.divergent / tally.branches : 0;
        }
        threads += tally.threads;
        threads_run += (double)tally.threads_run;
        is_sampled |= tally.is_sampled;
        tally_release(&tally);
    }
    values[COUNTER_SimulatedThreads - COUNTER_FIRST_SIMULATED] = threads;
    values[COUNTER_SimulatedShare - COUNTER_FIRST_SIMULATED] =
        threads > 0 ? 100 * threads_run / threads : 100;
    simulator->sampled += is_sampled;
    simulator->failed += has_failed;
    return goes_on;
}

static void warn(const struct simulator *simulator)
{
    struct bytes *warnings = &simulator->profile->warnings;
    if (simulator->sampled)
        bytes_print(warnings,
                    "The simulated counters of %zu action%s are estimates from a sample of the "
                    "threads. SimulatedShare says how large.\n",
                    simulator->sampled, text_plural(simulator->sampled));
    if (simulator->failed) {
        bytes_print(warnings,
                    "Shaders of %zu action%s could not be simulated. At event %" PRIu64 ": ",
                    simulator->failed, text_plural(simulator->failed), simulator->first_failure);
        for (const char *at = simulator->failure.message; *at; at++)
            bytes_print(warnings, "%c", *at == '\n' ? ' ' : *at);
        bytes_print(warnings, "\n");
    }
    if (simulator->unvisited && !simulator->is_stuck)
        bytes_print(warnings, "The simulation stopped after %d seconds, with %zu action%s left.\n",
                    SECONDS_LIMIT, simulator->unvisited, text_plural(simulator->unvisited));
}

static bool is_shaded(const struct profile *profile, size_t row)
{
    enum action action = profile_call(profile, row)->action;
    return (action == ACTION_DRAW || action == ACTION_DISPATCH) &&
           !worker_skips(profile->worker, profile->rows.items[row]);
}

bool simulation_run(struct profile *profile, void (*report)(const void *context, double done),
                    const void *context, struct error *error)
{
    size_t rows = profile->rows.count, actions = 0;
    for (size_t row = 0; row < rows; row++)
        actions += is_shaded(profile, row);
    struct simulator simulator = {
        profile, shading_create(profile->worker), wanted_stages(profile),
        .steps = MINIMUM(MAXIMUM(CAPTURE_STEPS / (2 * actions + 1), LEAST_STEPS), MOST_STEPS)};
    double *values = memory_allocate((rows + 1) * SIMULATED_COUNT * sizeof(*values));
    uint64_t deadline = clock_now() + (uint64_t)SECONDS_LIMIT * 1000 * 1000 * 1000;
    bool worked = true;
    for (size_t row = 0; worked && row < rows; row++) {
        double *own = values + row * SIMULATED_COUNT;
        own[COUNTER_SimulatedShare - COUNTER_FIRST_SIMULATED] = 100;
        if (is_shaded(profile, row) && (simulator.is_stuck || clock_now() > deadline)) {
            set_all(own, SIMULATED_COUNT, NAN);
            simulator.unvisited++;
        } else if (is_shaded(profile, row)) {
            worked = simulate(&simulator, profile->rows.items[row], own);
        }
        report(context, (double)(row + 1) / (double)rows);
    }
    VECTOR_EACH(column, &profile->columns) {
        if (!simulation_has(column->counter))
            continue;
        series_add_run(&column->series, rows, values + (column->counter - COUNTER_FIRST_SIMULATED),
                       SIMULATED_COUNT);
        series_close(&column->series);
    }
    if (worked)
        warn(&simulator);
    else
        *error = simulator.failure;
    free(values);
    shading_destroy(simulator.shading);
    return worked;
}
