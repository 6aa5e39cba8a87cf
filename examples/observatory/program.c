#include "program.h"

#include <stdio.h>
#include <stdlib.h>

#include "shader_sources.h"

static const struct {
    const char *name, *vertex, *fragment;
} sources[PROGRAM_COUNT] = {
    [PROGRAM_DEPTH] = {"Depth only", object_vert, depth_frag},
    [PROGRAM_OBJECT] = {"Lit object", object_vert, object_frag},
    [PROGRAM_SKY] = {"Sky", screen_vert, sky_frag},
    [PROGRAM_LAKE] = {"Lake", screen_vert, lake_frag},
    [PROGRAM_LIGHT_SHAFTS] = {"Light shafts", screen_vert, light_shafts_frag},
    [PROGRAM_BLOOM_DOWN] = {"Bloom down", screen_vert, bloom_down_frag},
    [PROGRAM_BLOOM_UP] = {"Bloom up", screen_vert, bloom_up_frag},
    [PROGRAM_TONE_MAP] = {"Tone map", screen_vert, tone_map_frag},
};

static void attach_shader(GLuint program, GLenum stage, const char *source, const char *name)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){common_glsl, source}, NULL);
    glCompileShader(shader);

    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[4096];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "observatory: a shader of \"%s\" does not compile:\n%s", name, log);
        exit(1);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_create(ProgramKind kind)
{
    const char *name = sources[kind].name;
    GLuint program = glCreateProgram();
    glObjectLabel(GL_PROGRAM, program, -1, name);
    attach_shader(program, GL_VERTEX_SHADER, sources[kind].vertex, name);
    attach_shader(program, GL_FRAGMENT_SHADER, sources[kind].fragment, name);
    glLinkProgram(program);

    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[4096];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "observatory: \"%s\" does not link:\n%s", name, log);
        exit(1);
    }

    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(program, "source"), UNIT_SOURCE);
    glUniform1i(glGetUniformLocation(program, "bloom"), UNIT_BLOOM);
    return program;
}
