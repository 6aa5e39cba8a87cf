// One image of a GL object: a level of a texture or of a cube's face, a renderbuffer, or a buffer
// of the default framebuffer.
#pragma once

#include "gl/feature.h"
#include "gl/format.h"

struct picture {
    // A texture target, a cube face, GL_RENDERBUFFER or GL_FRAMEBUFFER_DEFAULT.
    GLenum target;
    GLuint name;
    GLint level;
    GLint width, height, depth, border, samples;
    GLenum internal;             // as the program declared it
    const struct format *format; // NULL if it is compressed or unknown
    GLint compressed_size;
    bool compressed, fixed_locations;
};

// Texels from the bottom left.
struct picture_box {
    GLint x, y, width, height;
};

static inline struct picture_box picture_whole(const struct picture *picture)
{
    return (struct picture_box){0, 0, picture->width, picture->height};
}

static inline size_t picture_box_area(struct picture_box box)
{
    return (size_t)box.width * (size_t)box.height;
}

struct texture_target {
    GLenum target, binding;
    enum feature feature;
    int dimensions; // of the calls that upload to it
};

enum {
    TEXTURE_TARGET_COUNT = 12
};
extern const struct texture_target texture_targets[TEXTURE_TARGET_COUNT];

// A face counts as its cube map. NULL for a proxy or any other target.
const struct texture_target *texture_target_find(GLenum target);

static inline bool target_is_face(GLenum target)
{
    return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

// The target that one face of a texture is uploaded to. Only a cube map has more than the first.
static inline GLenum target_face(GLenum target, GLenum face)
{
    return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
}

static inline GLenum target_face_count(GLenum target)
{
    return target == GL_TEXTURE_CUBE_MAP ? 6 : 1;
}

static inline bool target_is_multisample(GLenum target)
{
    return target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
}

// How many levels a texture of this target can have in the current context.
int picture_level_limit(GLenum target);

// These describe the object `name`, which must be bound to the target. False if it has no image
// there. Textures need FEATURE_LEVEL_QUERIES.
bool picture_of_texture(const struct features *features, GLenum target, GLuint name, GLint level,
                        struct picture *picture);
bool picture_of_renderbuffer(const struct features *features, GLuint name, struct picture *picture);

// A level parameter of a picture whose texture is bound.
static inline GLint picture_of_level(const struct picture *picture, GLenum name)
{
    GLint value = 0;
    driver.glGetTexLevelParameteriv(picture->target, picture->level, name, &value);
    return value;
}

// A level parameter of the buffer texture that is bound.
static inline GLint picture_of_store(GLenum name)
{
    GLint value = 0;
    driver.glGetTexLevelParameteriv(GL_TEXTURE_BUFFER, 0, name, &value);
    return value;
}

struct picture picture_of_window(GLint width, GLint height, GLint samples,
                                 const struct format *format);

// The bytes of one layer or sample, tightly packed.
size_t picture_slice_size(const struct picture *picture);

// Attaches one layer to the framebuffer that is bound to `target`.
void picture_attach(const struct picture *picture, GLint layer, GLenum target);

struct picture_setting {
    GLenum name;
    GLint value;
};

// Swaps the bound texture's parameters with the given ones. One that the context lacks is skipped.
void picture_exchange_settings(GLenum target, struct picture_setting *settings, size_t count);

// Makes a 2D texture of the picture's size and format, and leaves it bound.
struct picture picture_make_like(const struct features *features, const struct picture *picture,
                                 GLint samples, const void *data);

// Whether a name for glDrawBuffer or glReadBuffer takes in a window's front or back buffer.
static inline bool window_buffer_has_front(GLenum buffer)
{
    return buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_LEFT ||
           buffer == GL_FRONT_AND_BACK;
}

static inline bool window_buffer_has_back(GLenum buffer)
{
    return buffer == GL_BACK || buffer == GL_BACK_LEFT || buffer == GL_LEFT ||
           buffer == GL_FRONT_AND_BACK;
}

// Blits an area of the picture's size and format between the bound framebuffers, whatever the
// context's state. False if the driver refuses.
bool picture_blit(const struct features *features, const struct picture *shape);

// Blits an attachment of the read framebuffer, which has this shape, into a new texture. It is the
// one way to a deleted image. Of the context's state it changes only the draw framebuffer.
bool picture_copy_attached(const struct features *features, GLenum point,
                           const struct picture *shape, struct picture *copy);
