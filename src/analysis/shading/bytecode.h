// A stage whose code is Direct3D's bytecode: which form of it runs, and how that meets the mesh.
#pragma once

#include "analysis/shading/run.h"

// Sets the run's module, ports and provenance. With `like`, it takes the form that that run has.
bool bytecode_load(struct shading_run *run, const struct shading_run *like, struct error *error);
