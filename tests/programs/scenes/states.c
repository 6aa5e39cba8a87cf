/* Known state for test_state.py, and frames that differ in one way each for test_diff.py. */

#include "object.h"
#include "shader.h"

#include <stddef.h>

enum change {
    NO_CHANGE,
    OTHER_ORDER, /* of making the objects */
    OTHER_TINT,
    OTHER_BLOCK,
    OTHER_TEXELS,
    OTHER_STATE,
    OTHER_SOURCE,
    EXTRA_DRAW,
    IDLE_DRAW, /* an extra one that shows nothing */
    IDLE_DRAW_AND_TINT,
    /* Each of these is also the one draw of a long frame that it changes. */
    LATER_TEXELS = 201,
    LATER_VERTICES = 300,
    LATER_INDICES = 402,
    CLIENT_ARRAY = 702,
    LISTED = 1200,
};

enum {
    TILES = 4,
    CHANGED_TILE = 2,
    MANY_DRAWS = 1500,
    CHANGED_DRAW = 1000,
};

static GLuint program, textures[2];

static bool has(enum change change)
{
    enum change ours = (enum change)stage.scene->variant;
    return ours == change ||
           (ours == IDLE_DRAW_AND_TINT && (change == IDLE_DRAW || change == OTHER_TINT));
}

static void make_program(void)
{
    program = shader_cover_program(
        "uniform vec4 tint;\n"
        "uniform sampler2D picture;\n"
        "struct Light { vec3 color; float power; };\n"
        "uniform Light lights[2];\n"
        "uniform float weights[3];\n"
        "layout(std140) uniform Block { vec4 glow; layout(row_major) mat2 turn; };\n",
        has(OTHER_SOURCE)
            ? "tint * weights[2] * texture(picture, turn * uv) + glow + vec4(lights[1].color, 0)"
            : "tint * weights[1] * texture(picture, turn * uv) + glow + vec4(lights[1].color, 0)");
    glObjectLabel(GL_PROGRAM, program, -1, "tiles");
    glUniform3f(glGetUniformLocation(program, "lights[1].color"), 0, 0.125f, 0);
    glUniform1fv(glGetUniformLocation(program, "weights"), 3, (float[]){0.25f, 1, 0.5f});
}

static void make_resources(void)
{
    const float block[] = {has(OTHER_BLOCK) ? 0.25f : 0, 0, 0.125f, 0, 1, 2, 0, 0, 3, 4, 0, 0};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, object_buffer(GL_UNIFORM_BUFFER, sizeof block, block));
    for (int i = 0; i < 2; i++) {
        int which = has(OTHER_ORDER) ? 1 - i : i;
        textures[which] = object_noise_texture(8, which && has(OTHER_TEXELS) ? 9 : (unsigned)which);
        glObjectLabel(GL_TEXTURE, textures[which], -1, which ? "second" : "first");
    }
}

static void set_up_tiles(void)
{
    (has(OTHER_ORDER) ? make_resources : make_program)();
    (has(OTHER_ORDER) ? make_program : make_resources)();
}

static void draw_tile(int x, int size, float red, GLuint texture)
{
    glViewport(x, 16, size, size);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform4f(glGetUniformLocation(program, "tint"), red, 0, 1, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_tiles(int frame)
{
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < TILES; i++) {
        bool is_changed = i == CHANGED_TILE;
        if (i == 1 && (has(EXTRA_DRAW) || has(IDLE_DRAW)))
            draw_tile(has(IDLE_DRAW) ? -64 : 100, 8, 1, textures[0]);
        glColorMask(GL_TRUE, GL_TRUE, !(is_changed && has(OTHER_STATE)), GL_TRUE);
        draw_tile(i * 24, 16, is_changed && has(OTHER_TINT) ? 1 : 0.2f * (float)i,
                  textures[is_changed]);
    }
}

static void draw_many(int frame)
{
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < MANY_DRAWS; i++)
        draw_tile(i % 60 * 2, 2, 1, textures[i == CHANGED_DRAW]);
}

/* Two triangles, of which the second is smaller. */
static const float overpainting[] = {-1, -1, 1, -1, -1, 1, -1, -1, 0, -1, -1, 0};
static GLuint vertex_buffer;

static void set_up_overpainted(void)
{
    const GLubyte indices[] = {0, 1, 2, 0, has(LATER_INDICES) ? 4 : 1, 2};
    vertex_buffer = object_buffer(GL_ARRAY_BUFFER, sizeof overpainting, overpainting);
    object_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    object_noise_texture(1, 1);
    glEnable(GL_TEXTURE_2D);
    for (GLuint list = 1; list <= 2; list++) {
        glNewList(list, GL_COMPILE);
        glRectf(-1, -1, list == 2 && has(LISTED) ? 0 : 1, 1);
        glEndList();
    }
    glEnableClientState(GL_VERTEX_ARRAY);
}

