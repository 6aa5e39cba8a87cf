/*
 * A program that only computes, with no window. Each step moves some particles and paints an image.
 * Usage: computer API STEPS [MODE]
 */

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "require.h"

#ifdef WITH_HEADER
#include <drawscope/capture.h>
#endif

enum {
    COUNT = 4,
    SIDE = 4,
    WORDS = 64
};

static const char source[] =
    "layout(local_size_x = 4) in;\n"
    "struct Particle { vec3 place; uint age; float history[2]; };\n"
    "layout(std430, binding = 0) buffer World {\n"
    "    int steps;\n"
    "    layout(row_major) mat2x3 turn;\n"
    "    bool moved;\n"
    "    Particle particles[];\n"
    "} world;\n"
    "layout(std430, binding = 1) buffer Sums { float sums[]; };\n"
    "layout(std140, binding = 0) uniform Rules { float speed; vec2 winds[2]; };\n"
    "layout(rgba32f, binding = 0) writeonly uniform highp image2D trail;\n"
    "void main() {\n"
    "    int i = int(gl_LocalInvocationID.x);\n"
    "    uint age = ++world.particles[i].age;\n"
    "    world.particles[i].history[1] = world.particles[i].place.x;\n"
    "    world.particles[i].place += vec3(speed * float(i), winds[1]);\n"
    "    sums[i] += 0.25 * float(i);\n"
    "    imageStore(trail, ivec2(i, 0), vec4(age, i, 2.5, 1));\n"
    "    if (i == 0) {\n"
    "        world.steps--;\n"
    "        world.turn = mat2x3(1, 2, 3, 4, 5, 6);\n"
    "        world.moved = true;\n"
    "    }\n"
    "}\n";

static void make_context(bool es)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) &&
            eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION,
                                 es ? 2 : 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, NULL, NULL, attributes);
    REQUIRE(context && eglMakeCurrent(display, NULL, NULL, context));
}

static GLuint make_buffer(GLenum target, GLuint binding, const char *label, GLsizeiptr size,
                          const void *data)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(target, binding, buffer);
    glBufferData(target, size, data, GL_DYNAMIC_COPY);
    glObjectLabel(GL_BUFFER, buffer, -1, label);
    return buffer;
}

/* Returns the buffer of the particles, and leaves it bound. */
static GLuint set_up(bool es)
{
    static const float zeros[WORDS], rules[12] = {0.5f, [8] = 2, [9] = -1};
    const char *parts[] = {es ? "#version 320 es\n" : "#version 430\n", source};
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 2, parts));

    GLuint trail;
    glGenTextures(1, &trail);
    glBindTexture(GL_TEXTURE_2D, trail);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, SIDE, SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, zeros);
    glObjectLabel(GL_TEXTURE, trail, -1, "trail");
    glBindImageTexture(0, trail, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);

    make_buffer(GL_UNIFORM_BUFFER, 1, "unused", 8, (const GLuint[]){7, 0xffffffff});
    make_buffer(GL_UNIFORM_BUFFER, 0, "rules", sizeof rules, rules);
    make_buffer(GL_SHADER_STORAGE_BUFFER, 1, "sums", COUNT * sizeof(float), zeros);
    return make_buffer(GL_SHADER_STORAGE_BUFFER, 0, "world", 48 + COUNT * 32, zeros);
}

static void print_world(void)
{
    const GLuint *words =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, 48 + COUNT * 32, GL_MAP_READ_BIT);
    REQUIRE(words);
    for (int i = 0; i < 12 + COUNT * 8; i++)
        printf("%u%c", words[i], i + 1 < 12 + COUNT * 8 ? ' ' : '\n');
    fflush(stdout);
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
}

static void step(int number, const char *mode)
{
#ifdef WITH_HEADER
    bool asks = number >= 3 && strcmp(mode, "never-ask") != 0;
    if (asks)
        fprintf(stderr, "step %d is recorded: %d\n", number, drawscope_capture_begin());
#else
    (void)number;
#endif
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (strcmp(mode, "never-wait") != 0) {
        glFinish();
        print_world();
    }
#ifdef WITH_HEADER
    if (asks)
        drawscope_capture_end();
#endif
}

int main(int count, char **arguments)
{
    REQUIRE(count >= 3);
    bool es = strcmp(arguments[1], "gles") == 0;
    const char *mode = count > 3 ? arguments[3] : "";
    make_context(es);
    GLuint world = set_up(es);
    for (int number = 1; number <= strtol(arguments[2], NULL, 10); number++)
        step(number, mode);
    REQUIRE(glGetError() == GL_NO_ERROR);

    if (strcmp(mode, "_exit") == 0)
        _exit(0);
    if (strcmp(mode, "crash") == 0)
        raise(SIGSEGV);
    glDeleteBuffers(1, &world);
    eglTerminate(eglGetCurrentDisplay());
    return 0;
}
