// The parts of a shading answer, each read from the current context.
#pragma once

#include "replay/gl/linkage.h"
#include "replay/shading.h"

// program.c: the uniforms, blocks, subroutines and outputs of a stage's program.
void program_describe(struct context *context, struct object *program, size_t stage,
                      struct answer *answer);
void program_place_members(const struct features *features, struct object *program,
                           struct answer *answer);
// limits.c: the extensions and the built-in constants.
void limits_describe(const struct features *features, struct answer *answer);
// legacy.c: the built-in uniforms that a program may read.
void legacy_describe(const struct features *features, const struct linkage *linkage,
                     struct answer *answer);
// Takes a plane from the eye's space to clip space.
void legacy_project_plane(float plane[4]);
// raster.c
void raster_describe(struct context *context, struct shading_raster *raster);

// views.c. The binding has its numbers.
void views_add_texture(struct context *context, GLuint unit, GLenum target,
                       struct shading_binding binding, const char *name, struct answer *answer);
void views_add_image(struct context *context, GLuint unit, struct shading_binding binding,
                     const char *name, struct answer *answer);
