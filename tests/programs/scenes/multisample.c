/* Multisample images in which each sample differs, and was written in an earlier frame. */

#include "draw.h"
#include "layers.h"
#include "object.h"
#include "shader.h"

enum {
    SAMPLES = 4
};

static GLuint framebuffer, resolved, painter, viewer;

static GLuint make_texture(int unit, GLenum target, GLenum format)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    GLuint texture = object_texture(target);
    if (target == GL_TEXTURE_2D_MULTISAMPLE)
        glTexStorage2DMultisample(target, SAMPLES, format, 16, 16, GL_TRUE);
    else
        glTexStorage3DMultisample(target, SAMPLES, format, 16, 16, 2, GL_TRUE);
    return texture;
}

static void paint(int frame, int x, int width)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glUseProgram(painter);
    glUniform1i(0, frame);
    glViewport(x, 0, width, 16);
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_DEPTH_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void set_up_textures(void)
{
    framebuffer = object_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                         make_texture(0, GL_TEXTURE_2D_MULTISAMPLE, GL_RGBA8), 0);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1,
                              make_texture(1, GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_RGBA16F), 0, 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2,
                         make_texture(2, GL_TEXTURE_2D_MULTISAMPLE, GL_RG32UI), 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                         make_texture(3, GL_TEXTURE_2D_MULTISAMPLE, GL_DEPTH_COMPONENT32F), 0);
    glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2});
    glDepthFunc(GL_ALWAYS);

    painter = shader_program(
        shader_cover_vertex,
        "layout(location = 0) uniform int frame;\n"
        "layout(location = 0) out vec4 bytes;\n"
        "layout(location = 1) out vec4 halves;\n"
        "layout(location = 2) out uvec4 integers;\n"
        "void main() {\n"
        "    ivec4 key = ivec4(gl_FragCoord.xy, gl_SampleID, frame);\n"
        "    uint hash = uint(key.x + key.y * 17 + key.z * 301 + key.w * 1999) * 2654435761u;\n"
        "    bytes = unpackUnorm4x8(hash);\n"
        "    halves = bytes * 40.0 - 20.0;\n"
        "    integers = uvec4(hash, ~hash, 0, 0);\n"
        "    gl_FragDepth = bytes.a;\n"
        "}\n");
    viewer = shader_cover_program(
        "layout(binding = 0) uniform highp sampler2DMS bytes;\n"
        "layout(binding = 1) uniform highp sampler2DMSArray halves;\n"
        "layout(binding = 2) uniform highp usampler2DMS integers;\n"
        "layout(binding = 3) uniform highp sampler2DMS depths;\n"
        "vec4 show(ivec2 place, ivec2 part) {\n"
        "    if (part.y == 0) return digest(texelFetch(bytes, place, part.x));\n"
        "    if (part.y == 1) return digest(texelFetch(halves, ivec3(place, 1), part.x));\n"
        "    if (part.y == 2) return digest(texelFetch(integers, place, part.x));\n"
        "    return digest(texelFetch(depths, place, part.x).rrrr);\n"
        "}\n",
        "show(ivec2(fract(uv * 4.0) * 16.0), ivec2(uv * 4.0))");
    paint(0, 0, 16);
}

static void draw_textures(int frame)
{
    paint(frame, frame % 16, 1);
    draw_background(frame);
    glUseProgram(viewer);
    draw_tile(0, 1);
}

static void blit_window_size(void)
{
    glBlitFramebuffer(0, 0, WINDOW_SIZE, WINDOW_SIZE, 0, 0, WINDOW_SIZE, WINDOW_SIZE,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/* A mask that changes with the frame leaves the samples of every covered pixel unequal. */
static void add_masked_layer(int frame)
{
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 0xf & ~(1u << frame % SAMPLES));
    layers_add(frame);
    glDisable(GL_SAMPLE_MASK);
}

static void set_up_renderbuffers(void)
{
    /* GLES resolves only into the same format, which the window need not have. */
    resolved = object_framebuffer();
    object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    framebuffer = object_framebuffer();
    object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, SAMPLES);
    object_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, SAMPLES);
    layers_set_up();
}

static void draw_renderbuffers(int frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    add_masked_layer(frame);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
    blit_window_size();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    blit_window_size();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void set_up_window(void)
{
    GLint samples;
    glGetIntegerv(GL_SAMPLES, &samples);
    REQUIRE(samples == SAMPLES);
    layers_set_up();
}

/* Cleared, because Mesa exchanges the multisample front and back buffers at each swap. */
static void draw_cleared_window(int frame)
{
    draw_background(frame);
    layers_add(frame);
    add_masked_layer(frame + 1);
}

const struct scene multisample_scenes[] = {
    {"multisample_textures", API_MODERN, set_up_textures, .draw = draw_textures},
    {"multisample_renderbuffers", API_MODERN, set_up_renderbuffers, .draw = draw_renderbuffers},
    {"multisample_window", API_MODERN, set_up_window, .draw = draw_cleared_window,
     .samples = SAMPLES},
    {0},
};
