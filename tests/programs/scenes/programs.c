/* Programs that can no longer be rebuilt from what GL says about their shaders. */

#include "draw.h"
#include "object.h"
#include "shader.h"

#include <string.h>

static GLuint programs[4];

static const char unplaced_vertex[] = "in vec4 position;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 shade;\n"
                                      "void main() { gl_Position = position; shade = tint; }\n";

static GLuint link_with_bindings(GLuint shaders[2])
{
    GLuint program = glCreateProgram();
    shaders[0] = shader_compile(GL_VERTEX_SHADER, unplaced_vertex);
    shaders[1] = shader_compile(GL_FRAGMENT_SHADER, shader_colored_fragment);
    glAttachShader(program, shaders[0]);
    glAttachShader(program, shaders[1]);
    glBindAttribLocation(program, 6, "position");
    glBindAttribLocation(program, 2, "tint");
    shader_link(program);
    return program;
}

static void set_source(GLuint shader, const char *source)
{
    glShaderSource(shader, 1, &source, NULL);
}

static void set_up_changed_after_link(void)
{
    GLuint shaders[2];
    programs[0] = link_with_bindings(shaders);
    for (int i = 0; i < 2; i++) {
        glDetachShader(programs[0], shaders[i]);
        glDeleteShader(shaders[i]);
    }

    programs[1] = link_with_bindings(shaders);
    set_source(shaders[1], "this does not compile");
    glCompileShader(shaders[1]);

    /* Bindings take effect at the next link, which never comes. */
    programs[2] = link_with_bindings(shaders);
    glBindAttribLocation(programs[2], 2, "position");
    glBindAttribLocation(programs[2], 6, "tint");

    /* The link uses what was compiled, not the newer source. */
    programs[3] = link_with_bindings(shaders);
    set_source(shaders[1], "never compiled");
    shader_link(programs[3]);
    glDeleteShader(shaders[0]);

    object_triangle_buffer(1);
    glVertexAttribPointer(6, 2, GL_FLOAT, GL_FALSE, sizeof(struct vertex), NULL);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(struct vertex),
                          (void *)sizeof(GLfloat[2]));
    glEnableVertexAttribArray(6);
    glEnableVertexAttribArray(2);
}

static void draw_each_program(int frame)
{
    draw_background(frame);
    for (int i = 0; i < COUNT(programs); i++) {
        glUseProgram(programs[i]);
        draw_tile(i, 2);
    }
}

static void set_up_deleted_while_current(void)
{
    /* The multisample texture tempts a tool to make a program of its own current. */
    object_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 4, 4, GL_TRUE);
    programs[0] = shader_cover_program("uniform float blue;", "vec4(uv, blue, 1.0)");
    glUniform1f(glGetUniformLocation(programs[0], "blue"), 0.75f);
    glDeleteProgram(programs[0]);
}

static void draw_deleted_while_current(int frame)
{
    GLint deleted = GL_FALSE;
    glGetProgramiv(programs[0], GL_DELETE_STATUS, &deleted);
    REQUIRE(deleted);
    draw_background(frame);
    draw_tile(0, 1);
}

static void draw_one_tile(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

static GLuint pipelines[2];

static GLuint make_stage(GLenum type, const char *body)
{
    const char *parts[] = {
        stage_is_gles() ? "#version 320 es\nprecision highp float;\n" : "#version 450 core\n",
        type == GL_VERTEX_SHADER && !stage_is_gles() ? "out gl_PerVertex { vec4 gl_Position; };\n"
                                                     : "",
        body};
    return glCreateShaderProgramv(type, COUNT(parts), parts);
}

static void set_up_pipelines(void)
{
    GLuint vertex = make_stage(GL_VERTEX_SHADER, shader_cover_vertex);
    glGenProgramPipelines(COUNT(pipelines), pipelines);
    for (int i = 0; i < COUNT(pipelines); i++) {
        GLuint fragment =
            make_stage(GL_FRAGMENT_SHADER, "in vec2 uv;\n"
                                           "out vec4 color;\n"
                                           "layout(location = 0) uniform float red;\n"
                                           "layout(location = 1) uniform float blue;\n"
                                           "void main() { color = vec4(red, uv.x, blue, 1); }\n");
        glProgramUniform1f(fragment, 0, 0.3f + 0.6f * i);
        glUseProgramStages(pipelines[i], GL_VERTEX_SHADER_BIT, vertex);
        glUseProgramStages(pipelines[i], GL_FRAGMENT_SHADER_BIT, fragment);
        glActiveShaderProgram(pipelines[i], fragment);
    }
    glBindProgramPipeline(pipelines[1]);
}

static void draw_pipelines(int frame)
{
    draw_background(frame);
    for (int i = 0; i < COUNT(pipelines); i++) {
        glUniform1f(1, frame % 8 / 8.0f);
        draw_tile(i * 3, 2);
        glBindProgramPipeline(pipelines[i]);
    }
}

static void load_assembly(GLenum target, GLuint name, const char *text)
{
    glBindProgramARB(target, name);
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
    glEnable(target);
}

static void set_up_assembly(void)
{
    glGenProgramsARB(1, programs);
    load_assembly(GL_VERTEX_PROGRAM_ARB, programs[0],
                  "!!ARBvp1.0\n"
                  "TEMP place;\n"
                  "MUL place, vertex.position, program.local[2];\n"
                  "MOV result.position, place;\n"
                  "DP4 result.position.x, state.matrix.program[1].row[0], place;\n"
                  "ADD result.color, vertex.texcoord, program.env[5];\n"
                  "END\n");
    glProgramLocalParameter4fARB(GL_VERTEX_PROGRAM_ARB, 2, 0.6f, 0.8f, 1, 1);
    glProgramEnvParameter4fARB(GL_VERTEX_PROGRAM_ARB, 5, 0, 0.1f, 0.7f, 0);
    glMatrixMode(GL_MATRIX1_ARB);
    glRotatef(20, 0, 0, 1);
    glMatrixMode(GL_MODELVIEW);

    load_assembly(GL_FRAGMENT_PROGRAM_ARB, 55,
                  "!!ARBfp1.0\n"
                  "MAD result.color, fragment.color, program.local[0], program.env[1];\n"
                  "END\n");
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 0.9f, 0.5f, 0.8f, 1);
    glProgramEnvParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 1, 0.1f, 0.3f, 0, 0);
}

