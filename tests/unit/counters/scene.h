// A target with a counter context on it. gl_scene.c and ../windows/d3d_scene.c each make one.
#pragma once

#include "expect.h"

enum {
    SIDE = 256
};

extern struct scene {
    drawscope_context context;
} scene;

// A test's set-up, and its tear-down, which fails on an error of the API's.
int scene_open(void **state);
int scene_close(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, scene_open, scene_close)

bool scene_runs_on(const char *driver);
// That have been made since the set-up.
unsigned scene_count_queries(void);
// Makes the fragment shader loop.
void scene_set_load(int rounds);
void scene_test_depth(void);
void scene_flush(void);
void scene_finish(void);

// Each quad is two triangles that cover the target, scissored to a square of this side.
void scene_draw(int quads, int side);
void scene_draw_indexed(const uint16_t indices[6]);
// These leave shaders of their own in use. The triangle is culled if it runs clockwise.
void scene_draw_triangle(const float places[6]);
// A geometry shader makes a strip of two triangles of each.
void scene_draw_points(int points);
// Each is tessellated into a quad of two triangles.
void scene_draw_patches(int patches);
// Groups of 8 by 2 threads.
void scene_dispatch(int x, int y);

// A session with its one pass open.
drawscope_session scene_begin(struct drawscope_session_setup setup);
void scene_sample(drawscope_session session, uint32_t id, int quads, int side);
void scene_end(drawscope_session session);

// In test_values.c.
int run_value_tests(void);
