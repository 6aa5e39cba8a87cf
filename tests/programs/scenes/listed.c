/*
 * A display list whose draws each have state of their own, writes through views of a texture, and
 * targets that a frame clears in part. blackbox/test_gl_probes.py knows them: change both together.
 */

#include "object.h"
#include "shader.h"

enum {
    LAYERS = 1,
    LOST
};

/* It covers the middle of the window, and its front is seen. */
static void draw_triangle(GLfloat red, GLfloat green, GLfloat blue, GLfloat z)
{
    glColor3f(red, green, blue);
    glBegin(GL_TRIANGLES);
    glVertex3f(-0.5f, -0.5f, z);
    glVertex3f(1.5f, -0.5f, z);
    glVertex3f(-0.5f, 1.5f, z);
    glEnd();
}

static void set_up_lists(void)
{
    glNewList(LAYERS, GL_COMPILE);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw_triangle(1, 1, 1, 0);
    glCullFace(GL_BACK);
    draw_triangle(1, 0, 0, 0);
    glDepthFunc(GL_GREATER);
    draw_triangle(1, 1, 0, -0.5f);
    glShadeModel(GL_FLAT);
    draw_triangle(0, 1, 0, 0.5f);
    glDepthFunc(GL_LESS);
    glShadeModel(GL_SMOOTH);
    glDisable(GL_CULL_FACE);
    glEndList();

    glNewList(LOST, GL_COMPILE);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw_triangle(0, 0, 1, -0.5f);
    glCullFace(GL_BACK);
    glDepthFunc(GL_EQUAL);
    draw_triangle(0, 0, 1, -0.5f);
    glDepthFunc(GL_LESS);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    draw_triangle(0, 0, 1, -0.5f);
    glPopAttrib();
    glEndList();
    glEnable(GL_DEPTH_TEST);
}

static void draw_lists(int frame)
{
    (void)frame;
    glClear(GL_COLOR_BUFFER_BIT);
    glClear(GL_DEPTH_BUFFER_BIT);
    glClear(GL_STENCIL_BUFFER_BIT);
    glCallList(LAYERS);
    glCallList(LOST);
}

static GLuint whole, inner, framebuffers[2];

static GLuint make_view(GLuint of, GLenum target, GLuint level, GLuint layer, GLuint layers,
                        const char *label)
{
    GLuint view;
    glGenTextures(1, &view);
    glTextureView(view, target, of, GL_RGBA8, level, 1, layer, layers);
    glObjectLabel(GL_TEXTURE, view, -1, label);
    return view;
}

/* "inner" is level 1 and layer 2 of "whole", by way of another view. */
static void set_up_views(void)
{
    whole = object_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 16, 16, 3);
    glObjectLabel(GL_TEXTURE, whole, -1, "whole");
    GLuint outer = make_view(whole, GL_TEXTURE_2D_ARRAY, 1, 1, 2, "outer");
    inner = make_view(outer, GL_TEXTURE_2D, 0, 1, 1, "inner");
    framebuffers[0] = object_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, inner, 0);
    framebuffers[1] = object_framebuffer();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, whole, 1, 2);
    glUseProgram(shader_cover_program("uniform vec4 tint;", "tint"));
}

/* No write changes the texel, so that none can be found by its effect. */
static void draw_views(int frame)
{
    (void)frame;
    static const GLubyte black[4];
    glClearTexImage(whole, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glClearTexImage(inner, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, inner);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 7, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, black);
    glBindTexture(GL_TEXTURE_2D, 0);
    for (size_t i = 0; i < COUNT(framebuffers); i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

static const char *const kept_labels[] = {"wiped", "masked", "scissored", "grown"};
static GLuint kept[COUNT(kept_labels)], kept_framebuffers[COUNT(kept_labels)];

static void set_up_kept(void)
{
    for (size_t i = 0; i < COUNT(kept); i++) {
        kept[i] = object_noise_texture(8, (unsigned)i);
        glObjectLabel(GL_TEXTURE, kept[i], -1, kept_labels[i]);
        kept_framebuffers[i] = object_framebuffer();
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, kept[i], 0);
    }
    glScissor(0, 0, 4, 4);
    glUseProgram(shader_cover_program("", "vec4(1)"));
}

/* The second frame clears each in its own way, and then paints it white. */
static void draw_kept(int frame)
{
    for (size_t i = 0; frame == 2 && i < COUNT(kept); i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, kept_framebuffers[i]);
        glColorMask(i != 1, GL_TRUE, GL_TRUE, GL_TRUE);
        i == 2 ? glEnable(GL_SCISSOR_TEST) : glDisable(GL_SCISSOR_TEST);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    for (size_t i = 0; frame == 2 && i < COUNT(kept); i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, kept_framebuffers[i]);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    if (frame == 2)
        glGenerateMipmap(GL_TEXTURE_2D);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

const struct scene listed_scenes[] = {
    {"probed_parts", API_LEGACY, set_up_lists, draw_lists, .special = true},
    {"probed_views", API_CORE, set_up_views, draw_views, .special = true},
    {"probed_kept", API_MODERN, set_up_kept, draw_kept, .special = true},
    {0},
};
