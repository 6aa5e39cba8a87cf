// Reads what a stage outputs, by stream output. It leaves the context's state changed.
#pragma once

#include "replay/d3d/probe/variants.h"
#include "replay/d3d/step.h"

enum {
    TAP_REGISTER_BYTES = 16,
    // As many as feature level 10_0 streams out at once.
    TAP_REGISTERS = 16,
};

struct tap {
    const struct dxbc *geometry; // which runs after the stages that are bound
    uint32_t corners;            // of its primitives
    uint32_t registers;          // a bit for each of up to TAP_REGISTERS, which make up a row
    // The draw. One that is automatic is the step's own, and has one instance.
    const struct step *step;
    struct step_work work;
    uint64_t room; // in rows
};

// `rows`, if it is not NULL, gets those that fit. `made` is how many there would be with no limit.
bool tap_run(struct replay *replay, const struct tap *tap, struct bytes *rows, uint64_t *made);
