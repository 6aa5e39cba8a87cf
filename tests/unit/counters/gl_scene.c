#include "gl_scene.h"

#include <EGL/eglext.h>
#include <string.h>

struct scene scene;
struct gl_scene gl_scene;

static const char vertex_source[] =
    "#version 330\n"
    "void main() {\n"
    "    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];\n"
    "    gl_Position = vec4(corner % 2 * 2 - 1, corner / 2 * 2 - 1, 0, 1);\n"
    "}\n";
static const char fragment_source[] =
    "#version 330\n"
    "uniform int rounds;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = gl_FragCoord;\n"
    "    for (int i = 0; i < rounds; i++) color = sin(color + 1.0);\n"
    "}\n";
static const char white_source[] = "#version 330\n"
                                   "out vec4 color;\n"
                                   "void main() { color = vec4(1); }\n";

void scene_make_current(EGLContext context)
{
    assert_true(eglMakeCurrent(gl_scene.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

EGLContext scene_make_context(EGLenum api, int version, int profile)
{
    gl_scene.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(gl_scene.display, NULL, NULL) && eglBindAPI(api));
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        version / 10,
        EGL_CONTEXT_MINOR_VERSION,
        version % 10,
        profile ? EGL_CONTEXT_OPENGL_PROFILE_MASK : EGL_NONE,
        profile,
        EGL_NONE,
    };
    EGLContext context = eglCreateContext(gl_scene.display, EGL_NO_CONFIG_KHR, NULL, attributes);
    assert_non_null(context);
    scene_make_current(context);
    return context;
}

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length, (void)message, (void)user;
    gl_scene.errors += type == GL_DEBUG_TYPE_ERROR;
}

GLuint scene_program(GLenum type, ...)
{
    GLuint program = glCreateProgram();
    va_list arguments;
    va_start(arguments, type);
    for (; type; type = va_arg(arguments, GLenum)) {
        GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &(const char *){va_arg(arguments, const char *)}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    va_end(arguments);
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    assert_true(is_linked);
    glUseProgram(program);
    return program;
}

int scene_open(void **state)
{
    (void)state;
    expect_listen();
    gl_scene.errors = 0;
    gl_scene.gl =
        scene_make_context(EGL_OPENGL_API, 33, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(hear, NULL);

    GLuint framebuffer, storage[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, storage);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, storage[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, storage[i]);
    }
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    gl_scene.program =
        scene_program(GL_VERTEX_SHADER, vertex_source, GL_FRAGMENT_SHADER, fragment_source, 0);
    return drawscope_context_create_gl(NULL, &scene.context);
}

int scene_close(void **state)
{
    (void)state;
    bool has_failed = drawscope_context_destroy(scene.context) || glGetError() || gl_scene.errors;
    scene_make_current(EGL_NO_CONTEXT);
    eglDestroyContext(gl_scene.display, gl_scene.gl);
    return has_failed;
}

void scene_draw(int quads, int side)
{
    glScissor(0, 0, side, side);
    glDrawArrays(GL_TRIANGLES, 0, 6 * quads);
}

void scene_set_load(int rounds)
{
    glUniform1i(glGetUniformLocation(gl_scene.program, "rounds"), rounds);
}

bool scene_runs_on(const char *driver)
{
    return !strncmp((const char *)glGetString(GL_RENDERER), driver, strlen(driver));
}

void scene_test_depth(void)
{
    glEnable(GL_DEPTH_TEST);
}

void scene_flush(void)
{
    glFlush();
}

void scene_finish(void)
{
    glFinish();
}

void scene_draw_indexed(const uint16_t indices[6])
{
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, indices);
}

void scene_draw_triangle(const float places[6])
{
    scene_program(GL_VERTEX_SHADER,
                  "#version 330\n"
                  "layout(location = 0) in vec2 place;\n"
                  "void main() { gl_Position = vec4(place, 0, 1); }\n",
                  GL_FRAGMENT_SHADER, white_source, 0);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, places);
    glEnable(GL_CULL_FACE);
    glScissor(0, 0, SIDE, SIDE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void scene_draw_points(int points)
{
    scene_program(GL_VERTEX_SHADER, "#version 330\nvoid main() { gl_Position = vec4(0); }",
                  GL_GEOMETRY_SHADER,
                  "#version 330\n"
                  "layout(points) in;\n"
                  "layout(triangle_strip, max_vertices = 4) out;\n"
                  "void main() {\n"
                  "    for (int i = 0; i < 4; i++) {\n"
                  "        gl_Position = vec4(i % 2, i / 2, 0, 8);\n"
                  "        EmitVertex();\n"
                  "    }\n"
                  "}\n",
                  GL_FRAGMENT_SHADER, white_source, 0);
    glDrawArrays(GL_POINTS, 0, points);
}

void scene_draw_patches(int patches)
{
    scene_program(GL_VERTEX_SHADER, "#version 400\nvoid main() {}", GL_TESS_CONTROL_SHADER,
                  "#version 400\n"
                  "layout(vertices = 3) out;\n"
                  "void main() {\n"
                  "    gl_TessLevelOuter = float[](1, 1, 1, 1);\n"
                  "    gl_TessLevelInner = float[](1, 1);\n"
                  "}\n",
                  GL_TESS_EVALUATION_SHADER,
                  "#version 400\n"
                  "layout(quads) in;\n"
                  "void main() { gl_Position = vec4(gl_TessCoord, 8); }\n",
                  GL_FRAGMENT_SHADER, white_source, 0);
    glDrawArrays(GL_PATCHES, 0, 3 * patches);
}

void scene_dispatch(int x, int y)
{
    scene_program(GL_COMPUTE_SHADER,
                  "#version 330\n"
                  "#extension GL_ARB_compute_shader : require\n"
                  "layout(local_size_x = 8, local_size_y = 2) in;\n"
                  "void main() {}\n",
                  0);
    glDispatchCompute(x, y, 1);
}

unsigned scene_count_queries(void)
{
    GLuint next;
    glGenQueries(1, &next);
    return next - 1;
}
