#include "gallery.h"

#include "require.h"

#include <math.h>
#include <string.h>

// clang-format off
#define RED {1, 0, 0, 1}
#define GREEN {0, 1, 0, 1}
#define FAINT_GREEN {0, 1, 0, 0.25f}
#define TRIANGLE(size, depth, ...) {size, depth, __VA_ARGS__, 0, 0}
#define SUBJECT(twist) {"Subject", twist, {TRIANGLE(0.5f, 0.5f, RED)}}
#define COVER(marker) {marker, TWIST_NONE, {TRIANGLE(0.75f, 0.25f, GREEN)}}

static const struct plan {
    const char *name;
    struct gallery_step steps[GALLERY_MOST_STEPS];
} plans[] = {
    {"broken_no_vertices", {SUBJECT(TWIST_NO_VERTICES)}},
    {"broken_off_screen", {SUBJECT(TWIST_OFF_SCREEN)}},
    {"broken_behind", {SUBJECT(TWIST_BEHIND)}},
    {"broken_nan_positions", {SUBJECT(TWIST_NAN_POSITIONS)}},
    {"broken_degenerate", {SUBJECT(TWIST_DEGENERATE)}},
    {"broken_empty_viewport", {SUBJECT(TWIST_EMPTY_VIEWPORT)}},
    {"broken_rasterizer_discard", {SUBJECT(TWIST_RASTERIZER_DISCARD)}},
    {"broken_culled", {SUBJECT(TWIST_CULLED)}},
    {"broken_scissored", {SUBJECT(TWIST_SCISSORED)}},
    {"broken_discarded", {{"Subject", TWIST_DISCARDED, {TRIANGLE(0.5f, 0.5f, FAINT_GREEN)}}}},
    {"broken_alpha_test", {{"Subject", TWIST_DISCARDED, {TRIANGLE(0.5f, 0.5f, FAINT_GREEN)}}}},
    {"broken_depth", {COVER("Wall"), SUBJECT(TWIST_NONE)}},
    {"broken_stencil", {SUBJECT(TWIST_STENCIL)}},
    {"broken_masked", {SUBJECT(TWIST_MASKED)}},
    {"broken_blended_away", {{"Subject", TWIST_BLENDED, {TRIANGLE(0.5f, 0.5f, {1, 0, 0, 0})}}}},
    {"broken_incomplete_texture", {SUBJECT(TWIST_INCOMPLETE_TEXTURE)}},
    {"broken_incomplete_framebuffer", {SUBJECT(TWIST_INCOMPLETE_FRAMEBUFFER)}},
    {"broken_painted_over", {SUBJECT(TWIST_NONE), COVER("Cover")}},
    {"broken_cleared_over", {SUBJECT(TWIST_NONE), {"Cover", .twist = TWIST_CLEAR}}},
    {"sound", {SUBJECT(TWIST_NONE)}},
    {"sound_partly_hidden", {
        {"Wall", TWIST_NONE, {{0.5f, 0.25f, GREEN, -0.5f, 0}}},
        SUBJECT(TWIST_NONE),
        {"Cover", TWIST_NONE, {{0.5f, 0.25f, {0, 0, 1, 1}, 0.5f, 0}}},
    }},
    {"sound_depth_only", {
        SUBJECT(TWIST_DEPTH_ONLY),
        {"Behind", TWIST_NONE, {TRIANGLE(0.75f, 0.75f, GREEN)}},
    }},
    /* The centre ends as (0.25, 0.25, 0.5). The white triangle is behind the green one alone. */
    {"layered_pixel", {
        {"passes", TWIST_NONE, {TRIANGLE(0.875f, 0.5f, RED)}},
        {"scissored", TWIST_SCISSORED, {TRIANGLE(0.5f, 0.25f, GREEN)}},
        {"culled", TWIST_CULLED, {TRIANGLE(0.5f, 0.25f, GREEN)}},
        {"discarded", TWIST_DISCARDED, {TRIANGLE(0.5f, 0.25f, FAINT_GREEN)}},
        {"depth", TWIST_NONE, {TRIANGLE(0.5f, 0.75f, GREEN)}},
        {"stencil", TWIST_STENCIL, {TRIANGLE(0.5f, 0.25f, GREEN)}},
        {"blended", TWIST_BLENDED, {
            TRIANGLE(0.75f, 0.375f, {0, 1, 0, 0.5f}),
            TRIANGLE(0.5f, 0.4375f, {1, 1, 1, 0.5f}),
            TRIANGLE(0.25f, 0.25f, {0, 0, 1, 0.5f}),
        }},
    }},
    {"through_the_near_plane", {
        {"Subject", TWIST_NONE, {TRIANGLE(0.75f, -0.5f, RED), {0.8311f, 0.1237f, GREEN, 0.0313f, 0.4171f}}},
    }},
};
// clang-format on

static struct gallery_vertex make_vertex(const struct gallery_triangle *triangle, int corner,
                                         enum twist twist, bool for_vulkan)
{
    static const float corners[3][2] = {{-1, -1}, {1, -1}, {0, 1}};
    const float *place = corners[twist == TWIST_CULLED ? 2 - corner : corner];
    float x = triangle->x + place[0] * triangle->size, y = place[1] * triangle->size, w = 1;
    if (twist == TWIST_OFF_SCREEN)
        x += 3;
    if (twist == TWIST_NAN_POSITIONS)
        x = y = NAN;
    if (twist == TWIST_DEGENERATE)
        y = 0;
    if (twist == TWIST_BEHIND)
        w = -1;
    float depth = triangle->depth + triangle->slope * place[1];
    float z = for_vulkan ? depth : 2 * depth - 1;
    struct gallery_vertex vertex = {.position = {x, for_vulkan ? -y : y, z * w, w}};
    memcpy(vertex.color, triangle->color, sizeof vertex.color);
    return vertex;
}

void gallery_prepare(struct gallery_scene *scene, const char *name, bool for_vulkan)
{
    const struct plan *plan = plans;
    while (strcmp(plan->name, name) != 0)
        REQUIRE(++plan < plans + COUNT(plans));
    *scene = (struct gallery_scene){{0.2f, 0.2f, 0.4f, 1}, .steps = plan->steps};
    if (plan->steps[0].twist == TWIST_INCOMPLETE_TEXTURE)
        memset(scene->background, 0, 3 * sizeof(float));

    for (int i = 0; i < GALLERY_MOST_STEPS && plan->steps[i].marker; i++, scene->step_count++) {
        const struct gallery_step *step = &plan->steps[i];
        int count = 0;
        for (; count < GALLERY_STEP_VERTICES && step->triangles[count / 3].size > 0; count++)
            scene->vertices[i * GALLERY_STEP_VERTICES + count] =
                make_vertex(&step->triangles[count / 3], count % 3, step->twist, for_vulkan);
        scene->vertex_counts[i] = step->twist == TWIST_NO_VERTICES ? 0 : count;
    }
}
