/*
 * One series of draws, each lost in its own way, made by every kind of call on every kind of
 * target. blackbox/probed.py knows them: change both together.
 */

#include <string.h>

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum way {
    WAY_IMMEDIATE,
    WAY_ASSEMBLY,
    WAY_CLIENT_ARRAYS,
    WAY_LISTS,         /* that set the state too, and call another */
    WAY_LASTING_LISTS, /* that also leave a matrix pushed */
    WAY_COMPILING,
    WAY_OPEN_LISTS, /* one list has the glBegin, and another the glEnd */
    WAY_ARRAYS,     /* the first with shaders */
    WAY_INDIRECT,
    WAY_MULTI,
    WAY_PIPELINE,
    WAY_EFFECTS, /* with storage writes, transform feedback and queries */
    WAY_MASK = 0xff,
};

enum target {
    TARGET_WINDOW = 0,
    TARGET_TWO = 1 << 8,
    TARGET_SAMPLES = 2 << 8,
    TARGET_INTEGER = 3 << 8,
    TARGET_DEPTH = 4 << 8,
    TARGET_LAYERS = 5 << 8,
};

enum {
    LAYER_COUNT = 3,
    STORED_WORDS = 512,
};

#define RECTANGLE(left, bottom, z)                                                         \
    {left, bottom, z}, {(left) + 0.75f, bottom, z}, {(left) + 0.75f, (bottom) + 0.75f, z}, \
        {left, bottom, z}, {(left) + 0.75f, (bottom) + 0.75f, z},                          \
    {                                                                                      \
        left, (bottom) + 0.75f, z                                                          \
    }
#define CENTRE(pixel) (((pixel) + 0.5f) / 64 - 1)

// clang-format off
static const GLfloat corners[][3] = {
    RECTANGLE(-0.75f, 0, 0),
    RECTANGLE(-0.75f, 0, 0.5f),
    RECTANGLE(0.125f, -0.875f, 0),
    RECTANGLE(-0.75f, 0, -0.5f),
    RECTANGLE(-0.75f, 0, -0.25f),
    /* Its edges run through the centres of pixels, where it matters which way up a target lies. */
    {CENTRE(8), CENTRE(8), 0}, {CENTRE(48), CENTRE(8), 0}, {CENTRE(28), CENTRE(48), 0},
};
// clang-format on

static const struct step {
    const char *name;
    GLint first, count;
    GLfloat color[4];
    GLenum test;
} steps[] = {
    {"base", 0, 6, {1, 0, 0, 1}, 0},
    {"culled", 18, 6, {1, 1, 0, 1}, GL_CULL_FACE},
    {"scissored", 18, 6, {1, 0, 1, 1}, GL_SCISSOR_TEST},
    {"discarded", 18, 6, {1, 1, 1, 0}, 0},
    {"stencilled", 18, 6, {0, 1, 1, 1}, GL_STENCIL_TEST},
    {"hidden", 6, 6, {1, 1, 1, 1}, 0},
    {"elsewhere", 12, 6, {1, 1, 0, 1}, 0},
    {"doubled", 18, 12, {0, 1, 0, 1}, 0},
    {"slanted", 30, 3, {0, 0, 1, 1}, 0},
};

static enum way way;
static enum target target;
static GLuint framebuffer, lists, program, fragment_program, summary, query, stored[2];

static void attach_texture(GLenum point, GLenum format, const char *label)
{
    GLenum kind = target == TARGET_LAYERS ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    GLuint texture = object_texture(kind);
    if (target == TARGET_LAYERS)
        glTexStorage3D(kind, 1, format, WINDOW_SIZE, WINDOW_SIZE, LAYER_COUNT);
    else
        glTexStorage2D(kind, 1, format, WINDOW_SIZE, WINDOW_SIZE);
    glFramebufferTexture(GL_FRAMEBUFFER, point, texture, 0);
    glObjectLabel(GL_TEXTURE, texture, -1, label);
}

