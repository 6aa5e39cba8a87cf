// Counts the instructions that one stage of a draw or dispatch executes.
#pragma once

#include "analysis/shading/shading.h"

// Figures are for the whole event, and so are estimates if `is_sampled`.
struct tally {
    double threads;                          // helpers aside
    double by_cost[MODULE_COST_CONTROL + 1]; // instructions, by `enum module_cost`
    double branches, divergent;              // as in `struct machine_count`
    double *by_instruction; // for each of the module's: how often a thread executed it
    bool is_sampled;
    uint64_t threads_run;
};

// It sweeps the run, and stops sampling after about `steps`; with 0 it runs every thread. The tally
// starts zeroed, and is to be released whether or not this works.
bool tally_run(struct tally *tally, struct shading_run *run, uint64_t steps, struct error *error);
void tally_release(struct tally *tally);
