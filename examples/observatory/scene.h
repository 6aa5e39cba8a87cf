/* What stands where in each frame. The lake's surface is the plane y = 0. */
#pragma once

#include "matrix.h"
#include "mesh.h"

enum {
    SCENE_MOST_OBJECTS = 64
};

typedef struct {
    Vector color;
    float metal;
    float glow;
} Material;

typedef struct {
    /* The debug group that it is drawn in. Objects of one group stand together in the scene. */
    const char *group;
    Shape shape;
    Material material;
    Matrix placement;
} Object;

typedef struct {
    float seconds;
    Vector eye, target, toward_sun, orb;
    int object_count;
    Object objects[SCENE_MOST_OBJECTS];
} Scene;

void scene_arrange(Scene *scene, long frame);
