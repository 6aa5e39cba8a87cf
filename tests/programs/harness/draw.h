#pragma once

#include "scene.h"

/* A vertex for `shader_colored_vertex`, and for the fixed-function arrays. */
struct vertex {
    GLfloat position[2];
    GLubyte color[4];
};

/* Clears colour, depth and stencil; the colour tells which frame it is. */
void draw_background(int frame);

/* Sets the viewport to one cell of a square grid. The background shows between the cells. */
void draw_select_tile(int index, int columns);

/* Draws the three vertices that `shader_cover_vertex` needs, into one cell. */
void draw_tile(int index, int columns);

/* A square from -1 to 1 in immediate mode. Depth, normal and texture coordinates vary over it. */
void draw_immediate_square(void);

/* Fills in a triangle whose shape and colours are noise from `seed`. */
void draw_make_triangle(struct vertex triangle[3], unsigned seed);

/* Points attributes 0 and 1 at an array of `struct vertex`, in memory or in the bound buffer. */
void draw_point_attributes(const void *vertices);
