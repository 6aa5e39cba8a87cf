// Finds the textures that a draw or a dispatch in the current context would read.
#pragma once

#include "replay/gl/state.h"

struct sampling {
    GLuint unit;
    GLenum target;
    GLuint texture;   // the driver's name for the one that is bound there
    bool is_shadow;   // it is read through a comparison
    bool is_filtered; // it holds floats or fractions, and is no buffer and has one sample
    bool only_by_fragments;
    uint32_t stages; // as `reflection_stages` gives; 0 for the fixed functions
};

typedef VECTOR(struct sampling) sampling_list;

// Replaces the list's contents. One unit may come more than once.
void sampling_find(struct context *context, bool computes, sampling_list *found);
// The program that runs a stage, whether it is in use or in a pipeline; 0 if none has it.
GLuint sampling_program(struct context *context, GLenum stage);
// The texture target that a type of uniform reads, or 0 if it is no sampler.
GLenum sampling_target(GLenum type);
