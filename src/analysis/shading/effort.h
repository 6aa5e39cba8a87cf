// Runs a stage over its whole event, or over as large a sample of it as so many steps allow. The
// outcome depends on the capture and the seed alone, and not on the time.
#pragma once

#include "analysis/shading/shading.h"

struct effort {
    uint64_t steps; // about the most to take; 0 for no limit
    uint64_t seed;

    // What came of it. The run's machine then has the counts and the findings.
    struct shading_extent extent;
    uint64_t threads, steps_taken; // helpers are no threads, but take steps
    bool is_cut;                   // the sample took far more steps than its first threads foretold
};

// If a group does not finish, the machine still has what was found until then.
bool effort_run(struct effort *effort, struct shading_run *run, struct error *error);
