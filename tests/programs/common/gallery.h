#pragma once

/*
 * What the galleries of GL and Vulkan share: a scene is a few steps over a cleared background, and
 * a step is a draw under a marker, with at most one thing out of the ordinary.
 */

#include <stdbool.h>

enum twist {
    TWIST_NONE,
    TWIST_NO_VERTICES,
    TWIST_OFF_SCREEN,
    TWIST_BEHIND,
    TWIST_NAN_POSITIONS,
    TWIST_DEGENERATE,
    TWIST_EMPTY_VIEWPORT,
    TWIST_RASTERIZER_DISCARD,
    TWIST_CULLED,
    TWIST_SCISSORED,
    TWIST_DISCARDED, /* by a shader that drops an alpha under a half, or else by the alpha test */
    TWIST_STENCIL,
    TWIST_MASKED,
    TWIST_DEPTH_ONLY,
    TWIST_BLENDED,
    TWIST_INCOMPLETE_TEXTURE,
    TWIST_INCOMPLETE_FRAMEBUFFER,
    TWIST_CLEAR, /* no draw: the colour is cleared to the background again */
};

/* Its corners are at (x - size, -size), (x + size, -size) and (x, size), with y up. */
struct gallery_triangle {
    float size, depth, color[4], x;
    float slope; /* of its depth, from the middle to the top */
};

#define GALLERY_MOST_TRIANGLES 3
#define GALLERY_MOST_STEPS 7
#define GALLERY_STEP_VERTICES (3 * GALLERY_MOST_TRIANGLES)

/* The depth test is LESS against a buffer that is cleared to 1, and back faces are culled. */
struct gallery_step {
    const char *marker;
    enum twist twist;
    struct gallery_triangle triangles[GALLERY_MOST_TRIANGLES];
};

struct gallery_vertex {
    float position[4], color[4];
};

/* X(name, where it applies). In GL, ALL includes fixed function and SHADERS does not. */
// clang-format off
#define GALLERY_SCENES(X) \
    X(broken_no_vertices, ALL) X(broken_off_screen, ALL) X(broken_behind, ALL) \
    X(broken_nan_positions, ALL) X(broken_degenerate, ALL) X(broken_empty_viewport, ALL) \
    X(broken_rasterizer_discard, ALL) X(broken_culled, ALL) X(broken_scissored, ALL) \
    X(broken_discarded, SHADERS) X(broken_alpha_test, FIXED_FUNCTION) X(broken_depth, ALL) \
    X(broken_stencil, ALL) X(broken_masked, ALL) X(broken_blended_away, ALL) \
    X(broken_incomplete_texture, SHADERS) X(broken_incomplete_framebuffer, GL) \
    X(broken_painted_over, ALL) X(broken_cleared_over, ALL) \
    X(sound, ALL) X(sound_partly_hidden, ALL) X(sound_depth_only, ALL) X(layered_pixel, ALL) \
    X(through_the_near_plane, ALL)
// clang-format on

struct gallery_scene {
    float background[4];
    int step_count, vertex_counts[GALLERY_MOST_STEPS];
    const struct gallery_step *steps;
    /* Those of step N begin at N * GALLERY_STEP_VERTICES. */
    struct gallery_vertex vertices[GALLERY_MOST_STEPS * GALLERY_STEP_VERTICES];
};

/* Both APIs show the same picture: the vertices allow for Vulkan's clip space. */
void gallery_prepare(struct gallery_scene *scene, const char *name, bool for_vulkan);
