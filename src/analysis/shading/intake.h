// The primitives or patches that come into a geometry or tessellation shader, from the driver's
// outputs of the stage before.
#pragma once

#include "analysis/shading/assembly.h"
#include "analysis/shading/run.h"

// A zeroed one is empty.
struct intake {
    struct primitive_name *names;
};

// Each loads the run's mesh. The first finds the subject's primitive, and the second has
// `run_pick` give primitives.
bool intake_choose(struct intake *intake, struct shading_run *run,
                   const struct shading_subject *subject, size_t *primitive, struct error *error);
bool intake_sweep(struct intake *intake, struct shading_run *run,
                  const struct shading_sample *sample, double threads_each,
                  struct shading_extent *extent, struct error *error);
// Gives a thread the primitive's vertices, their number and its id.
void intake_write(const struct intake *intake, struct shading_run *run, size_t primitive,
                  uint32_t thread);
// Sets the subject's instance and primitive.
void intake_describe(const struct intake *intake, const struct shading_run *run, size_t primitive,
                     struct shading_subject *subject);
void intake_release(struct intake *intake);
