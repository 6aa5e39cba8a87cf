#include "layers.h"

#include "draw.h"
#include "shader.h"

static GLuint program;

void layers_set_up(void)
{
    program = shader_program("layout(location = 0) uniform float turn;\n"
                             "out vec4 shade;\n"
                             "void main() {\n"
                             "    float angle = turn * 0.7 + float(gl_VertexID) * 2.1;\n"
                             "    float depth = 0.8 * sin(turn * 2.3 + float(gl_VertexID) * 1.9);\n"
                             "    vec2 corner = vec2(cos(angle), sin(angle)) * 1.2;\n"
                             "    gl_Position = vec4(corner + 0.2 * sin(turn), depth, 1.0);\n"
                             "    shade = vec4(0.5 + 0.5 * sin(angle * vec3(1, 2, 3)), 0.7);\n"
                             "}\n",
                             shader_colored_fragment);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    /* Each pixel takes two layers, turns the next away, and so on. */
    glStencilFunc(GL_NOTEQUAL, 2, 3);
    glStencilOp(GL_INCR, GL_KEEP, GL_INCR);
    draw_background(0);
    layers_add(-1);
    layers_add(0);
}

void layers_add(int frame)
{
    static const GLenum switches[] = {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_BLEND};
    glUseProgram(program);
    glUniform1f(0, frame);
    glViewport(0, 0, WINDOW_SIZE, WINDOW_SIZE);
    for (int i = 0; i < COUNT(switches); i++)
        glEnable(switches[i]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    for (int i = 0; i < COUNT(switches); i++)
        glDisable(switches[i]);
}
