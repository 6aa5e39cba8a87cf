/* Framebuffer objects, and what earlier frames left in them. */

#include "draw.h"
#include "layers.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum variant {
    PACKED_DEPTH_STENCIL,
    FLOAT_TARGETS
};

static GLuint framebuffer;

static void set_up_renderbuffers(void)
{
    bool floats = stage.scene->variant == FLOAT_TARGETS;
    framebuffer = object_framebuffer();
    object_renderbuffer(GL_COLOR_ATTACHMENT0, floats ? GL_RGBA16F : GL_RGBA8, 0);
    object_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT,
                        floats ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8, 0);
    layers_set_up();
}

static void draw_renderbuffers(int frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    layers_add(frame);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, WINDOW_SIZE, WINDOW_SIZE, 0, 0, WINDOW_SIZE, WINDOW_SIZE,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static GLuint painter, viewer;

/* Two outputs go to a layer of level 1 and to a cube face, past an attachment point left empty. */
static void set_up_attachments(void)
{
    GLuint array = object_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 32, 32, 3);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glActiveTexture(GL_TEXTURE1);
    GLuint cube = object_texture(GL_TEXTURE_CUBE_MAP);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_RGB10_A2, 16, 16);

    framebuffer = object_framebuffer();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array, 1, 2);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y,
                           cube, 0);
    glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
    glReadBuffer(GL_COLOR_ATTACHMENT2);
    draw_background(3);

    painter = shader_program(shader_cover_vertex, "in vec2 uv;\n"
                                                  "layout(location = 0) out vec4 first;\n"
                                                  "layout(location = 2) out vec4 second;\n"
                                                  "void main() {\n"
                                                  "    first = vec4(uv, 1.0, 1.0);\n"
                                                  "    second = vec4(1.0, uv, 1.0);\n"
                                                  "}\n");
    viewer = shader_cover_program("layout(binding = 0) uniform highp sampler2DArray array;\n"
                                  "layout(binding = 1) uniform highp samplerCube cube;\n",
                                  "0.5 * textureLod(array, vec3(uv, 2.0), 1.0) +"
                                  "0.5 * texture(cube, vec3(uv.x - 0.5, -0.6, uv.y - 0.5))");
}

static void draw_attachments(int frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glUseProgram(painter);
    glViewport(frame * 2 % 14, frame % 5 * 2, 3, 6);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    draw_background(frame);
    glUseProgram(viewer);
    draw_tile(0, 2);
    glBlitFramebuffer(0, 0, 16, 16, 64, 64, 128, 128, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void set_up_copied_texture(void)
{
    shader_cover_program("uniform sampler2D image;",
                         "textureLod(image, uv.yx, floor(uv.x * 3.0)).gbra");
    object_noise_texture(32, 1);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
}

/* The texture's levels are defined by a copy and by the driver, never by an upload. */
static void draw_copied_texture(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 64, 64, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
}

static const GLint pack_state[][2] = {
    {GL_PACK_ALIGNMENT, 8},
    {GL_PACK_ROW_LENGTH, 301},
    {GL_PACK_SKIP_PIXELS, 3},
    {GL_PACK_SKIP_ROWS, 5},
};
static GLuint pack_buffer;

static void set_up_awkward_swap(void)
{
    shader_colored_program();
    object_triangle_buffer(1);
    draw_point_attributes(NULL);
    framebuffer = object_framebuffer();
    object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    draw_background(7);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    pack_buffer = object_buffer(GL_COPY_WRITE_BUFFER, 64, pattern_bytes(1));
    if (!stage_is_gles())
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
}

static void draw_triangle(int frame)
{
    draw_background(frame);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* All that would spoil a tool's own reading of the window. */
static void leave_awkward_state(int frame)
{
    (void)frame;
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer);
    for (int i = 0; i < COUNT(pack_state); i++)
        glPixelStorei(pack_state[i][0], pack_state[i][1]);
    glScissor(1, 2, 3, 4);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_RASTERIZER_DISCARD);
}

static GLuint get_integer(GLenum name)
{
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

static void check_and_undo_awkward_state(int frame)
{
    (void)frame;
    REQUIRE(get_integer(GL_DRAW_FRAMEBUFFER_BINDING) == framebuffer);
    REQUIRE(get_integer(GL_READ_FRAMEBUFFER_BINDING) == framebuffer);
    REQUIRE(get_integer(GL_PIXEL_PACK_BUFFER_BINDING) == pack_buffer);
    REQUIRE(glIsEnabled(GL_SCISSOR_TEST) && glIsEnabled(GL_RASTERIZER_DISCARD));
    REQUIRE(stage_is_gles() || get_integer(GL_CLIP_ORIGIN) == GL_UPPER_LEFT);
    for (int i = 0; i < COUNT(pack_state); i++) {
        REQUIRE(get_integer(pack_state[i][0]) == (GLuint)pack_state[i][1]);
        glPixelStorei(pack_state[i][0], pack_state[i][0] == GL_PACK_ALIGNMENT ? 4 : 0);
    }
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    REQUIRE(get_integer(GL_READ_BUFFER) == GL_NONE);
    glReadBuffer(GL_BACK);
}

const struct scene framebuffers_scenes[] = {
    {"kept_renderbuffers", API_MODERN, set_up_renderbuffers, .draw = draw_renderbuffers},
    {"kept_float_renderbuffers", API_MODERN, set_up_renderbuffers, .draw = draw_renderbuffers,
     .variant = FLOAT_TARGETS},
    {"attachments", API_MODERN, set_up_attachments, .draw = draw_attachments},
    {"copied_texture", API_MODERN, set_up_copied_texture, .draw = draw_copied_texture},
    {"awkward_state_at_swap", API_MODERN, set_up_awkward_swap, .draw = draw_triangle,
     .before_swap = leave_awkward_state, .after_swap = check_and_undo_awkward_state},
    {0},
};
