/* All workers but the last share the window's objects. The last presents too. */
#include "../textured_program.h"
#include "observatory/window.h"
#include "throng.h"

#include <GL/glx.h>
#include <stdlib.h>

enum {
    SIZE = 64,
    ROUNDS_OF_A_CONTEXT = 25
};

static const GLfloat corners[] = {-1, -1, 3, -1, -1, 3};
static Display *display;
static GLXContext window_context;
static GLXFBConfig config;

static __thread struct {
    GLXContext context;
    GLXPbuffer surface;
    GLuint program, buffer;
    GLfloat *mapped;
} own;

static void prepare_drawing(void)
{
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    GLuint vertex_array;
    glUseProgram(own.program = textured_program_create());
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &own.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, own.buffer);
    glBufferStorage(GL_ARRAY_BUFFER, sizeof corners, corners, access);
    own.mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof corners, access);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
}

static void draw(long number)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &number);
    own.mapped[2] = (GLfloat)(1 + number % 3);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "throng");
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glPopDebugGroup();
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    glDeleteSync(fence);
    glDeleteTextures(1, &texture);
    if (glGetError())
        abort();
}

void throng_open(int count, char **arguments)
{
    (void)count;
    static const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_DOUBLEBUFFER, True, None};
    if (!XInitThreads() || !window_open(arguments[0], SIZE, SIZE))
        exit(1);
    display = glXGetCurrentDisplay();
    window_context = glXGetCurrentContext();
    config = *glXChooseFBConfig(display, DefaultScreen(display), wanted, &(int){0});
    prepare_drawing();
}

void throng_draw_frame(long frame)
{
    draw(frame);
    window_present();
}

void throng_leave(int worker)
{
    (void)worker;
    if (!own.context)
        return;
    glDeleteBuffers(1, &own.buffer);
    glDeleteProgram(own.program);
    glXMakeContextCurrent(display, None, None, NULL);
    glXDestroyContext(display, own.context);
    glXDestroyPbuffer(display, own.surface);
}

void throng_work(int worker, long round)
{
    static const int size[] = {GLX_PBUFFER_WIDTH, SIZE, GLX_PBUFFER_HEIGHT, SIZE, None};
    bool is_last = worker == THRONG_WORKERS - 1;
    if (round % ROUNDS_OF_A_CONTEXT == 0) {
        throng_leave(worker);
        own.context = glXCreateNewContext(display, config, GLX_RGBA_TYPE,
                                          is_last ? NULL : window_context, True);
        own.surface = glXCreatePbuffer(display, config, size);
        glXMakeContextCurrent(display, own.surface, own.surface, own.context);
        prepare_drawing();
    }
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE_AND_EXECUTE);
    glColor3f(1, 0, 0);
    glEndList();
    draw(round);
    glDeleteLists(list, 1);
    if (is_last)
        glXSwapBuffers(display, own.surface);
}
