// Gives the interpreter the uniforms, buffers and images that it asks for.
#pragma once

#include "analysis/shading/run.h"

struct machine_host host_of(struct shading_run *run);
// GL's own value of a name such as "gl_Fog.color", to `count` cells. False if there is none.
bool host_built_in(const struct description *description, const char *name, uint32_t count,
                   uint32_t *cells);
