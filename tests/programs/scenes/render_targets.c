/*
 * Actions whose target is easily mistaken, whose colours blackbox/test_render_targets.py knows, and
 * targets that stay bound.
 */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum {
    SIZE = 16,
    LAYERS = 6
};

static const GLfloat red[] = {1, 0, 0, 1}, green[] = {0, 1, 0, 1};
static GLuint texture, framebuffers[2];

static void set_up_layers(void)
{
    texture = object_texture(stage.scene->variant);
    glTextureStorage3D(texture, 1, GL_RGBA8, SIZE, SIZE, LAYERS);
    glCreateFramebuffers(COUNT(framebuffers), framebuffers);
    for (int i = 0; i < COUNT(framebuffers); i++)
        glNamedFramebufferTextureLayer(framebuffers[i], GL_COLOR_ATTACHMENT0, texture, 0, i);
}

static void clear_bound(GLuint framebuffer, const GLfloat *color)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearBufferfv(GL_COLOR, 0, color);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void draw_layers(int frame)
{
    draw_background(frame);
    clear_bound(framebuffers[0], red);
    clear_bound(framebuffers[1], green);
}

/* GL lets the layer be attached, and calls the framebuffer incomplete. */
static void draw_missing_layers(int frame)
{
    static const GLint layers[] = {LAYERS, 2000};
    draw_background(frame);
    for (int i = 0; i < COUNT(layers); i++) {
        glNamedFramebufferTextureLayer(framebuffers[0], GL_COLOR_ATTACHMENT0, texture, 0,
                                       layers[i]);
        clear_bound(framebuffers[0], red);
        REQUIRE(glGetError() == GL_INVALID_FRAMEBUFFER_OPERATION);
    }
}

static void set_up_flat(void)
{
    texture = object_noise_texture(SIZE, 1);
    glCreateFramebuffers(1, framebuffers);
    glNamedFramebufferTexture(framebuffers[0], GL_COLOR_ATTACHMENT0, texture, 0);
}

/* Each named call writes to the framebuffer that is not bound. */
static void draw_named(int frame)
{
    draw_background(frame);
    glClearNamedFramebufferfv(framebuffers[0], GL_COLOR, 0, green);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
    glBlitNamedFramebuffer(framebuffers[0], 0, 0, 0, SIZE, SIZE, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

/* The depth buffer keeps its name, and must not be shown in the colour's stead. */
static void set_up_deleted(void)
{
    set_up_flat();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
    object_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteTextures(1, &texture);
}

static void draw_deleted(int frame)
{
    draw_background(frame);
    clear_bound(framebuffers[0], green);
}

/*
 * Writes to objects that stay bound. Frame N then makes N submits that touch none of them, so
 * the frame that is captured chooses how many follow the write, whatever a swap adds.
 */
enum target {
    TEXTURE,
    INCOMPLETE_TEXTURE,
    RENDERBUFFER,
    IMAGE,
    BUFFER
};

static void write_by_drawing(enum target target)
{
    object_framebuffer();
    if (target == RENDERBUFFER) {
        object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
        object_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 0);
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               object_noise_texture(SIZE, 1), 0);
    }
    if (target == INCOMPLETE_TEXTURE)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    shader_cover_program("", "vec4(uv, 0.5, 1.0)");
    draw_background(1);
    glFinish();
    draw_tile(0, 1);
}

static void write_by_dispatch(void)
{
    GLuint image = object_texture(GL_TEXTURE_2D), buffer;
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, SIZE, SIZE);
    glBindImageTexture(0, image, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    /* A driver maps a buffer of this usage in place. */
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(GLuint[SIZE]), pattern_bytes(1), GL_STREAM_READ);
    glUseProgram(shader_compute_program(
        stage.scene->variant == IMAGE
            ? "layout(local_size_x = 8, local_size_y = 8) in;\n"
              "layout(binding = 0, r32ui) uniform highp uimage2D image;\n"
              "void main() { imageStore(image, ivec2(gl_LocalInvocationID.xy), uvec4(7)); }\n"
            : "layout(local_size_x = 8) in;\n"
              "layout(std430, binding = 0) buffer Sums { uint sums[]; };\n"
              "void main() { sums[gl_LocalInvocationIndex] += 7u; }\n"));
    for (int i = 0; i < 2; i++) {
        glFinish();
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }
}

/* The last write is in a later submit than the one that made the object. */
static void set_up_submits(void)
{
    if (stage.scene->variant < IMAGE)
        write_by_drawing(stage.scene->variant);
    else
        write_by_dispatch();
    glFinish();
    object_buffer(GL_COPY_READ_BUFFER, SIZE, pattern_bytes(2));
    object_buffer(GL_COPY_WRITE_BUFFER, SIZE, NULL);
}

static void draw_submits(int frame)
{
    for (int i = 0; i < frame; i++) {
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, SIZE);
        glFinish();
    }
}

/* A read-back would be one more submit. */
static void read_nothing(int frame)
{
    (void)frame;
}

#define SUBMITS(name, target)                                                              \
    {                                                                                      \
        name, API_MODERN, set_up_submits, draw_submits, read_nothing, .variant = (target), \
                                                                      .special = true      \
    }

const struct scene render_targets_scenes[] = {
    {"cube_array_layers", API_CORE, set_up_layers, .draw = draw_layers,
     .variant = GL_TEXTURE_CUBE_MAP_ARRAY, .special = true},
    {"missing_layers", API_CORE, set_up_layers, .draw = draw_missing_layers,
     .variant = GL_TEXTURE_2D_ARRAY, .special = true},
    {"named_targets", API_CORE, set_up_flat, .draw = draw_named, .special = true},
    {"deleted_target", API_CORE, set_up_deleted, .draw = draw_deleted, .special = true},
    SUBMITS("submits_after_texture", TEXTURE),
    SUBMITS("submits_after_incomplete_texture", INCOMPLETE_TEXTURE),
    SUBMITS("submits_after_renderbuffer", RENDERBUFFER),
    SUBMITS("submits_after_image", IMAGE),
    SUBMITS("submits_after_buffer", BUFFER),
    {0},
};
