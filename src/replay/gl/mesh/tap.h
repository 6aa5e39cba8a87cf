// Links shaders so that transform feedback takes their outputs, and draws with them. All of it is
// for the current context, with rasterisation off and a feedback object of our own bound.
#pragma once

#include "replay/gl/linkage.h"
#include "replay/gl/mesh/drawing.h"

struct varying {
    char glsl[256]; // its name there
    struct mesh_field field;
};

// What to link. Its pointers are borrowed.
struct recipe {
    VECTOR(struct linked_shader) shaders;
    const struct running *running; // whose uniforms and inputs it takes; NULL for a shader of ours
    bool only_positions;           // of the program's own outputs
    VECTOR(struct varying) varyings; // of a shader of ours
    VECTOR(GLint) locations;         // likewise, of its inputs a0, a1 and so on
};

// As many varyings as one program can take.
struct batch {
    GLuint program;
    mesh_fields fields;
    uint32_t stride;
};

struct tap {
    VECTOR(struct batch) batches;
};

// It is linked when its key is first seen, and lasts as long as the share group. NULL on failure.
const struct tap *tap_find(struct replay *replay, const struct recipe *recipe, uint64_t key);
void recipe_release(struct recipe *recipe);

struct tap_run {
    const struct drawing *drawing;
    const struct running *running; // as in the recipe
    uint32_t corners;              // of what the last stage makes; 0 to draw each vertex as a point
    uint32_t instances;
    uint64_t room; // in vertices
};

// Replaces `rows` with as many as the driver wrote.
bool tap_run(struct replay *replay, const struct batch *batch, const struct tap_run *run,
             struct bytes *rows);
