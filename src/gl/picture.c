#include "gl/picture.h"

#include "base/memory.h"
#include "gl/block.h"
#include "gl/packing.h"

#define TARGET(name, feature, dimensions)                                           \
    {                                                                               \
        GL_TEXTURE_##name, GL_TEXTURE_BINDING_##name, FEATURE_##feature, dimensions \
    }

const struct texture_target texture_targets[TEXTURE_TARGET_COUNT] = {
    TARGET(2D, ALWAYS, 2),
    TARGET(1D, DESKTOP, 1),
    TARGET(3D, TEXTURE_3D, 3),
    TARGET(CUBE_MAP, ALWAYS, 2),
    TARGET(RECTANGLE, RECTANGLES, 2),
    TARGET(1D_ARRAY, DESKTOP_ARRAYS, 2),
    TARGET(2D_ARRAY, TEXTURE_ARRAYS, 3),
    TARGET(CUBE_MAP_ARRAY, CUBE_ARRAYS, 3),
    TARGET(2D_MULTISAMPLE, MULTISAMPLE_TEXTURES, 2),
    TARGET(2D_MULTISAMPLE_ARRAY, MULTISAMPLE_ARRAYS, 3),
    TARGET(BUFFER, BUFFER_TEXTURES, 0),
    TARGET(EXTERNAL_OES, EXTERNAL_TEXTURES, 0),
};

const struct texture_target *texture_target_find(GLenum target)
{
    ARRAY_EACH(each, texture_targets)
        if (each->target == (target_is_face(target) ? GL_TEXTURE_CUBE_MAP : target))
            return each;
    return NULL;
}

int picture_level_limit(GLenum target)
{
    if (target == GL_TEXTURE_RECTANGLE || target_is_multisample(target))
        return 1;
    bool cube = target == GL_TEXTURE_CUBE_MAP || target == GL_TEXTURE_CUBE_MAP_ARRAY;
    int levels = 0;
    for (GLint size = gl_integer(target == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE
                                 : cube                  ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                                         : GL_MAX_TEXTURE_SIZE);
         size > 0; size /= 2)
        levels++;
    return levels;
}

bool picture_of_texture(const struct features *features, GLenum target, GLuint name, GLint level,
                        struct picture *picture)
{
    *picture = (struct picture){.target = target, .name = name, .level = level};
    picture->width = picture_of_level(picture, GL_TEXTURE_WIDTH);
    if (!picture->width)
        return false;
    picture->height = picture_of_level(picture, GL_TEXTURE_HEIGHT);
    picture->depth = picture_of_level(picture, GL_TEXTURE_DEPTH);
    picture->internal = (GLenum)picture_of_level(picture, GL_TEXTURE_INTERNAL_FORMAT);
    picture->compressed = picture_of_level(picture, GL_TEXTURE_COMPRESSED);
    if (features->has[FEATURE_LEGACY])
        picture->border = picture_of_level(picture, GL_TEXTURE_BORDER);
    if (target_is_multisample(target)) {
        picture->samples = picture_of_level(picture, GL_TEXTURE_SAMPLES);
        picture->fixed_locations = picture_of_level(picture, GL_TEXTURE_FIXED_SAMPLE_LOCATIONS);
    }
    if (picture->compressed) {
        picture->compressed_size =
            features->es ? (GLint)block_picture_size(picture)
                         : picture_of_level(picture, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
        return true;
    }

    struct format_bits bits = {
        .red = picture_of_level(picture, GL_TEXTURE_RED_SIZE),
        .green = picture_of_level(picture, GL_TEXTURE_GREEN_SIZE),
        .alpha = picture_of_level(picture, GL_TEXTURE_ALPHA_SIZE),
        .depth = picture_of_level(picture, GL_TEXTURE_DEPTH_SIZE),
    };
    if (!bits.red && features->has[FEATURE_LEGACY])
        bits.red = picture_of_level(picture, GL_TEXTURE_LUMINANCE_SIZE) |
                   picture_of_level(picture, GL_TEXTURE_INTENSITY_SIZE);
    if (features->has[FEATURE_THREE])
        bits.floating = picture_of_level(picture, bits.depth ? GL_TEXTURE_DEPTH_TYPE
                                                  : bits.red ? GL_TEXTURE_RED_TYPE
                                                             : GL_TEXTURE_ALPHA_TYPE) == GL_FLOAT;
    picture->format = format_find(picture->internal, bits);
    // Given 32-bit integers for a format with no size, a desktop driver would store all 32.
    static const struct format depth_as_floats = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT,
                                                  GL_FLOAT, CLASS_DEPTH};
    if (picture->internal == GL_DEPTH_COMPONENT && bits.depth == 24 && !features->es)
        picture->format = &depth_as_floats;
    return true;
}

static GLint of_renderbuffer(GLenum name)
{
    GLint value = 0;
    driver.glGetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
    return value;
}

bool picture_of_renderbuffer(const struct features *features, GLuint name, struct picture *picture)
{
    *picture = (struct picture){
        .target = GL_RENDERBUFFER,
        .name = name,
        .width = of_renderbuffer(GL_RENDERBUFFER_WIDTH),
        .height = of_renderbuffer(GL_RENDERBUFFER_HEIGHT),
        .depth = 1,
        .internal = (GLenum)of_renderbuffer(GL_RENDERBUFFER_INTERNAL_FORMAT),
        .fixed_locations = true,
    };
    if (features->has[FEATURE_FRAMEBUFFER_BLIT])
        picture->samples = of_renderbuffer(GL_RENDERBUFFER_SAMPLES);
    struct format_bits bits = {
        .red = of_renderbuffer(GL_RENDERBUFFER_RED_SIZE),
        .green = of_renderbuffer(GL_RENDERBUFFER_GREEN_SIZE),
        .alpha = of_renderbuffer(GL_RENDERBUFFER_ALPHA_SIZE),
        .depth = of_renderbuffer(GL_RENDERBUFFER_DEPTH_SIZE),
    };
    picture->format = format_find(picture->internal, bits);
    return picture->width && picture->height;
}

