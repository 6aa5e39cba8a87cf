#include "picture.h"

#include "options.h"
#include "report.h"
#include "require.h"

#include <GLES2/gl2.h>

static struct {
    PICTURE_GL_FUNCTIONS(PICTURE_MEMBER)
} functions;

static void attach(GLuint program, GLenum type, const char *source)
{
    GLuint shader = functions.glCreateShader(type);
    functions.glShaderSource(shader, 1, &source, NULL);
    functions.glCompileShader(shader);
    functions.glAttachShader(program, shader);
}

static void set_up(void)
{
    static const GLfloat corners[] = {-0.9f, -0.8f, 0.8f, -0.5f, 0.1f, 0.9f};
    GLuint program = functions.glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 100\n"
           "attribute vec4 position;\n"
           "varying vec4 shade;\n"
           "void main() { gl_Position = position; shade = position * 0.5 + 0.5; }\n");
    attach(program, GL_FRAGMENT_SHADER,
           "#version 100\n"
           "varying mediump vec4 shade;\n"
           "void main() { gl_FragColor = shade; }\n");
    functions.glBindAttribLocation(program, 0, "position");
    functions.glLinkProgram(program);
    functions.glUseProgram(program);
    functions.glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    functions.glEnableVertexAttribArray(0);
}

void picture_run(picture_look_up *look_up, void (*swap)(void))
{
    PICTURE_GL_FUNCTIONS(PICTURE_LOOK_UP)
    set_up();
    for (int frame = 1; frame <= options.frames; frame++) {
        static unsigned char pixels[PICTURE_SIZE * PICTURE_SIZE * 4];
        functions.glClearColor(frame % 8 / 8.0f, 0.25f, 0, 1);
        functions.glClear(GL_COLOR_BUFFER_BIT);
        functions.glDrawArrays(GL_TRIANGLES, 0, 3);
        functions.glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        report_pixels("frame", frame, PICTURE_SIZE, PICTURE_SIZE, pixels);
        report_line("frame %d: error %#x", frame, functions.glGetError());
        swap();
    }
    report_line("finished");
}