static void set_up_target(void)
{
    if (target == TARGET_WINDOW)
        return;
    framebuffer = object_framebuffer();
    if (target == TARGET_SAMPLES) {
        glObjectLabel(GL_RENDERBUFFER, object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4), -1,
                      "target");
        object_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 4);
        return;
    }
    attach_texture(GL_DEPTH_STENCIL_ATTACHMENT,
                   target == TARGET_TWO ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8,
                   target == TARGET_DEPTH ? "target" : "depth");
    if (target == TARGET_TWO) {
        attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA8, "first");
        attach_texture(GL_COLOR_ATTACHMENT1, GL_RGBA16F, "target");
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    } else if (target != TARGET_DEPTH) {
        attach_texture(GL_COLOR_ATTACHMENT0, target == TARGET_INTEGER ? GL_RGBA8UI : GL_RGBA8,
                       "target");
    }
    REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
}

static GLuint compile(GLenum stage_type, const char *source)
{
    char *text;
    REQUIRE(asprintf(&text, "#define EFFECTS %d\n#define TWO %d\n#define COLOR %s\n%s",
                     way == WAY_EFFECTS, target == TARGET_TWO,
                     target == TARGET_INTEGER ? "uvec4" : "vec4", source) > 0);
    GLuint shader = shader_compile(stage_type, text);
    free(text);
    return shader;
}

/* Unless its uniforms and its block's binding are right, it draws nothing. */
static const char vertex_source[] =
    "layout(location = 2) in vec3 position;\n"
    "layout(std140) uniform Block { vec2 shift; layout(row_major) mat2 turn; };\n"
    "uniform float scales[2];\n"
    "#ifndef GL_ES\n"
    "out gl_PerVertex { vec4 gl_Position; };\n"
    "#endif\n"
    "#if EFFECTS\n"
    "layout(std430, binding = 0) buffer Counts { uint counts[]; };\n"
    "#endif\n"
    "out float one;\n"
    "void main() {\n"
    "#if EFFECTS\n"
    "    counts[gl_VertexID] += 1u;\n"
    "#endif\n"
    "    one = scales[0];\n"
    "    gl_Position = vec4(turn * position.xy * scales[1] + shift, position.z, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "struct Light { vec4 color; int power; };\n"
    "uniform Light lights[2];\n"
    "uniform vec4 tint;\n"
    "in float one;\n"
    "layout(location = 0) out COLOR color;\n"
    "#if TWO\n"
    "layout(location = 1) out vec4 second;\n"
    "#endif\n"
    "void main() {\n"
    "    if (tint.a < 0.5) discard;\n"
    "    color = COLOR(tint * lights[1].color * float(lights[1].power) * round(one));\n"
    "#if TWO\n"
    "    second = color;\n"
    "    color = vec4(0.5);\n"
    "#endif\n"
    "}\n";

/* The draw "elsewhere" covers the others' pixels too, but in another layer. */
static const char layering_source[] = "#ifndef GL_ES\n"
                                      "in gl_PerVertex { vec4 gl_Position; } gl_in[];\n"
                                      "#endif\n"
                                      "layout(triangles) in;\n"
                                      "layout(triangle_strip, max_vertices = 6) out;\n"
                                      "out float one;\n"
                                      "void main() {\n"
                                      "    for (int i = 0; i < 6; i++) {\n"
                                      "        gl_Position = gl_in[i % 3].gl_Position + float(i / "
                                      "3) * vec4(-0.875, 0.875, 0.0, 0.0);\n"
                                      "        gl_Layer = 1 + i / 3;\n"
                                      "        gl_PrimitiveID = gl_PrimitiveIDIn;\n"
                                      "        one = 1.0;\n"
                                      "        EmitVertex();\n"
                                      "        if (i == 2) EndPrimitive();\n"
                                      "    }\n"
                                      "}\n";

static void link_programs(void)
{
    program = fragment_program = glCreateProgram();
    if (way == WAY_PIPELINE) {
        fragment_program = glCreateProgram();
        glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
        glProgramParameteri(fragment_program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    }
    GLuint shaders[] = {compile(GL_VERTEX_SHADER, vertex_source),
                        compile(GL_FRAGMENT_SHADER, fragment_source)};
    glAttachShader(program, shaders[0]);
    glAttachShader(fragment_program, shaders[1]);
    glDeleteShader(shaders[0]);
    glDeleteShader(shaders[1]);
    if (target == TARGET_LAYERS)
        glAttachShader(program, compile(GL_GEOMETRY_SHADER, layering_source));
    if (way == WAY_EFFECTS)
        glTransformFeedbackVaryings(program, 1, (const char *[]){"one"}, GL_INTERLEAVED_ATTRIBS);
    shader_link(program);
    if (way != WAY_PIPELINE) {
        glUseProgram(program);
        return;
    }
    shader_link(fragment_program);
    GLuint pipeline;
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, program);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, fragment_program);
}

