/* The passes of a frame, each in a debug group. Its objects live as long as the context. */
#pragma once

#include "mesh.h"
#include "program.h"
#include "scene.h"
#include "target.h"

enum {
    BLOOM_LEVELS = 5
};

typedef struct {
    GLuint programs[PROGRAM_COUNT];
    Mesh meshes[SHAPE_COUNT];
    GLuint view_buffer, no_vertices;
    Target shadow, reflection, multisampled, resolved, bloom[BLOOM_LEVELS], window;
} Renderer;

void renderer_create(Renderer *renderer, int width, int height);
void renderer_draw(const Renderer *renderer, const Scene *scene);
