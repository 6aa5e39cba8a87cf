/* Objects that have lost their names, but live on in a container that was not bound at the time. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum variant {
    NAME_LEFT_FREE,
    NAME_REUSED
};

static GLuint vertex_arrays[2], framebuffers[2];

/* Binding a free name makes an object of it, outside the core profile. */
static bool reuses_names(void)
{
    return stage.scene->variant == NAME_REUSED;
}

static void set_up_buffers(void)
{
    shader_colored_program();
    vertex_arrays[0] = object_vertex_array();
    GLuint buffers[] = {
        object_triangle_buffer(1),
        object_buffer(GL_ELEMENT_ARRAY_BUFFER, 4, (GLubyte[]){0, 2, 1, 0}),
    };
    draw_point_attributes(NULL);
    vertex_arrays[1] = object_vertex_array();
    glDeleteBuffers(COUNT(buffers), buffers);

    if (reuses_names()) {
        struct vertex triangle[3];
        draw_make_triangle(triangle, 2);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, sizeof triangle, triangle, GL_STATIC_DRAW);
    } else {
        object_triangle_buffer(2);
    }
    draw_point_attributes(NULL);
}

static void draw_buffers(int frame)
{
    draw_background(frame);
    glBindVertexArray(vertex_arrays[0]);
    draw_select_tile(0, 2);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (void *)1);
    glBindVertexArray(vertex_arrays[1]);
    draw_tile(3, 2);
}

static void set_up_attachments(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
    GLuint texture = object_noise_texture(32, 1);
    framebuffers[0] = object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    framebuffers[1] = object_framebuffer();
    GLuint renderbuffer = object_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteTextures(1, &texture);
    glDeleteRenderbuffers(1, &renderbuffer);

    if (reuses_names()) {
        glBindTexture(GL_TEXTURE_2D, texture);
        object_fill_texture(4, 2);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB565, 8, 8);
    } else {
        object_noise_texture(4, 2);
    }
}

static void draw_attachments(int frame)
{
    draw_background(frame);
    for (int i = 0; i < COUNT(framebuffers); i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glViewport(frame * 4 % 28, frame * 3 % 28, 4, 4);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, 32, 32, 64 * i, 0, 64 * i + 64, 64, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_tile(2, 2);
}

static void set_up_texture_store(void)
{
    shader_cover_program("uniform highp samplerBuffer image;",
                         "texelFetch(image, int(uv.x * 16.0))");
    GLuint buffer = object_buffer(GL_TEXTURE_BUFFER, 64, pattern_bytes(1));
    object_texture(GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer);
    glDeleteBuffers(1, &buffer);
}

static void draw_texture_store(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

static void make_cube(GLuint name)
{
    glBindTexture(GL_TEXTURE_CUBE_MAP, name);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_RGBA8, 32, 32);
}

/* The name that the framebuffer reports for its face now belongs to another cube. */
static void set_up_cube_face(void)
{
    const GLuint name = 7;
    make_cube(name);
    framebuffers[0] = object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X,
                           name, 0);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 0, 0, 1});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteTextures(1, &name);
    make_cube(name);
}

static void draw_cube_face(int frame)
{
    draw_background(frame);
    glBlitNamedFramebuffer(framebuffers[0], 0, 0, 0, 32, 32, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
}

const struct scene deleted_objects_scenes[] = {
    {"deleted_buffers", API_MODERN, set_up_buffers, .draw = draw_buffers},
    {"deleted_buffers_reused", API_COMPATIBILITY, set_up_buffers, .draw = draw_buffers,
     .variant = NAME_REUSED},
    {"deleted_attachments", API_MODERN, set_up_attachments, .draw = draw_attachments},
    {"deleted_attachments_reused", API_COMPATIBILITY, set_up_attachments, .draw = draw_attachments,
     .variant = NAME_REUSED},
    {"deleted_texture_store", API_CORE, set_up_texture_store, .draw = draw_texture_store},
    {"deleted_cube_face_reused", API_COMPATIBILITY, set_up_cube_face, .draw = draw_cube_face,
     .special = true},
    {0},
};