static void draw_from_buffers(int draw)
{
    const GLubyte texel[] = {255, draw == LATER_TEXELS && has(LATER_TEXELS) ? 0 : 255, 255, 255};
    if (!draw || draw == LATER_TEXELS || draw == LATER_TEXELS + 1)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel);
    if (draw == LATER_VERTICES || draw == LATER_VERTICES + 1)
        glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof overpainting / 2,
                        overpainting + (draw == LATER_VERTICES && has(LATER_VERTICES) ? 6 : 0));
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, draw == LATER_INDICES ? (void *)3 : NULL);
}

/* Each draw has another colour than the last, and paints over all of it. */
static void draw_overpainted(int frame)
{
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT);
    glViewport(0, 0, 8, 8);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    for (int i = 0; i < MANY_DRAWS; i++) {
        glColor3f((float)(i % 2), 1, 1);
        if (i < MANY_DRAWS / 3) {
            draw_from_buffers(i);
        } else if (i < 2 * MANY_DRAWS / 3) {
            glBindBuffer(GL_ARRAY_BUFFER, 0);
            glVertexPointer(2, GL_FLOAT, 0,
                            overpainting + (i == CLIENT_ARRAY && has(CLIENT_ARRAY) ? 6 : 0));
            glDrawArrays(GL_TRIANGLES, 0, 3);
        } else {
            glCallList(i == LISTED ? 2 : 1);
        }
    }
}

static GLuint off_screen;

static void set_up_colorless(void)
{
    off_screen = object_framebuffer();
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        GLuint texture = object_texture(GL_TEXTURE_2D);
        glTexStorage2D(GL_TEXTURE_2D, 1, is_depth ? GL_DEPTH_COMPONENT16 : GL_RGBA8, WINDOW_SIZE,
                       WINDOW_SIZE);
        glFramebufferTexture2D(GL_FRAMEBUFFER,
                               is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               texture, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void draw_quarter(const char *marker, int quarter, float depth)
{
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, marker);
    glViewport(quarter * WINDOW_SIZE / 4, 0, WINDOW_SIZE / 4, WINDOW_SIZE);
    glDepthRange(depth, depth);
    glRectf(-1, -1, 1, 1);
    glPopDebugGroup();
}

/* Draws that leave no colour, for test_why.py. All but one are of use. */
static void draw_colorless(int frame)
{
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 1, 0xff);
    glStencilOp(GL_REPLACE, GL_KEEP, GL_KEEP);
    draw_quarter("Mask", 0, 0.5f);
    draw_quarter("Unused mask", 1, 0.5f);
    glEnable(GL_DEPTH_TEST);
    glStencilFunc(GL_ALWAYS, 1, 0xff);
    glStencilOp(GL_KEEP, GL_INCR, GL_KEEP);
    draw_quarter("Shadow volume", 2, 1);
    glStencilFunc(GL_EQUAL, 1, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    draw_quarter("", 0, 0.5f);
    draw_quarter("", 2, 0.5f);
    glDisable(GL_STENCIL_TEST);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    draw_quarter("Occluder", 3, 0.25f);
    glDisable(GL_BLEND);
    draw_quarter("", 3, 0.5f);
    glBindFramebuffer(GL_FRAMEBUFFER, off_screen);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_quarter("Read depth", 1, 0.25f);
    glReadPixels(WINDOW_SIZE / 4, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &(float){0});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glPopAttrib();
}

static void set_up_adding(void)
{
    const GLuint numbers[] = {1, 2, 3, 4};
    program = shader_compute_program("layout(local_size_x = 4) in;\n"
                                     "layout(std430, binding = 0) buffer Sums { uint sums[]; };\n"
                                     "uniform uint amount;\n"
                                     "void main() { sums[gl_LocalInvocationIndex] += amount; }\n");
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0,
                     object_buffer(GL_SHADER_STORAGE_BUFFER, sizeof numbers, numbers));
}

static void draw_adding(int frame)
{
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT);
    for (GLuint i = 0; i < 3; i++) {
        glUniform1ui(glGetUniformLocation(program, "amount"), i == 1 && has(OTHER_TINT) ? 7 : 10);
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }
}

static void set_up_legacy(void)
{
    object_noise_texture(4, 1);
}

static void draw_legacy(int frame)
{
    static const float corners[] = {0, 0, 1, 0, 0, 1};
    static const char assembly[] = "!!ARBfp1.0\nMOV result.color, program.local[1];\nEND\n";
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glLightfv(GL_LIGHT1, GL_POSITION, (float[]){1, 2, 3, 0});
    glTranslatef(0.25f, -0.5f, 0);
    glMaterialfv(GL_FRONT, GL_EMISSION, (float[]){0.5f, 0, 0, 1});
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glAlphaFunc(GL_GREATER, 0.25f);
    static const GLenum switches[] = {GL_LIGHTING,      GL_LIGHT1, GL_TEXTURE_2D,
                                      GL_TEXTURE_GEN_S, GL_FOG,    GL_ALPHA_TEST};
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        glEnable(switches[i]);
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 1);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, sizeof assembly - 1,
                       assembly);
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 1, 0, 1, 0.5f, 1);
    glBegin(GL_TRIANGLE_FAN);
    for (size_t i = 0; i < 3; i++)
        glVertex2fv(corners + 2 * i);
    glEnd();
    glDisable(GL_FRAGMENT_PROGRAM_ARB);
}

