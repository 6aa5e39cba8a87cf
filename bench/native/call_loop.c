/*
 * Frames of many cheap GL calls. The draws are empty, so that the driver does as little as it can
 * and a tool's own cost shows in full. Prints the thread's CPU time in the loop of each frame.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "meter.h"
#include "observatory/window.h"
#include "textured_program.h"

enum {
    OBJECTS = 16
};

static GLuint textures[OBJECTS], buffers[OBJECTS], vertex_arrays[OBJECTS];
static GLint brightness;
static int repeats = 5000;

static void create_objects(void)
{
    static const float zeros[16];
    glGenTextures(OBJECTS, textures);
    glGenBuffers(OBJECTS, buffers);
    glGenVertexArrays(OBJECTS, vertex_arrays);
    for (int index = 0; index < OBJECTS; index++) {
        glBindTexture(GL_TEXTURE_2D, textures[index]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_FLOAT, zeros);
        glBindVertexArray(vertex_arrays[index]);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[index]);
        glBufferData(GL_ARRAY_BUFFER, sizeof zeros, zeros, GL_STATIC_DRAW);
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(0);
    }
    GLuint program = textured_program_create();
    glUseProgram(program);
    brightness = glGetUniformLocation(program, "brightness");
}

static void texture_mix(void)
{
    for (int repeat = 0; repeat < repeats; repeat++) {
        glBindTexture(GL_TEXTURE_2D, textures[repeat % OBJECTS]);
        glUniform1f(brightness, repeat);
        glDrawArrays(GL_TRIANGLES, 0, 0);
    }
}

static void buffer_mix(void)
{
    for (int repeat = 0; repeat < repeats; repeat++) {
        glBindVertexArray(vertex_arrays[repeat % OBJECTS]);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[repeat % OBJECTS]);
        glDrawArrays(GL_TRIANGLES, 0, 0);
    }
}

int main(int count, char **arguments)
{
    bool binds_textures = count >= 3 && strcmp(arguments[1], "textures") == 0;
    bool binds_buffers = count >= 3 && strcmp(arguments[1], "buffers") == 0;
    if (!binds_textures && !binds_buffers) {
        fprintf(stderr, "Usage: %s textures|buffers FRAMES [REPEATS]\n", arguments[0]);
        return 2;
    }
    if (count > 3)
        repeats = (int)strtol(arguments[3], NULL, 10);
    if (!window_open("Call loop", 64, 64))
        return 1;

    create_objects();
    for (long frames = strtol(arguments[2], NULL, 10); frames > 0; frames--) {
        glClear(GL_COLOR_BUFFER_BIT);
        long long start = meter_thread_nanoseconds();
        (binds_textures ? texture_mix : buffer_mix)();
        double spent = meter_thread_nanoseconds() - start;
        printf("nanoseconds a call: %f\n", spent / (3 * repeats));
        window_present();
    }
    GLenum error = glGetError();
    window_close();
    return error != GL_NO_ERROR;
}