static void draw_assembly(int frame)
{
    draw_background(frame);
    draw_immediate_square();
}

struct cached_binary {
    GLenum format;
    GLsizei size;
    char bytes[1 << 16];
};

static bool load_binary(const char *path, struct cached_binary *binary)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    REQUIRE(fread(binary, sizeof *binary, 1, file) == 1);
    fclose(file);
    GLuint program = glCreateProgram();
    GLint linked;
    glProgramBinary(program, binary->format, binary->bytes, binary->size);
    /* A format that is no longer offered is an error, and the cue to compile. */
    glGetError();
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        glUseProgram(program);
    return linked;
}

static void save_binary(const char *path, struct cached_binary *binary, GLuint program)
{
    glGetProgramBinary(program, sizeof binary->bytes, &binary->size, &binary->format,
                       binary->bytes);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(binary, sizeof *binary, 1, file) == 1 && fclose(file) == 0);
}

/* The cache is a file in the working directory. */
static void set_up_binary_cache(void)
{
    static const char path[] = "program.cache";
    static struct cached_binary binary;
    GLint formats;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    report_line("binary formats: %d", formats);
    if (load_binary(path, &binary)) {
        report_line("program from the cache");
        return;
    }
    report_line("program from source");
    GLuint program = shader_cover_program("const float telltale = 0.625;", "vec4(uv, telltale, 1)");
    if (formats > 0)
        save_binary(path, &binary, program);
}

/* The current program overrides the pipeline, of which it is also a stage and the active program.
 */
static void set_up_program_over_pipeline(void)
{
    GLuint program = shader_program("layout(location = 0) in vec4 position;\n"
                                    "out gl_PerVertex { vec4 gl_Position; };\n"
                                    "void main() { gl_Position = position; }\n",
                                    "out vec4 color;\n"
                                    "void main() { color = vec4(1, 0, 0, 1); }\n");
    object_triangle_buffer(1);
    draw_point_attributes(NULL);
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    shader_link(program);
    GLuint fragment = make_stage(GL_FRAGMENT_SHADER, "out vec4 color;\n"
                                                     "void main() { color = vec4(0, 1, 0, 1); }\n");
    glGenProgramPipelines(1, pipelines);
    glBindProgramPipeline(pipelines[0]);
    glUseProgramStages(pipelines[0], GL_VERTEX_SHADER_BIT, program);
    glUseProgramStages(pipelines[0], GL_FRAGMENT_SHADER_BIT, fragment);
    glActiveShaderProgram(pipelines[0], program);
    glUseProgram(program);
}

/* GL leaves the pixels that this draws undefined. */
static void set_up_no_color(void)
{
    shader_program(shader_cover_vertex, "void main() {}\n");
}

const struct scene programs_scenes[] = {
    {"changed_after_link", API_MODERN, set_up_changed_after_link, .draw = draw_each_program},
    {"deleted_while_current", API_MODERN, set_up_deleted_while_current,
     .draw = draw_deleted_while_current},
    {"pipelines", API_MODERN, set_up_pipelines, .draw = draw_pipelines},
    {"assembly_programs", API_LEGACY, set_up_assembly, .draw = draw_assembly},
    {"binary_cache", API_MODERN, set_up_binary_cache, .draw = draw_one_tile, .special = true},
    {"program_over_pipeline", API_CORE, set_up_program_over_pipeline, .draw = draw_one_tile},
    {"no_color_written", API_COMPATIBILITY | API_MODERN, set_up_no_color, .draw = draw_one_tile,
     .special = true},
    {0},
};
