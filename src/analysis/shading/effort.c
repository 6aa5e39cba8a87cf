#include "analysis/shading/effort.h"

#include <math.h>

enum {
    PILOT_THREADS = 512,
    THREAD_STEPS = 20, // that giving a thread its inputs is reckoned to cost
    OVERRUN = 8,
};

// `lanes` counts the helpers too.
static bool run_sample(struct effort *effort, struct shading_run *run, uint64_t threads,
                       uint64_t *lanes, struct error *error)
{
    struct shading_sample sample = {threads, .seed = effort->seed};
    if (!shading_sweep(run, &sample, &effort->extent, error))
        return false;
    struct machine *machine = shading_machine(run);
    uint64_t first = shading_module(run)->entry->first;
    effort->threads = effort->steps_taken = *lanes = 0;
    for (bool has_ended;;) {
        if (!shading_next(run, &has_ended, error))
            return false;
        effort->is_cut =
            !has_ended && effort->steps && effort->steps_taken / OVERRUN > effort->steps;
        if (has_ended || effort->is_cut)
            return true;
        enum machine_outcome outcome = machine_run(machine, NULL, error);
        *lanes += machine_thread_count(machine);
        effort->steps_taken +=
            machine_steps(machine) + THREAD_STEPS * (uint64_t)machine_thread_count(machine);
        effort->threads = machine_counts(machine)[first].threads;
        if (outcome != MACHINE_FINISHED)
            return false;
    }
}

// A first, small sample tells how many steps a thread takes.
bool effort_run(struct effort *effort, struct shading_run *run, struct error *error)
{
    uint64_t lanes;
    if (!run_sample(effort, run, effort->steps ? PILOT_THREADS : 0, &lanes, error))
        return false;
    if (!effort->steps || effort->extent.scale == 1 || effort->is_cut)
        return true;
    double each = lanes ? (double)effort->steps_taken / (double)lanes : 100 * THREAD_STEPS;
    double fitting = (double)effort->steps / each;
    return fitting < 2 * fmax((double)lanes, PILOT_THREADS) ||
           run_sample(effort, run, (uint64_t)fitting, &lanes, error);
}
