/*
 * Fireflies over a lake: the program of docs/tutorial.md. It has three faults on purpose, and no
 * comment gives them away. Its picture depends on the frame number alone.
 */
#include <stdio.h>
#include <stdlib.h>

#include "fireflies_shaders.h"
#include "observatory/opengl.h"
#include "observatory/window.h"

enum {
    WIDTH = 640,
    HEIGHT = 360,
    FIREFLIES = 64, /* one workgroup */
};

/* The locations of the shaders' uniforms. */
enum {
    CENTRE,
    SCALE,
    BRIGHTNESS,
    TIME,
};

static const float shore = -0.25F;

static struct {
    GLuint sky, land, moon, flight, firefly;
} programs;

static void attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* With no fragment shader, the first is a compute shader. */
static GLuint create_program(const char *name, const char *first, const char *fragment)
{
    GLuint program = glCreateProgram();
    glObjectLabel(GL_PROGRAM, program, -1, name);
    attach(program, fragment ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER, first);
    if (fragment)
        attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);

    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[4096];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "drawscope-example: \"%s\" does not link:\n%s", name, log);
        exit(1);
    }
    return program;
}

static void prepare(void)
{
    programs.sky = create_program("Sky", quad_vert, sky_frag);
    programs.land = create_program("Land", quad_vert, land_frag);
    programs.moon = create_program("Moon", quad_vert, moon_frag);
    programs.flight = create_program("Flight", flight_comp, NULL);
    programs.firefly = create_program("Firefly", firefly_vert, firefly_frag);

    GLuint array, places;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &places);
    glBindBuffer(GL_ARRAY_BUFFER, places);
    glObjectLabel(GL_BUFFER, places, -1, "Places");
    static const float origins[FIREFLIES][2];
    glBufferData(GL_ARRAY_BUFFER, sizeof origins, origins, GL_DYNAMIC_COPY);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, places);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    glEnable(GL_CULL_FACE);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void begin(const char *name, GLuint program)
{
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
    glUseProgram(program);
}

static void draw_quad(float x, float y, float scale_x, float scale_y)
{
    glUniform2f(CENTRE, x, y);
    glUniform2f(SCALE, scale_x, scale_y);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw(float seconds)
{
    glClear(GL_COLOR_BUFFER_BIT);
    begin("Sky", programs.sky);
    draw_quad(0, (1 + shore) / 2, 1, (1 - shore) / 2);
    glPopDebugGroup();

    begin("Land", programs.land);
    draw_quad(0, -0.4F, 1, 0.6F);
    glPopDebugGroup();

    const float size = 0.3F, width = size * HEIGHT / WIDTH, above = 0.6F;
    begin("Moon", programs.moon);
    glUniform1f(BRIGHTNESS, 1);
    draw_quad(0.5F, above, width, size);
    glPopDebugGroup();

    begin("Reflection", programs.moon);
    glUniform1f(BRIGHTNESS, 0.6F);
    draw_quad(0.5F, shore - (above - shore) / 2, width, -size / 2);
    glPopDebugGroup();

    begin("Flight", programs.flight);
    glUniform1f(TIME, seconds);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    glPopDebugGroup();

    begin("Fireflies", programs.firefly);
    glDrawArrays(GL_POINTS, 0, FIREFLIES);
    glPopDebugGroup();
}

int main(int count, char **arguments)
{
    if (count > 1) {
        fprintf(stderr, "Usage: %s\nA scene with three faults, for Drawscope's tutorial.\n",
                arguments[0]);
        return 2;
    }
    if (!window_open_version("Fireflies", WIDTH, HEIGHT, 4, 3))
        return 1;
    prepare();
    for (long frame = 0; !window_should_close(); frame++) {
        draw((float)frame / 60);
        window_present();
    }
    window_close();
    return 0;
}
