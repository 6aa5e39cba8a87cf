#include "shader.h"

#include <string.h>

const char shader_cover_vertex[] = "out vec2 uv;\n"
                                   "void main() {\n"
                                   "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                   "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n"
                                   "}\n";

const char shader_colored_vertex[] = "layout(location = 0) in vec4 position;\n"
                                     "layout(location = 1) in vec4 tint;\n"
                                     "out vec4 shade;\n"
                                     "void main() { gl_Position = position; shade = tint; }\n";

const char shader_colored_fragment[] = "in vec4 shade;\n"
                                       "out vec4 color;\n"
                                       "void main() { color = shade; }\n";

static const char digest_functions[] =
    "vec4 digest(uvec4 value) {\n"
    "    uint hash = 17u;\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        hash = (hash ^ value[i]) * 2654435761u;\n"
    "        hash ^= hash >> 15;\n"
    "    }\n"
    "    return vec4(unpackUnorm4x8(hash).rgb, 1.0);\n"
    "}\n"
    "vec4 digest(ivec4 value) { return digest(uvec4(value)); }\n"
    "vec4 digest(vec4 value) { return digest(floatBitsToUint(value)); }\n";

static const char *version_lines(void)
{
    if (stage.api == API_GLES)
        return "#version 320 es\nprecision highp float;\nprecision highp int;\n";
    return stage.api == API_CORE ? "#version 450 core\n" : "#version 450 compatibility\n";
}

GLuint shader_compile(GLenum type, const char *source)
{
    const char *parts[] = {strstr(source, "#version") ? "" : version_lines(), source};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s\n%s\n", source, log);
    }
    REQUIRE(compiled);
    return shader;
}

void shader_link(GLuint program)
{
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2048];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "%s\n", log);
    }
    REQUIRE(linked);
}

GLuint shader_program(const char *vertex, const char *fragment)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, shader_compile(GL_VERTEX_SHADER, vertex));
    glAttachShader(program, shader_compile(GL_FRAGMENT_SHADER, fragment));
    shader_link(program);
    glUseProgram(program);
    return program;
}

GLuint shader_compute_program(const char *source)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, shader_compile(GL_COMPUTE_SHADER, source));
    shader_link(program);
    glUseProgram(program);
    return program;
}

static GLuint gles2_colored_program(void)
{
    GLuint program = shader_program("#version 100\n"
                                    "attribute vec4 position, tint;\n"
                                    "varying vec4 shade;\n"
                                    "void main() { gl_Position = position; shade = tint; }\n",
                                    "#version 100\n"
                                    "varying mediump vec4 shade;\n"
                                    "void main() { gl_FragColor = shade; }\n");
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "tint");
    shader_link(program);
    return program;
}

GLuint shader_colored_program(void)
{
    if (stage.api == API_GLES2)
        return gles2_colored_program();
    return shader_program(shader_colored_vertex, shader_colored_fragment);
}

GLuint shader_cover_program(const char *declarations, const char *expression)
{
    char *fragment;
    REQUIRE(asprintf(&fragment,
                     "in vec2 uv;\nlayout(location = 0) out vec4 color;\n%s%s\n"
                     "void main() { color = %s; }\n",
                     digest_functions, declarations, expression) > 0);
    GLuint program = shader_program(shader_cover_vertex, fragment);
    free(fragment);
    return program;
}
