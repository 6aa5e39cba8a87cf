/* Actions whose target is easily mistaken. blackbox/test_render_targets.py knows their colours. */

#include "draw.h"
#include "object.h"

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

const struct scene render_targets_scenes[] = {
    {"cube_array_layers", API_CORE, set_up_layers, .draw = draw_layers,
     .variant = GL_TEXTURE_CUBE_MAP_ARRAY, .special = true},
    {"missing_layers", API_CORE, set_up_layers, .draw = draw_missing_layers,
     .variant = GL_TEXTURE_2D_ARRAY, .special = true},
    {"named_targets", API_CORE, set_up_flat, .draw = draw_named, .special = true},
    {"deleted_target", API_CORE, set_up_deleted, .draw = draw_deleted, .special = true},
    {0},
};
