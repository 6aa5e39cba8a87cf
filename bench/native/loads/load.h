/* Scenes that are each bound by one thing, described once for all APIs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    LOAD_SCREEN_SIZE = 512,
    /* At 64 MiB, the texture is larger than a processor's or a GPU's last cache. */
    LOAD_NOISE_SIZE = 4096,
    LOAD_GROUPS = 1024,
    LOAD_RESULT_BYTES = LOAD_GROUPS * 64 * 2 * sizeof(float) /* as orbit.comp writes them */
};

/* Name, vertex shader, fragment shader, and whether it blends. */
#define LOAD_PIPELINES(X)                      \
    X(SWARM, swarm_vert, flat_frag, false)     \
    X(ORBIT, triangle_vert, orbit_frag, false) \
    X(CHASE, triangle_vert, chase_frag, false) \
    X(BLENDED, triangle_vert, flat_frag, true) \
    X(OPAQUE, triangle_vert, flat_frag, false)

enum load_pipeline {
#define X(name, vertex, fragment, blends) LOAD_##name,
    LOAD_PIPELINES(X)
#undef X
    LOAD_PIPELINE_COUNT
};

/* The shaders' `placement`: a triangle's first corner and its size, in clip space. */
struct load_placement {
    float x, y, size, shade;
};

/* What stands under one debug marker: a dispatch if it has groups, and otherwise draws. */
struct load {
    const char *name;
    uint32_t groups;
    uint32_t draws, vertices, instances;
    enum load_pipeline pipelines[2]; /* of the even draws, and of the odd */
    float pixels;                    /* along a triangle's side */
};

struct load_scene {
    const struct load *loads;
    int count;
};

/* If there is none of that name, it lists the names on standard error. */
bool load_find_scene(const char *name, struct load_scene *scene);
bool load_changes_pipeline(const struct load *load, uint32_t draw);
struct load_placement load_place(const struct load *load, uint32_t draw);

/* Texels along a side of the noise texture: 1 in a scene that does not read it. */
uint32_t load_noise_size(struct load_scene scene);
/* The same RGBA texels each time. */
void load_fill_noise(uint32_t *texels, uint32_t size);
