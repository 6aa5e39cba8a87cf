#include "gl/duplicate.h"

#include "base/memory.h"

static void allocate_compressed(const struct picture *made)
{
    if (texture_target_find(made->target)->dimensions == 3)
        driver.glCompressedTexImage3D(made->target, 0, made->internal, made->width, made->height,
                                      made->depth, 0, made->compressed_size, NULL);
    else
        driver.glCompressedTexImage2D(made->target, 0, made->internal, made->width, made->height, 0,
                                      made->compressed_size, NULL);
}

static void allocate_plain(const struct picture *made)
{
    GLenum format = made->format->format, type = made->format->type;
    GLint internal = (GLint)made->internal;
    int dimensions = texture_target_find(made->target)->dimensions;
    if (dimensions == 1)
        driver.glTexImage1D(made->target, 0, internal, made->width, 0, format, type, NULL);
    else if (dimensions == 2)
        driver.glTexImage2D(made->target, 0, internal, made->width, made->height, 0, format, type,
                            NULL);
    else
        driver.glTexImage3D(made->target, 0, internal, made->width, made->height, made->depth, 0,
                            format, type, NULL);
}

static bool copy_image(const struct picture *from, const struct picture *to)
{
    bool face = target_is_face(from->target), rows_are_layers = to->target == GL_TEXTURE_1D_ARRAY;
    driver.glCopyImageSubData(from->name, face ? GL_TEXTURE_CUBE_MAP : from->target, from->level, 0,
                              0, face ? (GLint)(from->target - GL_TEXTURE_CUBE_MAP_POSITIVE_X) : 0,
                              to->name, to->target, 0, 0, 0, 0, to->width,
                              rows_are_layers ? 1 : to->height,
                              rows_are_layers ? to->height : to->depth);
    return !gl_clear_errors();
}

// GL copies only from a complete texture, which one that is only rendered to need not be.
static bool copy_incomplete(const struct picture *from, const struct picture *to)
{
    GLenum target = texture_target_find(from->target)->target;
    struct picture_setting settings[] = {
        {GL_TEXTURE_MIN_FILTER, GL_NEAREST},
        {GL_TEXTURE_BASE_LEVEL, from->level},
        {GL_TEXTURE_MAX_LEVEL, from->level},
    };
    driver.glBindTexture(target, from->name);
    picture_exchange_settings(target, settings, ARRAY_COUNT(settings));
    bool worked = copy_image(from, to);
    picture_exchange_settings(target, settings, ARRAY_COUNT(settings));
    driver.glBindTexture(to->target, to->name);
    return worked;
}

static bool of_texture(const struct picture *picture, struct picture *made)
{
    if (target_is_face(picture->target))
        made->target = GL_TEXTURE_2D;
    driver.glGenTextures(1, &made->name);
    driver.glBindTexture(made->target, made->name);
    driver.glTexParameteri(made->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    driver.glTexParameteri(made->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    (made->compressed ? allocate_compressed : allocate_plain)(made);
    return !gl_clear_errors() && (copy_image(picture, made) || copy_incomplete(picture, made));
}

static bool of_renderbuffer(const struct picture *picture, struct picture *made)
{
    driver.glGenRenderbuffers(1, &made->name);
    driver.glBindRenderbuffer(GL_RENDERBUFFER, made->name);
    driver.glRenderbufferStorage(GL_RENDERBUFFER, made->internal, made->width, made->height);
    driver.glBindRenderbuffer(GL_RENDERBUFFER, picture->name);
    return !gl_clear_errors() && copy_image(picture, made);
}

static bool of_window(const struct features *features, const struct picture *picture,
                      struct picture *made)
{
    *made = picture_make_like(features, picture, 0, NULL);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    GLbitfield bits = format_buffer_bits(picture->format);
    // On ES a blit would decode sRGB, and this call takes no depth.
    if (bits == GL_COLOR_BUFFER_BIT) {
        driver.glCopyTexSubImage2D(made->target, 0, 0, 0, 0, 0, made->width, made->height);
        return !gl_clear_errors();
    }
    GLuint framebuffer;
    driver.glGenFramebuffers(1, &framebuffer);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    picture_attach(made, 0, GL_DRAW_FRAMEBUFFER);
    driver.glBlitFramebuffer(0, 0, made->width, made->height, 0, 0, made->width, made->height, bits,
                             GL_NEAREST);
    driver.glDeleteFramebuffers(1, &framebuffer);
    return !gl_clear_errors();
}

bool duplicate_make(const struct features *features, const struct picture *picture,
                    struct picture *duplicate)
{
    bool window = picture->target == GL_FRAMEBUFFER_DEFAULT;
    // Samples are always resolved or extracted into another image before they are read.
    if (!features->shared_reads_stall || !features->has[FEATURE_COPY_IMAGE] || picture->samples ||
        !(window || picture->name))
        return false;
    *duplicate = *picture;
    duplicate->level = 0;
    if (window                               ? of_window(features, picture, duplicate)
        : picture->target == GL_RENDERBUFFER ? of_renderbuffer(picture, duplicate)
                                             : of_texture(picture, duplicate))
        return true;
    duplicate_release(picture, duplicate);
    return false;
}

void duplicate_release(const struct picture *picture, const struct picture *duplicate)
{
    if (duplicate->target == GL_RENDERBUFFER)
        driver.glDeleteRenderbuffers(1, &duplicate->name);
    else
        driver.glDeleteTextures(1, &duplicate->name);
    const struct texture_target *target = texture_target_find(picture->target);
    if (target)
        driver.glBindTexture(target->target, picture->name);
}