static void draw_with_only(GLenum type, const char *source)
{
    program = glCreateProgram();
    glAttachShader(program, shader_compile(type, source));
    shader_link(program);
    glUseProgram(program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* GL's fixed function does the stage that each program lacks. */
static void draw_half_fixed(int frame)
{
    static const float corners[] = {0, 0, 1, 0, 0, 1};
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glEnableClientState(GL_VERTEX_ARRAY);
    draw_with_only(GL_VERTEX_SHADER,
                   "#version 110\nvoid main() { gl_TexCoord[0] = gl_Position = gl_Vertex; }\n");
    glLoadIdentity();
    glTranslatef(-1, -1, 0);
    draw_with_only(GL_FRAGMENT_SHADER,
                   "#version 110\nvoid main() { gl_FragColor = gl_Color * 0.5; }\n");
}

static void draw_reading(const char *declaration, const char *expression)
{
    shader_cover_program(declaration, expression);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_faults(int frame)
{
    static const char plain[] = "uniform sampler2D picture;", read[] = "texture(picture, uv)";
    (void)frame;
    glBindTexture(GL_TEXTURE_2D, 0);
    draw_reading(plain, read);
    object_texture(GL_TEXTURE_2D);
    draw_reading(plain, read);
    object_noise_texture(4, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    draw_reading(plain, read);
    glGenerateMipmap(GL_TEXTURE_2D);
    draw_reading(plain, read);

    object_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8UI, 4, 4);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    draw_reading("uniform highp usampler2D picture;", "vec4(texture(picture, uv))");
    object_texture(GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, face == 3 ? 2 : 4,
                     face == 3 ? 2 : 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    draw_reading("uniform samplerCube picture;", "texture(picture, uv.xyx)");

    object_framebuffer();
    draw_reading("", "vec4(1)");
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    while (glGetError() != GL_NO_ERROR)
        continue;
}

#define ROW(name, set_up, draw, change)                                      \
    {                                                                        \
        name, API_MODERN, set_up, draw, .variant = (change), .special = true \
    }
#define TILES_ROW(name, change) ROW(name, set_up_tiles, draw_tiles, change)
#define OVERPAINTED_ROW(name, change)                                                \
    {                                                                                \
        name, API_LEGACY, set_up_overpainted, draw_overpainted, .variant = (change), \
                                                                .special = true      \
    }

const struct scene states_scenes[] = {
    TILES_ROW("state_tiles", NO_CHANGE),
    TILES_ROW("state_other_order", OTHER_ORDER),
    TILES_ROW("state_other_tint", OTHER_TINT),
    TILES_ROW("state_other_block", OTHER_BLOCK),
    TILES_ROW("state_other_texels", OTHER_TEXELS),
    TILES_ROW("state_other_state", OTHER_STATE),
    TILES_ROW("state_other_source", OTHER_SOURCE),
    TILES_ROW("state_extra_draw", EXTRA_DRAW),
    TILES_ROW("state_idle_draw", IDLE_DRAW),
    TILES_ROW("state_idle_draw_and_tint", IDLE_DRAW_AND_TINT),
    ROW("state_many", set_up_tiles, draw_many, NO_CHANGE),
    ROW("state_many_other_texels", set_up_tiles, draw_many, OTHER_TEXELS),
    OVERPAINTED_ROW("state_overpainted", NO_CHANGE),
    OVERPAINTED_ROW("state_overpainted_later_texels", LATER_TEXELS),
    OVERPAINTED_ROW("state_overpainted_later_vertices", LATER_VERTICES),
    OVERPAINTED_ROW("state_overpainted_later_indices", LATER_INDICES),
    OVERPAINTED_ROW("state_overpainted_client_array", CLIENT_ARRAY),
    OVERPAINTED_ROW("state_overpainted_listed", LISTED),
    ROW("state_adding", set_up_adding, draw_adding, NO_CHANGE),
    ROW("state_adding_other", set_up_adding, draw_adding, OTHER_TINT),
    ROW("state_faults", make_resources, draw_faults, NO_CHANGE),
    {"state_colorless", API_LEGACY, set_up_colorless, draw_colorless, .special = true},
    {"state_legacy", API_LEGACY, set_up_legacy, draw_legacy, .special = true},
    {"state_half_fixed", API_LEGACY, set_up_legacy, draw_half_fixed, .special = true},
    {0},
};
