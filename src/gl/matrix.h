// The matrix stacks of a legacy context.
#pragma once

#include "gl/feature.h"

struct matrix_stack {
    GLenum mode;
    GLenum unit;          // of a texture matrix, or 0
    GLenum matrix, depth; // what to ask GL for
};

// Makes each stack current in turn, and puts the matrix mode and the active texture back after.
void matrix_each_stack(const struct features *features,
                       void (*visit)(const struct matrix_stack *stack));

// For after a modelview matrix has been loaded in place of one that the program built step by step.
// Changes no state.
void matrix_classify(void);
