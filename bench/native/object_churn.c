/*
 * Frames that create objects, draw with them and delete them, so that whatever a tool keeps for
 * each object or frame adds up. Prints its own resident memory and its parent's as it goes.
 */
#include <stdio.h>
#include <stdlib.h>

#include "meter.h"
#include "observatory/window.h"
#include "textured_program.h"

enum {
    SIZE = 64,
    TEXTURE_SIZE = 16,
    FRAMES_A_PROGRAM = 500
};

static GLuint create_texture(void)
{
    GLuint texels[TEXTURE_SIZE * TEXTURE_SIZE];
    for (unsigned index = 0; index < TEXTURE_SIZE * TEXTURE_SIZE; index++)
        texels[index] = index * 0x01070d03u;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TEXTURE_SIZE, TEXTURE_SIZE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static void draw_triangle(void)
{
    static const float corners[] = {-1, -1, 1, -1, 0, 1};
    GLuint vertex_array, buffer;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STREAM_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDeleteBuffers(1, &buffer);
    glDeleteVertexArrays(1, &vertex_array);
}

static void draw_frame(void)
{
    GLuint texture = create_texture();
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);

    glClear(GL_COLOR_BUFFER_BIT);
    draw_triangle();
    glDeleteSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));

    /* In this order the texture outlives its name, which is the harder case for a tool. */
    glDeleteTextures(1, &texture);
    glDeleteFramebuffers(1, &framebuffer);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "Usage: %s FRAMES\n", arguments[0]);
        return 2;
    }
    if (!window_open("Object churn", SIZE, SIZE))
        return 1;

    long frames = strtol(arguments[1], NULL, 10);
    GLuint program = 0;
    for (long frame = 1; frame <= frames; frame++) {
        if (frame % FRAMES_A_PROGRAM == 1) {
            glDeleteProgram(program);
            program = textured_program_create();
            glUseProgram(program);
            glUniform1f(glGetUniformLocation(program, "brightness"), 1);
        }
        draw_frame();
        window_present();
        meter_report_resident(frame);
    }
    GLenum error = glGetError();
    window_close();
    return error != GL_NO_ERROR;
}
