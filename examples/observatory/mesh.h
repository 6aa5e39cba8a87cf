/* The scene's shapes. Each is a profile turned about the Y axis, as on a lathe. */
#pragma once

#include "opengl.h"

typedef enum {
    SHAPE_STEPS,
    SHAPE_COLUMN,
    SHAPE_CORNICE,
    SHAPE_PEDESTAL,
    SHAPE_RING,
    SHAPE_SPHERE,
    SHAPE_LANTERN,
    SHAPE_COUNT,
} Shape;

typedef struct {
    GLuint vertex_array;
    GLsizei index_count;
} Mesh;

Mesh mesh_create(Shape shape);
void mesh_draw(const Mesh *mesh);
