/*
 * One dispatch in OpenGL, with no window: a program to capture as it is.
 *
 *     drawscope capture -o dispatch.dscap -- dispatch-gl
 *     drawscope buffer dispatch.dscap --resource result
 */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <stdbool.h>
#include <stdlib.h>

#include "collatz_source.h"
#include "journey.h"

static void require(bool condition, const char *problem)
{
    if (condition)
        return;
    fprintf(stderr, "dispatch-gl: %s\n", problem);
    exit(EXIT_FAILURE);
}

static EGLDisplay make_context_current(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API),
            "EGL has no surfaceless display");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
            "the driver has no OpenGL 4.5");
    return display;
}

int main(void)
{
    EGLDisplay display = make_context_current();

    const char *source = collatz_comp;
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    char log[1024] = "";
    GLint linked;
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, log);

    struct journey journeys[JOURNEYS] = {0};
    GLuint result;
    glCreateBuffers(1, &result);
    glNamedBufferData(result, RESULT_SIZE, journeys, GL_DYNAMIC_READ);
    glObjectLabel(GL_BUFFER, result, -1, "result");

    glUseProgram(program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, result);
    glDispatchCompute(GROUPS, 1, 1);

    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(result, 0, RESULT_SIZE, journeys);
    require(glGetError() == GL_NO_ERROR, "the driver refused a call");
    journey_print_all(journeys);

    eglTerminate(display);
    return EXIT_SUCCESS;
}
