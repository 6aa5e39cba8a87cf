// Takes work away from a draw in the current context, as `replay->experiment` says. What a display
// list sets for itself stays as it is.
#pragma once

#include "replay/gl/overrides.h"
#include "replay/gl/sampling.h"

struct replaced {
    struct sampling was;
    GLuint tiny, sampler;
};

// What has to be put back after the draw. A zeroed one is ready.
struct trial {
    bool is_applied, uses_program;
    struct overrides overrides;
    VECTOR(struct replaced) replaced;
};

// False if not all of it can be done to this draw.
bool experiment_apply(struct replay *replay, struct trial *trial, struct call *draw);
void experiment_undo(struct replay *replay, struct trial *trial);
// Makes it a draw of one primitive. False if it is not of a kind that can be.
bool experiment_cut_short(struct call *draw);
