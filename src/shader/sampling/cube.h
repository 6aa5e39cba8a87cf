// The six faces of a cube, and how they meet.
#pragma once

#include "shader/sampling/sampling.h"

// Coordinates on one face or in a flat texture, and how they change across and down a quad.
struct footprint {
    float at[3], dx[3], dy[3];
};

// Turns a direction into a place on the face that it returns.
uint32_t cube_project(struct footprint *footprint);

struct cube_texel {
    uint32_t face;
    int32_t x, y;
};

// The texel that stands for one just beyond an edge of its face. It must not be beyond a corner.
struct cube_texel cube_cross_edge(struct cube_texel beyond, int32_t size);
