/* Programs that could bend the HUD, or notice it. Their windows are large enough for all of it. */

#include "draw.h"
#include "layers.h"
#include "object.h"
#include "platform.h"
#include "shader.h"

#define SIZE 256
#define ALL_APIS (API_LEGACY | API_CORE | API_GLES | API_GLES2)

static GLuint framebuffer, occlusion, condition;

static void do_nothing(void)
{
}

static void on_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                       const GLchar *text, const void *data)
{
    (void)source, (void)id, (void)severity, (void)length, (void)data;
    if (type == GL_DEBUG_TYPE_ERROR)
        report_line("debug: %s", text);
}

static void set_up_awkward(void)
{
    glDebugMessageCallback(on_message, NULL);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    framebuffer = object_framebuffer();
    object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    GLuint program = shader_cover_program("", "vec4(uv, 0.5, 1.0)");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"},
                                GL_INTERLEAVED_ATTRIBS);
    shader_link(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     object_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 1024, NULL));
    glGenQueries(1, &occlusion);
    glGenQueries(1, &condition);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, condition);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
}

static void draw_covered(int frame)
{
    draw_background(frame);
    draw_tile(frame % 4, 2);
}

static void switch_all(void (*change)(GLenum))
{
    const GLenum switches[] = {GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_CULL_FACE, GL_BLEND};
    for (int i = 0; i < COUNT(switches); i++)
        change(switches[i]);
}

static void leave_awkward(int frame)
{
    (void)frame;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    switch_all(glEnable);
    glScissor(1, 1, 1, 1);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glPixelStorei(GL_PACK_SKIP_ROWS, 3);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, occlusion);
    glBeginTransformFeedback(GL_TRIANGLES);
    if (!stage_is_gles()) {
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        glBeginConditionalRender(condition, GL_QUERY_WAIT);
    }
    glEnable(GL_TRIANGLES); /* an error, which is still pending at the swap */
}

/* Mesa never gives a name twice, so the next one tells whether anyone else has taken any. */
static void report_next_names(void)
{
    GLuint names[4];
    glGenTextures(1, &names[0]);
    glGenBuffers(1, &names[1]);
    glGenFramebuffers(1, &names[2]);
    glGenVertexArrays(1, &names[3]);
    report_line("names %u %u %u %u %u", names[0], names[1], names[2], names[3], glCreateProgram());
}

static void report_awkward(int frame)
{
    (void)frame;
    const GLenum names[] = {GL_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_CURRENT_PROGRAM,
                            GL_UNPACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,           GL_VIEWPORT,
                            GL_SCISSOR_TEST,        GL_TRANSFORM_FEEDBACK_ACTIVE};
    report_line("pending %#x", glGetError());
    for (int i = 0; i < COUNT(names); i++) {
        GLint values[4] = {0};
        glGetIntegerv(names[i], values);
        report_line("%#x is %d %d", names[i], values[0], values[2]);
    }
    report_next_names();

    if (!stage_is_gles()) {
        glEndConditionalRender();
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    glEndTransformFeedback();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint passed;
    glGetQueryObjectuiv(occlusion, GL_QUERY_RESULT, &passed);
    report_line("passed %u", passed);
    glPixelStorei(GL_PACK_SKIP_ROWS, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    switch_all(glDisable);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

/* Each frame is the one before, from the front buffer, with one more square. */
static void draw_from_front(int frame)
{
    draw_background(frame);
    if (frame > 1) {
        glReadBuffer(GL_FRONT);
        glWindowPos2i(0, 0);
        glCopyPixels(0, 0, SIZE, SIZE, GL_COLOR);
        glReadBuffer(GL_BACK);
    }
    draw_select_tile(frame % 16, 4);
    draw_immediate_square();
}

/* The frame begins in a framebuffer object, and then clears only a part of the window. */
static void draw_in_part(int frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    draw_background(frame);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glScissor(0, 0, SIZE, frame == 1 ? SIZE : SIZE / 2);
    glEnable(GL_SCISSOR_TEST);
    draw_background(frame);
    glDisable(GL_SCISSOR_TEST);
}

/* The first thing that meets the window is a glBegin. */
static void draw_immediately(int frame)
{
    if (frame == 1)
        draw_background(frame);
    draw_select_tile(15 - frame % 16, 4);
    draw_immediate_square();
}

/* One clear, and draws of 100 and 20 samples. `variant` says how it counts the second itself. */
static void draw_counted(int frame)
{
    enum {
        UNASKED,
        OWN_QUERY,
        INVENTED_NAME
    } how = stage.scene->variant;
    GLint active;
    GLuint samples = 0, name = how == INVENTED_NAME ? (GLuint)frame + 2 : occlusion;
    bool asks = how != UNASKED && frame % 4 == 0;
    draw_background(frame);
    glViewport(0, 0, 10, 10);
    draw_immediate_square();
    if (asks) {
        glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &active);
        REQUIRE(!active && (how != INVENTED_NAME || !glIsQuery(name)));
        glBeginQuery(GL_SAMPLES_PASSED, name);
    }
    glViewport(20, 0, 5, 4);
    draw_immediate_square();
    if (asks) {
        glEndQuery(GL_SAMPLES_PASSED);
        glGetQueryObjectuiv(name, GL_QUERY_RESULT, &samples);
        REQUIRE(samples == 20);
    }
    REQUIRE(!glGetError());
}

static void draw_white_square(int frame)
{
    draw_background(frame);
    glViewport(30, 30, 90, 90);
    draw_immediate_square();
}

static void set_up_query(void)
{
    glGenQueries(1, &occlusion);
}

#define SPECIAL .size = SIZE, .special = true

const struct scene hud_scenes[] = {
    {"hud_plain", ALL_APIS, do_nothing, draw_background, SPECIAL},
    {"hud_kept", API_MODERN, layers_set_up, layers_add, SPECIAL},
    {"hud_kept_samples", API_MODERN, layers_set_up, layers_add, .samples = 4, SPECIAL},
    {"hud_kept_srgb", API_MODERN, layers_set_up, layers_add, .srgb_window = true, SPECIAL},
    {"hud_awkward", API_MODERN, set_up_awkward, draw_covered, .before_swap = leave_awkward,
     .after_swap = report_awkward, .debug_context = true, SPECIAL},
    {"hud_in_part", API_MODERN, set_up_awkward, draw_in_part, SPECIAL},
    {"hud_from_front", API_LEGACY, do_nothing, draw_from_front, SPECIAL},
    {"hud_immediate", API_LEGACY, do_nothing, draw_immediately, SPECIAL},
    {"hud_counted", API_LEGACY, set_up_query, draw_counted, SPECIAL},
    {"hud_own_query", API_LEGACY, set_up_query, draw_counted, .variant = 1, SPECIAL},
    {"hud_invented_query", API_LEGACY, set_up_query, draw_counted, .variant = 2, SPECIAL},
    {"hud_large", API_LEGACY, do_nothing, draw_white_square, .size = 1200, .special = true},
    {0},
};