static void set_up_effects(void)
{
    static const GLuint zeros[STORED_WORDS];
    summary = shader_cover_program(
        "layout(std430, binding = 0) readonly buffer Counts { uint counts[512]; };\n"
        "layout(std430, binding = 1) readonly buffer Fed { uint fed[512]; };\n"
        "uvec4 sum() {\n"
        "    uvec4 all = uvec4(0);\n"
        "    for (int i = 0; i < 512; i++) all.xy += uvec2(counts[i], fed[i]);\n"
        "    return all;\n"
        "}\n",
        "digest(sum())");
    for (GLuint i = 0; i < 2; i++)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i,
                         stored[i] = object_buffer(GL_SHADER_STORAGE_BUFFER, sizeof zeros, zeros));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, stored[1]);
    glGenQueries(1, &query);
}

static void set_up_shaders(void)
{
    static const GLfloat block[] = {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0};
    if (way == WAY_EFFECTS)
        set_up_effects();
    link_programs();
    glBindBufferBase(GL_UNIFORM_BUFFER, 3, object_buffer(GL_UNIFORM_BUFFER, sizeof block, block));
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Block"), 3);
    glProgramUniform1fv(program, glGetUniformLocation(program, "scales"), 2, (GLfloat[]){1, 1});
    glProgramUniform4f(fragment_program, glGetUniformLocation(fragment_program, "lights[1].color"),
                       1, 1, 1, 1);
    glProgramUniform1i(fragment_program, glGetUniformLocation(fragment_program, "lights[1].power"),
                       1);

    object_vertex_array();
    object_buffer(GL_ARRAY_BUFFER, sizeof corners, corners);
    glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(2);
    GLuint commands[COUNT(steps)][4];
    for (size_t i = 0; i < COUNT(steps); i++)
        memcpy(commands[i], (GLuint[]){steps[i].count, 1, steps[i].first, 0}, sizeof commands[i]);
    object_buffer(GL_DRAW_INDIRECT_BUFFER, sizeof commands, commands);
}

static void give_vertices(const struct step *step)
{
    for (int i = 0; i < step->count; i++)
        glVertex3fv(corners[step->first + i]);
}

static void set_up_assembly(void)
{
    static const char text[] = "!!ARBfp1.0\n"
                               "TEMP alpha;\n"
                               "SUB alpha, fragment.color.a, 0.5;\n"
                               "KIL alpha;\n"
                               "MOV result.color, fragment.color;\n"
                               "END\n";
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, sizeof text - 1, text);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
}

/* Each has a list that sets its state, and within it one that holds its vertices. */
static void compile_lists(size_t index)
{
    const struct step *step = &steps[index];
    GLuint list = lists + 2 * (GLuint)index;
    glNewList(list + 1, GL_COMPILE);
    glTranslatef(1, 0, 0);
    glDrawArrays(GL_TRIANGLES, step->first, step->count);
    glEndList();
    glNewList(list, GL_COMPILE);
    if (step->test)
        glEnable(step->test);
    glColor4fv(step->color);
    if (way == WAY_LASTING_LISTS)
        glPushMatrix();
    glTranslatef(-1, 0, 0);
    glCallList(list + 1);
    if (step->test)
        glDisable(step->test);
    glEndList();
}

