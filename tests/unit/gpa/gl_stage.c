#include "gl_stage.h"

#include <EGL/eglext.h>

static EGLDisplay display;
static EGLConfig config;
static EGLSurface surface;

int stage_connect(void **state __attribute__((unused)))
{
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT | EGL_OPENGL_ES3_BIT, EGL_NONE};
    EGLint count;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &count) && count == 1);
    surface = eglCreatePbufferSurface(display, config,
                                      (const EGLint[]){EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE});
    return GPA_RegisterLoggingCallback(GPA_LOGGING_ALL, stage_record);
}

static void attach_shader(GLuint program, GLenum stage, const char *body)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){"#version 300 es\n", body}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

EGLContext stage_create_context_of(EGLenum api)
{
    assert_true(eglBindAPI(api));
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    assert_non_null(context);
    stage_make_current(context);
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER,
                  "void main() {"
                  "    int corner = gl_VertexID % 3;"
                  "    gl_Position = vec4(4 * (corner & 1) - 1, 2 * (corner & 2) - 1, 0, 1);"
                  "}");
    attach_shader(program, GL_FRAGMENT_SHADER,
                  "out lowp vec4 color; void main() { color = vec4(1); }");
    glLinkProgram(program);
    glUseProgram(program);
    return context;
}

void *stage_create_context(void)
{
    return stage_create_context_of(EGL_OPENGL_API);
}

void stage_make_current(EGLContext context)
{
    EGLSurface drawn = context ? surface : EGL_NO_SURFACE;
    assert_true(eglMakeCurrent(display, drawn, drawn, context));
}

void stage_destroy_context(EGLContext context)
{
    stage_make_current(context);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    stage_make_current(EGL_NO_CONTEXT);
    assert_true(eglDestroyContext(display, context));
}

enum drawscope_status stage_create_counters(drawscope_context *context)
{
    return drawscope_context_create_gl(NULL, context);
}

void stage_draw(int triangles)
{
    glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
}

void stage_dispatch(int x, int y)
{
    const char *source =
        "#version 430\nlayout(local_size_x = 8, local_size_y = 2) in; void main() {}";
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    glDispatchCompute(x, y, 1);
}
