#include "analysis/shading/tally.h"

#include <math.h>

#include "analysis/shading/effort.h"

bool tally_run(struct tally *tally, struct shading_run *run, uint64_t steps, struct error *error)
{
    struct effort effort = {.steps = steps};
    if (!effort_run(&effort, run, error))
        return false;
    const struct module *module = shading_module(run);
    const struct machine_count *counts = machine_counts(shading_machine(run));
    double scale = effort.is_cut ? (double)effort.extent.threads / fmax((double)effort.threads, 1)
                                 : effort.extent.scale;
    tally->is_sampled = effort.is_cut || scale != 1;
    tally->threads_run = effort.threads;
    tally->threads = round((double)effort.threads * scale);
    tally->by_instruction = memory_allocate(module->instruction_count * sizeof(double));
    for (uint32_t i = 0; i < module->instruction_count; i++) {
        tally->by_instruction[i] = round((double)counts[i].threads * scale);
        tally->by_cost[module->instructions[i].cost] += tally->by_instruction[i];
        tally->branches += round((double)counts[i].branches * scale);
        tally->divergent += round((double)counts[i].divergent * scale);
    }
    return true;
}

void tally_release(struct tally *tally)
{
    free(tally->by_instruction);
    *tally = (struct tally){0};
}
