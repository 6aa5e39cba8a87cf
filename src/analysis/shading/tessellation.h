// What the feeders of the two tessellation stages need of each other. An evaluation shader's inputs
// are the interpreter's own outputs of the control shader, since no driver shows those.
#pragma once

#include "analysis/shading/judge.h"

// gl_PrimitiveID of a control shader's present group.
uint32_t control_patch_id(const struct shading_run *run);
// Compares every thread of an evaluation shader's chosen group, which has finished.
bool evaluation_compare_group(struct shading_run *run, struct judge *judge, struct error *error);
