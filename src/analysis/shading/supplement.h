// Adds to the driver's outputs of the stage before a run's what transform feedback left out: clip
// and cull distances in their own form, and those outputs of a vertex shader that it cannot take,
// which the interpreter then works out.
#pragma once

#include "analysis/shading/run.h"

// Sets `run->table` from the run's mesh. Fails if an input can be had in neither way.
bool supplement_mesh(struct shading_run *run, struct error *error);
void supplement_release(struct shading_run *run);
