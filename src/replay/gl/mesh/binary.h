// Shaders that were given as SPIR-V, whose transform feedback only their own decorations can set.
#pragma once

#include "replay/gl/linkage.h"
#include "replay/mesh_builder.h"

// The module, rewritten to put out some of its outputs.
struct binary_part {
    struct bytes code;
    mesh_fields fields;
    uint32_t stride;
};

typedef VECTOR(struct binary_part) binary_parts;

// Appends as many as it takes to have them all. False if the module is malformed.
bool binary_rewrite(const struct linked_shader *shader, uint32_t stage, bool only_positions,
                    binary_parts *parts);
// A shader of our own, specialised as the program's was.
GLuint binary_compile(struct context *context, const struct linked_shader *shader,
                      const struct bytes *code);
