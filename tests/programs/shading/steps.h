#pragma once

/*
 * A program with no window that runs the shaders that a test has written, in either API.
 *
 * Usage: shade_gl|shade_vulkan API SAMPLES STEP...
 *
 *   vert=FILE, tesc=, tese=, geom=, frag=, comp=    sets a stage, or with no file takes it away
 *   draw=TOPOLOGY,FIRST,COUNT,INSTANCES,FIRST_INSTANCE
 *   dispatch=X,Y,Z
 *   cull=0|1, depth=0|1                             back faces; a test for less
 *   tint=R,G,B,A                                    push constants, or GL's uniform `tint`
 *   list=0|1                                        a draw is a display list; see gl.c
 *   legacy=0|1                                      GL's fixed state; see gl.c
 *   anisotropy=N                                    of GL's texture
 *
 * The working folder has the contents of what is bound:
 *
 *   vertices   two vec4 each, at locations 0 and 1
 *   uniforms   binding 0, a uniform block
 *   storage    binding 1, a storage block
 *   texels     binding 2, the five levels of an RGBA8 texture of 16x16, filtered and repeated
 *
 * Binding 3 is an RGBA32F image of 16x16 zeros. The target is 128x128, and a patch has 3 vertices.
 */

#include <stdbool.h>
#include <stddef.h>

enum {
    TARGET_SIDE = 128,
    TEXTURE_SIDE = 16,
    TEXTURE_LEVELS = 5,
    PATCH_SIZE = 3,
    VERTEX_SIZE = 32,
};

enum stage {
    STAGE_VERTEX,
    STAGE_CONTROL,
    STAGE_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_FRAGMENT,
    STAGE_COMPUTE,
    STAGE_COUNT,
};

/* In Vulkan's order. */
#define TOPOLOGIES(X)  \
    X(POINTS)          \
    X(LINES)           \
    X(LINE_STRIP)      \
    X(TRIANGLES)       \
    X(TRIANGLE_STRIP)  \
    X(TRIANGLE_FAN)    \
    X(LINES_ADJACENCY) \
    X(LINE_STRIP_ADJACENCY) X(TRIANGLES_ADJACENCY) X(TRIANGLE_STRIP_ADJACENCY) X(PATCHES) X(QUADS)

/* A NUL follows its bytes. */
struct contents {
    char *bytes;
    size_t size;
};

struct settings {
    struct contents shaders[STAGE_COUNT]; /* with no bytes for a stage that is absent */
    bool culls, tests_depth, is_legacy, is_listed;
    float tint[4], anisotropy;
};

struct draw {
    int topology, first, count, instances, first_instance;
};

struct contents steps_read_file(const char *name);

/* Each program defines these. */
void shade_set_up(const char *api, int samples);
void shade_draw(const struct settings *settings, struct draw draw);
void shade_dispatch(const struct settings *settings, const int groups[3]);
void shade_finish(void);
