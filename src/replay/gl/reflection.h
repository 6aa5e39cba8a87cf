// What GL says of a linked program's uniforms and blocks, asked once for each link. Mesa finds a
// variable by its index in linear time, and a block may have thousands.
#pragma once

#include "replay/gl/state.h"

struct reflected_uniform {
    char *name; // with no last "[0]"; empty if SPIR-V gives it none
    GLenum type;
    GLint location, count;
    bool is_array;
    uint32_t stages; // as `reflection_stages` gives
};

typedef VECTOR(struct reflected_uniform) reflected_uniforms;

struct reflected_block {
    char name[128]; // likewise
    GLint size;
    uint32_t stages;
    bool knows_fields;
    field_list fields; // see `reflection_fields`
};

typedef VECTOR(struct reflected_block) reflected_blocks;

// Those that have a location, and so are in no block. They last until `reflection_forget`.
const reflected_uniforms *reflection_uniforms(const struct features *features,
                                              struct object *program);
// By index, of GL_UNIFORM_BLOCK, GL_SHADER_STORAGE_BLOCK or GL_ATOMIC_COUNTER_BUFFER. There are
// none without FEATURE_PROGRAM_INTERFACES.
const reflected_blocks *reflection_blocks(const struct features *features, struct object *program,
                                          GLenum interface);
// The members of one of those, of the first two kinds, as if it were bound to a whole buffer.
const field_list *reflection_fields(struct object *program, GLenum interface, GLint block);
// When it is linked, whether or not that works, and when it goes.
void reflection_forget(struct object *program);

// A bit for each of `shader_stages` that refers to a program's resource; 0 if GL cannot say.
uint32_t reflection_stages(const struct features *features, GLuint program, GLenum interface,
                           GLint index);

static inline bool reflection_is_image(const struct reflected_uniform *uniform)
{
    return uniform->type >= GL_IMAGE_1D &&
           uniform->type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}