struct picture picture_of_window(GLint width, GLint height, GLint samples,
                                 const struct format *format)
{
    return (struct picture){.target = GL_FRAMEBUFFER_DEFAULT,
                            .width = width,
                            .height = height,
                            .depth = 1,
                            .samples = samples,
                            .format = format};
}

size_t picture_slice_size(const struct picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height *
           packing_pixel_size(picture->format->format, picture->format->type);
}

void picture_attach(const struct picture *picture, GLint layer, GLenum target)
{
    const struct texture_target *kind = texture_target_find(picture->target);
    GLenum point = format_attachment(picture->format);
    if (!kind)
        driver.glFramebufferRenderbuffer(target, point, GL_RENDERBUFFER, picture->name);
    else if (kind->dimensions == 3)
        driver.glFramebufferTextureLayer(target, point, picture->name, picture->level, layer);
    else
        driver.glFramebufferTexture2D(target, point, picture->target, picture->name,
                                      picture->level);
}

void picture_exchange_settings(GLenum target, struct picture_setting *settings, size_t count)
{
    for (struct picture_setting *setting = settings; setting < settings + count; setting++) {
        GLint before = setting->value;
        driver.glGetTexParameteriv(target, setting->name, &before);
        if (before != setting->value)
            driver.glTexParameteri(target, setting->name, setting->value);
        setting->value = before;
    }
    gl_clear_errors();
}

struct picture picture_make_like(const struct features *features, const struct picture *picture,
                                 GLint samples, const void *data)
{
    const struct format *format = picture->format;
    struct picture made = *picture;
    made.target = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    made.internal = format->internal;
    made.level = 0;
    made.depth = 1;
    made.samples = samples;
    driver.glGenTextures(1, &made.name);
    driver.glBindTexture(made.target, made.name);
    if (samples) {
        (features->es ? driver.glTexStorage2DMultisample : driver.glTexImage2DMultisample)(
            made.target, samples, made.internal, made.width, made.height, made.fixed_locations);
        return made;
    }
    // ES has 32-bit fixed-point depth only without a size.
    bool unsized =
        features->es && (made.internal == GL_DEPTH_COMPONENT32 || features->version < 30);
    driver.glTexImage2D(made.target, 0, (GLint)(unsized ? format->format : made.internal),
                        made.width, made.height, 0, format->format, format->type, data);
    driver.glTexParameteri(made.target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    driver.glTexParameteri(made.target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return made;
}

bool picture_blit(const struct features *features, const struct picture *shape)
{
    // Of the scissor tests only the first applies, and the others must stay as they are.
    bool indexed = features->has[FEATURE_VIEWPORT_ARRAYS];
    bool scissor = driver.glIsEnabled(GL_SCISSOR_TEST);
    struct {
        GLenum name;
        bool on;
    } switches[] = {{GL_FRAMEBUFFER_SRGB, features->has[FEATURE_SRGB_WRITES]},
                    {GL_RASTERIZER_DISCARD, features->has[FEATURE_FEEDBACK]}};
    ARRAY_EACH(each, switches) {
        each->on = each->on && driver.glIsEnabled(each->name);
        if (each->on)
            driver.glDisable(each->name);
    }
    indexed ? driver.glDisablei(GL_SCISSOR_TEST, 0) : driver.glDisable(GL_SCISSOR_TEST);
    gl_clear_errors();
    driver.glBlitFramebuffer(0, 0, shape->width, shape->height, 0, 0, shape->width, shape->height,
                             format_buffer_bits(shape->format), GL_NEAREST);
    bool worked = !gl_clear_errors();
    if (scissor)
        indexed ? driver.glEnablei(GL_SCISSOR_TEST, 0) : driver.glEnable(GL_SCISSOR_TEST);
    ARRAY_EACH(each, switches)
        if (each->on)
            driver.glEnable(each->name);
    return worked;
}

bool picture_copy_attached(const struct features *features, GLenum point,
                           const struct picture *shape, struct picture *copy)
{
    const struct texture_target *target =
        texture_target_find(shape->samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D);
    GLuint texture = (GLuint)gl_integer(target->binding), framebuffer;
    gl_clear_errors();
    *copy = picture_make_like(features, shape, shape->samples, NULL);
    driver.glBindTexture(target->target, texture);
    driver.glGenFramebuffers(1, &framebuffer);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    picture_attach(copy, 0, GL_DRAW_FRAMEBUFFER);

    GLenum read_buffer = (GLenum)gl_integer(GL_READ_BUFFER);
    if (point < GL_DEPTH_ATTACHMENT)
        driver.glReadBuffer(point);
    bool worked = !gl_clear_errors() && picture_blit(features, copy);
    driver.glReadBuffer(read_buffer);
    driver.glDeleteFramebuffers(1, &framebuffer);
    if (!gl_clear_errors() && worked)
        return true;
    driver.glDeleteTextures(1, &copy->name);
    copy->name = 0;
    return false;
}
