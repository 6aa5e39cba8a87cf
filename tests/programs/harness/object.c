#include "object.h"

#include "draw.h"
#include "pattern.h"

GLuint object_buffer(GLenum target, GLsizeiptr size, const void *data)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, size, data, GL_DYNAMIC_DRAW);
    return buffer;
}

GLuint object_triangle_buffer(unsigned seed)
{
    struct vertex triangle[3];
    draw_make_triangle(triangle, seed);
    return object_buffer(GL_ARRAY_BUFFER, sizeof triangle, triangle);
}

static void filter_nearest(GLenum target)
{
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

GLuint object_texture(GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (target != GL_TEXTURE_BUFFER && target != GL_TEXTURE_2D_MULTISAMPLE &&
        target != GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        filter_nearest(target);
    return texture;
}

void object_fill_texture(int size, unsigned seed)
{
    REQUIRE(4 * size * size <= PATTERN_BYTES);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pattern_bytes(seed));
    filter_nearest(GL_TEXTURE_2D);
}

GLuint object_noise_texture(int size, unsigned seed)
{
    GLuint texture = object_texture(GL_TEXTURE_2D);
    object_fill_texture(size, seed);
    return texture;
}

GLuint object_vertex_array(void)
{
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    return vertex_array;
}

GLuint object_framebuffer(void)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

GLuint object_renderbuffer(GLenum attachment, GLenum format, int samples)
{
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, WINDOW_SIZE, WINDOW_SIZE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}