static void set_up_fixed_function(void)
{
    lists = glGenLists(2 * COUNT(steps));
    glAlphaFunc(GL_GREATER, 0.5f);
    way == WAY_ASSEMBLY ? set_up_assembly() : glEnable(GL_ALPHA_TEST);
    glVertexPointer(3, GL_FLOAT, 0, corners);
    glEnableClientState(GL_VERTEX_ARRAY);
    for (size_t i = 0; (way == WAY_LISTS || way == WAY_LASTING_LISTS) && i < COUNT(steps); i++)
        compile_lists(i);
    if (way != WAY_CLIENT_ARRAYS)
        glDisableClientState(GL_VERTEX_ARRAY);
    if (way != WAY_OPEN_LISTS)
        return;
    glNewList(lists, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    glEndList();
    glNewList(lists + 1, GL_COMPILE);
    glEnd();
    glEndList();
}

static void set_up(void)
{
    way = stage.scene->variant & WAY_MASK;
    target = stage.scene->variant & ~WAY_MASK;
    set_up_target();
    way < WAY_ARRAYS ? set_up_fixed_function() : set_up_shaders();
    glEnable(GL_DEPTH_TEST);
    glCullFace(GL_FRONT);
    glScissor(0, 0, 4, 4);
    glStencilFunc(GL_EQUAL, 1, 0xff);
}

static void draw_fixed_function(const struct step *step)
{
    if (way == WAY_COMPILING)
        glNewList(lists, GL_COMPILE_AND_EXECUTE);
    glColor4fv(step->color);
    if (way == WAY_CLIENT_ARRAYS) {
        glDrawArrays(GL_TRIANGLES, step->first, step->count);
        return;
    }
    way == WAY_OPEN_LISTS ? glCallList(lists) : glBegin(GL_TRIANGLES);
    give_vertices(step);
    way == WAY_OPEN_LISTS ? glCallList(lists + 1) : glEnd();
    if (way == WAY_COMPILING)
        glEndList();
}

static void draw_with_shaders(const struct step *step)
{
    glProgramUniform4fv(fragment_program, glGetUniformLocation(fragment_program, "tint"), 1,
                        step->color);
    if (way == WAY_INDIRECT)
        glDrawArraysIndirect(GL_TRIANGLES,
                             (const void *)((size_t)(step - steps) * 4 * sizeof(GLuint)));
    else if (way == WAY_MULTI)
        glMultiDrawArrays(GL_TRIANGLES, (GLint[]){step->first, 0}, (GLsizei[]){step->count, 0}, 2);
    else
        glDrawArrays(GL_TRIANGLES, step->first, step->count);
}

static void draw_step(const struct step *step)
{
    if (way == WAY_LISTS || way == WAY_LASTING_LISTS) {
        glCallList(lists + 2 * (GLuint)(step - steps));
        if (way == WAY_LASTING_LISTS)
            glPopMatrix();
        return;
    }
    bool is_counted = way == WAY_EFFECTS && !strcmp(step->name, "hidden");
    if (step->test)
        glEnable(step->test);
    if (is_counted)
        glBeginQuery(GL_SAMPLES_PASSED, query);
    (way < WAY_ARRAYS ? draw_fixed_function : draw_with_shaders)(step);
    if (is_counted)
        glEndQuery(GL_SAMPLES_PASSED);
    if (step->test)
        glDisable(step->test);
}

/* Shows what the buffers hold, and draws again if anything of "hidden" was seen. */
static void show_effects(void)
{
    glEndTransformFeedback();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glUseProgram(summary);
    glViewport(100, 100, 8, 8);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glViewport(112, 100, 8, 8);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndConditionalRender();
    glViewport(0, 0, WINDOW_SIZE, WINDOW_SIZE);
    glUseProgram(program);
}

static void draw(int frame)
{
    (void)frame;
    glClear((target == TARGET_INTEGER ? 0 : GL_COLOR_BUFFER_BIT) | GL_DEPTH_BUFFER_BIT |
            GL_STENCIL_BUFFER_BIT);
    if (way == WAY_EFFECTS)
        glBeginTransformFeedback(GL_TRIANGLES);
    for (const struct step *step = steps; step < steps + COUNT(steps); step++) {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, step->name);
        draw_step(step);
        glPopDebugGroup();
    }
    if (way == WAY_EFFECTS)
        show_effects();
}

