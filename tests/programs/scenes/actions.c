/* Frames whose every action is known, for the tests that read a capture. */

#include "draw.h"
#include "object.h"
#include "shader.h"

enum {
    STRIPES = 7,
    STRIPE_WIDTH = 16,
    SLOW_STRIPE = 4,
    SLOW_ITERATIONS = 20000
};
enum {
    TINT_LOCATION,
    ITERATIONS_LOCATION
};

static GLuint timer;

static void set_up_stripes(void)
{
    /* The loop's result never changes the colour, but no compiler can know that. */
    GLuint program =
        shader_cover_program("layout(location = 0) uniform vec4 tint;\n"
                             "layout(location = 1) uniform int iterations;\n"
                             "vec4 work() {\n"
                             "    float x = uv.x + uv.y;\n"
                             "    for (int i = 0; i < iterations; i++) x = sin(x * 3.0 + 1.0);\n"
                             "    return x > 5.0 ? vec4(0.0) : tint;\n"
                             "}\n",
                             "work()");
    glObjectLabel(GL_PROGRAM, program, -1, "stripes");
    glGenQueries(1, &timer);
}

static void push_group(const char *name)
{
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
}

static void draw_stripe(int stripe, int frame)
{
    const GLfloat tint[] = {(stripe + 1) * 32 / 255.0f, frame % 8 * 16 / 255.0f, 1, 1};
    glUniform4fv(TINT_LOCATION, 1, tint);
    glUniform1i(ITERATIONS_LOCATION, stripe == SLOW_STRIPE ? SLOW_ITERATIONS : 1);
    /* Short of the top, so that an image upside down is a wrong image. */
    glViewport(stripe * STRIPE_WIDTH, 0, STRIPE_WIDTH, 96);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* blackbox/test_actions.py computes this picture by arithmetic: change both together. */
static void draw_stripes(int frame)
{
    glBeginQuery(GL_TIME_ELAPSED, timer);
    glClearColor(0.2f, 0.4f, 0.6f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    push_group("Scene");
    push_group("Opaque");
    for (int stripe = 0; stripe < SLOW_STRIPE; stripe++)
        draw_stripe(stripe, frame);
    glPopDebugGroup();
    push_group("Slow");
    draw_stripe(SLOW_STRIPE, frame);
    glPopDebugGroup();
    glPopDebugGroup();

    push_group("Overlay");
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, WINDOW_SIZE, 8);
    glClearColor(1, 0.8f, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    for (int stripe = SLOW_STRIPE + 1; stripe < STRIPES; stripe++)
        draw_stripe(stripe, frame);
    glPopDebugGroup();
    glEndQuery(GL_TIME_ELAPSED);

    GLuint elapsed = 0;
    glGetQueryObjectuiv(timer, GL_QUERY_RESULT, &elapsed);
    REQUIRE(elapsed > 0);
}

static GLuint drawing_list, state_list;

static void set_up_legacy_actions(void)
{
    drawing_list = glGenLists(2);
    state_list = drawing_list + 1;
    glNewList(drawing_list, GL_COMPILE);
    draw_immediate_square();
    glEndList();
    glNewList(state_list, GL_COMPILE);
    glColor3f(0, 1, 0);
    glEndList();
}

/* Two draws: the glEnd, and the call of the list that draws. */
static void draw_legacy_actions(int frame)
{
    draw_background(frame);
    glColor3f(1, 0, 0);
    draw_select_tile(0, 2);
    draw_immediate_square();
    glCallList(state_list);
    draw_select_tile(3, 2);
    glCallList(drawing_list);
}

static void set_up_triangle(void)
{
    shader_colored_program();
    object_triangle_buffer(1);
    draw_point_attributes(NULL);
}

static void draw_triangle(int frame)
{
    draw_background(frame);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

const struct scene actions_scenes[] = {
    {"stripes", API_CORE | API_COMPATIBILITY, set_up_stripes, .draw = draw_stripes},
    {"legacy_actions", API_LEGACY, set_up_legacy_actions, .draw = draw_legacy_actions},
    {"triangle", API_LEGACY | API_COMPATIBILITY | API_MODERN | API_GLES2, set_up_triangle,
     .draw = draw_triangle, .special = true},
    {0},
};
