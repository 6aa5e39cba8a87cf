// GLSL's types and stages, and a program's variables, as GL reports them.
#pragma once

#include "gl/feature.h"

struct uniform_type {
    GLenum name;
    enum command_id get, set;
    enum value_type type;
    uint8_t rows, columns; // a vector is one column
};

// Any type but a number, a vector or a matrix is a sampler or an image, and counts as an int.
const struct uniform_type *uniform_type_find(GLenum name);

struct shader_stage {
    GLenum stage;
    GLbitfield bit;
    enum feature feature;
};

enum {
    SHADER_STAGE_COUNT = 6
};
extern const struct shader_stage shader_stages[SHADER_STAGE_COUNT];

// Calls `visit` with each of a linked program's vertex inputs that has a location.
void program_each_input(GLuint program,
                        void (*visit)(const char *name, GLuint location, void *data), void *data);
// A uniform's location, or the index of any other resource; -1 if it has none of that name.
GLint program_number_of(GLuint program, GLenum interface, const char *name);