static void draw_to_target(int frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (target == TARGET_INTEGER)
        glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
    draw(frame);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

enum {
    MANY_DRAWS = 50000
};

static void set_up_many(void)
{
    glUseProgram(shader_cover_program("uniform vec4 tint;", "tint"));
}

/* Each draw has a pixel, and they go round the window three times. */
static void draw_many(int frame)
{
    draw_background(frame);
    for (int i = 0; i < MANY_DRAWS; i++) {
        glViewport(i % WINDOW_SIZE, i / WINDOW_SIZE % WINDOW_SIZE, 1, 1);
        glUniform4f(0, (float)i / MANY_DRAWS, 0, 1, 1);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

/* Two draws write only depth. The first one's is read, and after the second only a colour is. */
static void draw_read_depth(int frame)
{
    draw_background(frame);
    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (int i = 0; i < 2; i++) {
        GLfloat value;
        glClear(GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(1, 1, 1, 1, i ? GL_RED : GL_DEPTH_COMPONENT, GL_FLOAT, &value);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static GLuint written, source, source_framebuffer;

static void set_up_writes(void)
{
    source = object_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, pattern_bytes(1));
    source_framebuffer = object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source, 0);
    written = object_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 16, 16);
    glObjectLabel(GL_TEXTURE, written, -1, "target");
    glBindImageTexture(0, written, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    framebuffer = object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, written, 0);
    shader_compute_program(
        "layout(local_size_x = 1) in;\n"
        "layout(rgba8, binding = 0) writeonly uniform highp image2D image;\n"
        "uniform vec4 tint;\n"
        "void main() { imageStore(image, ivec2(1, 1), tint + vec4(0, 0, 0, 1)); }\n");
}

/* Each kind of write comes twice: over the texel 1,1 as GL counts, and beside it. */
static void draw_writes(int frame)
{
    (void)frame;
    static const GLubyte white[4 * 4 * 4] = {[0 ... 63] = 255};
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source_framebuffer);
    for (int at = 0; at <= 8; at += 8) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, at, 4, 4);
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 0, 0, 1});
        glDisable(GL_SCISSOR_TEST);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, at, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, white);
        glCopyImageSubData(source, GL_TEXTURE_2D, 0, 0, 0, 0, written, GL_TEXTURE_2D, 0, 0, at, 0,
                           4, 4, 1);
        glBlitFramebuffer(0, 0, 4, 4, 0, at, 4, at + 4, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGenerateMipmap(GL_TEXTURE_2D);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

#define PROBED(name, apis, kind)                                               \
    {                                                                          \
        "probed_" name, apis, set_up, draw, .variant = (kind), .special = true \
    }
#define AIMED(name, kind)                                                                   \
    {                                                                                       \
        "probed_" name, API_MODERN, set_up, draw_to_target, .variant = WAY_ARRAYS | (kind), \
                                                            .special = true                 \
    }

const struct scene probes_scenes[] = {
    PROBED("immediate", API_LEGACY, WAY_IMMEDIATE),
    PROBED("assembly", API_LEGACY, WAY_ASSEMBLY),
    PROBED("client_arrays", API_LEGACY, WAY_CLIENT_ARRAYS),
    PROBED("lists", API_LEGACY, WAY_LISTS),
    PROBED("lasting_lists", API_LEGACY, WAY_LASTING_LISTS),
    PROBED("compiling", API_LEGACY, WAY_COMPILING),
    PROBED("open_lists", API_LEGACY, WAY_OPEN_LISTS),
    PROBED("arrays", API_MODERN, WAY_ARRAYS),
    PROBED("indirect", API_MODERN, WAY_INDIRECT),
    PROBED("multi", API_CORE, WAY_MULTI),
    PROBED("pipeline", API_MODERN, WAY_PIPELINE),
    PROBED("effects", API_CORE, WAY_EFFECTS),
    {"probed_window_samples", API_MODERN, set_up, draw, .variant = WAY_ARRAYS, .samples = 4,
     .special = true},
    AIMED("two", TARGET_TWO),
    AIMED("samples", TARGET_SAMPLES),
    AIMED("integer", TARGET_INTEGER),
    AIMED("depth", TARGET_DEPTH),
    AIMED("layers", TARGET_LAYERS),
    {"probed_many", API_MODERN, set_up_many, draw_many, .special = true},
    {"probed_read_depth", API_CORE, set_up_many, draw_read_depth, .special = true},
    {"probed_writes", API_MODERN, set_up_writes, draw_writes, .special = true},
    {0},
};
