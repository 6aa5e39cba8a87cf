#include "textured_program.h"

#include <stdio.h>
#include <stdlib.h>

static const char vertex_source[] = "#version 330 core\n"
                                    "layout(location = 0) in vec2 position;\n"
                                    "out vec2 place;\n"
                                    "void main() {\n"
                                    "    place = position * 0.5 + 0.5;\n"
                                    "    gl_Position = vec4(position, 0.0, 1.0);\n"
                                    "}\n";

static const char fragment_source[] = "#version 330 core\n"
                                      "uniform sampler2D image;\n"
                                      "uniform float brightness;\n"
                                      "in vec2 place;\n"
                                      "out vec4 color;\n"
                                      "void main() {\n"
                                      "    color = texture(image, place) * brightness;\n"
                                      "}\n";

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint textured_program_create(void)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);

    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        fputs("The benchmark's shader program does not link.\n", stderr);
        exit(1);
    }
    return program;
}
