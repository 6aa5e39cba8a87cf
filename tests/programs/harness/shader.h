#pragma once

#include "scene.h"

/*
 * A source without a #version gets the one of the running API. Every function here ends the
 * program if GL refuses the shader.
 */

/* Covers the viewport with three vertices and no arrays, and gives `uv` from 0 to 1. */
extern const char shader_cover_vertex[];

/* Passes on attributes 0 and 1 as the position and the colour. */
extern const char shader_colored_vertex[];
extern const char shader_colored_fragment[];

GLuint shader_compile(GLenum type, const char *source);
void shader_link(GLuint program);

/* These return a linked program, and leave it current. */
GLuint shader_program(const char *vertex, const char *fragment);
GLuint shader_compute_program(const char *source);
GLuint shader_colored_program(void);

/*
 * A program for `shader_cover_vertex` that writes `expression`. That may use `declarations`, `uv`,
 * and `digest()`, which turns a vec4, ivec4 or uvec4 into a colour that depends on all its bits.
 */
GLuint shader_cover_program(const char *declarations, const char *expression);
