/*
 * Runs shaders from files, with no window. Usage: stepping_gl opengl|gles FILE...
 *
 * Each file is one shader, of the stage that its ending names, and a form feed parts its strings.
 * A compute shader is dispatched as two groups. Otherwise there are two draws on a target of 16 by
 * 16 pixels: a triangle over its lower left half, and then one over the other.
 */

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <stdbool.h>
#include <string.h>

#include "file.h"
#include "require.h"

enum {
    SIDE = 16,
    STRING_LIMIT = 8
};

static void make_context(bool es)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) &&
            eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    const EGLint attributes[] = {es ? EGL_CONTEXT_MAJOR_VERSION : EGL_NONE, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, NULL, NULL, attributes);
    REQUIRE(context && eglMakeCurrent(display, NULL, NULL, context));
}

static GLenum stage_of(const char *path)
{
    return strstr(path, ".comp")   ? GL_COMPUTE_SHADER
           : strstr(path, ".vert") ? GL_VERTEX_SHADER
           : strstr(path, ".geom") ? GL_GEOMETRY_SHADER
                                   : GL_FRAGMENT_SHADER;
}

static void attach(GLuint program, const char *path)
{
    size_t size;
    char *text = file_read(path, &size), *rest = text, log[1024] = "";
    const char *strings[STRING_LIMIT];
    GLsizei count = 0;
    while (rest && count < STRING_LIMIT)
        strings[count++] = strsep(&rest, "\f");
    GLuint shader = glCreateShader(stage_of(path));
    glShaderSource(shader, count, strings, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    glAttachShader(program, shader);
    free(text);
}

static void dispatch(void)
{
    float results[RESULT_FLOATS];
    results_fill(results);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof results, results, GL_DYNAMIC_COPY);
    glDispatchCompute(2, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    results_print(glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof results, GL_MAP_READ_BIT));
}

/* A subroutine uniform, if there is one, is set to the function `chosen`. */
static void draw(GLuint program, bool es)
{
    static const float corners[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    GLuint framebuffer, target;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT);

    glUniform4f(glGetUniformLocation(program, "tint"), 0.25f, 0.5f, 0.75f, 1);
    GLuint index =
        es ? GL_INVALID_INDEX : glGetSubroutineIndex(program, GL_FRAGMENT_SHADER, "chosen");
    if (index != GL_INVALID_INDEX)
        glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, &index);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDrawArrays(GL_TRIANGLES, 1, 3);
    glFinish();
}

int main(int count, char **arguments)
{
    REQUIRE(count >= 3);
    bool es = strcmp(arguments[1], "gles") == 0;
    make_context(es);
    GLuint program = glCreateProgram();
    for (int i = 2; i < count && arguments[i][0] != '-'; i++)
        attach(program, arguments[i]);
    glBindAttribLocation(program, 0, "corner");
    glLinkProgram(program);
    glUseProgram(program);
    REQUIRE(glGetError() == GL_NO_ERROR);
    if (stage_of(arguments[2]) == GL_COMPUTE_SHADER)
        dispatch();
    else
        draw(program, es);
    REQUIRE(glGetError() == GL_NO_ERROR);
    return 0;
}
