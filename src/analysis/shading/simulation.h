// The profiler's counters that come from the interpreter.
#pragma once

#include "analysis/profile.h"

static inline bool simulation_has(uint32_t counter)
{
    return counter >= COUNTER_FIRST_SIMULATED && counter < COUNTER_COUNT;
}

bool simulation_is_wanted(const struct profile *profile);
// Fills in those that the profile has. What cannot be simulated is NaN, with a warning. `report`
// is told how much is done, from 0 to 1.
bool simulation_run(struct profile *profile, void (*report)(const void *context, double done),
                    const void *context, struct error *error);
