// Textures and images, as a shader sees them.
#include <stdlib.h>
#include <string.h>

#include "gl/block.h"
#include "gl/packing.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/units.h"
#include "replay/gl/shading/parts.h"
#include "replay/texels.h"

static bool is_signed_fraction(const struct format *format)
{
    return format->type == GL_BYTE || format->type == GL_SHORT;
}

static struct shading_format describe_format(const struct format *format)
{
    static const struct {
        GLenum type;
        uint8_t bits[4];
    } packed[] = {
        {GL_UNSIGNED_INT_2_10_10_10_REV, {10, 10, 10, 2}},
        {GL_UNSIGNED_INT_10F_11F_11F_REV, {11, 11, 10}},
        {GL_UNSIGNED_INT_5_9_9_9_REV, {14, 14, 14}},
        {GL_UNSIGNED_SHORT_5_6_5, {5, 6, 5}},
        {GL_UNSIGNED_SHORT_4_4_4_4, {4, 4, 4, 4}},
        {GL_UNSIGNED_SHORT_5_5_5_1, {5, 5, 5, 1}},
    };
    struct shading_format described = {.encoding = format->class == CLASS_FLOAT    ? SAMPLING_FLOAT
                                                   : format->class == CLASS_SIGNED ? SAMPLING_SIGNED
                                                   : format->class == CLASS_UNSIGNED
                                                       ? SAMPLING_UNSIGNED
                                                   : is_signed_fraction(format) ? SAMPLING_SNORM
                                                                                : SAMPLING_UNORM};
    bool has_two =
        format->format == GL_LUMINANCE_ALPHA || format->format == GL_LUMINANCE_ALPHA_INTEGER_EXT;
    for (unsigned i = 0; i < MINIMUM(packing_components(format->format), 4); i++)
        described.bits[has_two && i ? 3 : i] = (uint8_t)(8 * packing_type_size(format->type));
    ARRAY_EACH(each, packed)
        if (each->type == format->type)
            memcpy(described.bits, each->bits, sizeof(each->bits));
    return described;
}

static void describe_depth(GLenum target, const struct format *format, struct shading_view *view)
{
    GLenum internal = format->internal;
    bool is_stencil = format->class == CLASS_STENCIL ||
                      (format->class == CLASS_DEPTH_STENCIL &&
                       gl_of_texture(target, GL_DEPTH_STENCIL_TEXTURE_MODE) == GL_STENCIL_INDEX);
    view->is_depth = !is_stencil;
    view->aspect = is_stencil ? ASPECT_STENCIL : ASPECT_DEPTH;
    view->format =
        is_stencil ? (struct shading_format){SAMPLING_UNSIGNED, {8}}
        : internal == GL_DEPTH_COMPONENT32F || internal == GL_DEPTH32F_STENCIL8
            ? (struct shading_format){SAMPLING_FLOAT, {32}}
            : (struct shading_format){SAMPLING_UNORM, {internal == GL_DEPTH_COMPONENT16 ? 16 : 24}};
}

// Where each of a shader's four channels lies in a picture, as the letters of a swizzle.
static const char *channels_of(const struct features *features, const struct picture *base,
                               const struct shading_view *view)
{
    if (view->is_depth) {
        GLint mode =
            features->es ? (features->version < 30 ? GL_LUMINANCE : GL_RED)
            : features->has[FEATURE_LEGACY]
                ? gl_of_texture(texture_target_find(base->target)->target, GL_DEPTH_TEXTURE_MODE)
                : GL_RED;
        return mode == GL_LUMINANCE   ? "rrr1"
               : mode == GL_INTENSITY ? "rrrr"
               : mode == GL_ALPHA     ? "000r"
                                      : "r001";
    }
    GLenum format = base->format ? base->format->format : 0;
    bool asks = features->has[FEATURE_LEGACY] && !features->es;
    if (asks && picture_of_level(base, GL_TEXTURE_INTENSITY_SIZE))
        return "rrrr";
    if (format == GL_ALPHA || format == GL_ALPHA_INTEGER)
        return "000r";
    if (format == GL_LUMINANCE || format == GL_LUMINANCE_INTEGER_EXT)
        return "rrr1";
    bool is_grey =
        format == GL_LUMINANCE_ALPHA || (asks && picture_of_level(base, GL_TEXTURE_LUMINANCE_SIZE));
    return is_grey ? "rrra" : "rgba";
}

static void read_swizzle(const struct features *features, GLenum target, const char *channels,
                         struct shading_view *view)
{
    static const char letters[] = " rgba01"; // in the order of `enum sampling_swizzle`
    bool is_set = features->has[FEATURE_SWIZZLE] && target != GL_TEXTURE_BUFFER;
    for (GLenum i = 0; i < 4; i++) {
        GLenum source =
            is_set ? (GLenum)gl_of_texture(target, GL_TEXTURE_SWIZZLE_R + i) : GL_RED + i;
        const char *letter = source - GL_RED < 4 ? &channels[source - GL_RED] : source ? "1" : "0";
        view->swizzle[i] = (uint32_t)(strchr(letters, *letter) - letters);
    }
}

static void describe_shape(GLenum target, const struct picture *base, struct shading_view *view)
{
    bool is_row = target == GL_TEXTURE_1D || target == GL_TEXTURE_1D_ARRAY;
    bool is_cube = target == GL_TEXTURE_CUBE_MAP || target == GL_TEXTURE_CUBE_MAP_ARRAY;
    view->shape = is_row                           ? SAMPLING_1D
                  : is_cube                        ? SAMPLING_CUBE
                  : target == GL_TEXTURE_3D        ? SAMPLING_3D
                  : target == GL_TEXTURE_RECTANGLE ? SAMPLING_RECTANGLE
                  : target == GL_TEXTURE_BUFFER    ? SAMPLING_BUFFER
                                                   : SAMPLING_2D;
    view->is_arrayed = target == GL_TEXTURE_1D_ARRAY || target == GL_TEXTURE_2D_ARRAY ||
                       target == GL_TEXTURE_CUBE_MAP_ARRAY ||
                       target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    view->width = (uint32_t)MAXIMUM(base->width, 1);
    view->height = is_row ? 1 : (uint32_t)MAXIMUM(base->height, 1);
    view->depth = target == GL_TEXTURE_3D ? (uint32_t)MAXIMUM(base->depth, 1) : 1;
    GLint layers = !view->is_arrayed ? 1 : is_row ? base->height : base->depth;
    view->layers = (uint32_t)MAXIMUM(layers, is_cube ? 6 : 1);
    view->levels = 1;
    view->samples = (uint32_t)MAXIMUM(base->samples, 1);
    view->first.level = (uint32_t)base->level;
}

static void describe_texels(GLenum target, const struct picture *base, struct shading_view *view)
{
    const struct format *format =
        base->format ?: format_of(block_of(base->internal).decoded ?: GL_RGBA8);
    view->aspect = ASPECT_COLOR;
    view->is_srgb = format->class == CLASS_SRGB;
    if (format->class >= CLASS_DEPTH)
        describe_depth(target, format, view);
    else
        view->format = describe_format(format);
    // A driver may keep a narrow format with more bits than were asked for.
    for (GLenum i = 0; base->format && !view->is_depth && view->format.encoding == SAMPLING_UNORM &&
                       target != GL_TEXTURE_BUFFER && i < 4;
         i++)
        view->format.bits[i] =
            (uint8_t)picture_of_level(base, GL_TEXTURE_RED_SIZE + i) ?: view->format.bits[i];
    view->stored = view->format;
}

// Of the texture that is bound. False if it has no image there.
static bool find_level(const struct features *features, GLenum target, GLuint texture, GLint level,
                       struct picture *picture)
{
    if (target != GL_TEXTURE_BUFFER)
        return picture_of_texture(features, target_face(target, 0), texture, level, picture);
    *picture = (struct picture){target, texture, .height = 1, .depth = 1};
    picture->width = picture_of_level(picture, GL_TEXTURE_WIDTH);
    picture->format = format_of((GLenum)picture_of_level(picture, GL_TEXTURE_INTERNAL_FORMAT));
    return picture->format && picture->width > 0 &&
           picture_of_level(picture, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
}

static uint32_t count_levels(const struct features *features, const struct sampling *read,
                             const struct shading_view *view)
{
    GLint last = features->has[FEATURE_DESKTOP_OR_ES3]
                     ? gl_of_texture(read->target, GL_TEXTURE_MAX_LEVEL)
                     : INT32_MAX;
    uint32_t count = 1, size = MAXIMUM(MAXIMUM(view->width, view->height), view->depth);
    for (struct picture next; size >> count && (GLint)(view->first.level + count) <= last; count++)
        if (!find_level(features, read->target, read->texture, (GLint)(view->first.level + count),
                        &next) ||
            (uint32_t)next.width != MAXIMUM(view->width >> count, 1))
            break;
    return count;
}

static float parameter(const struct features *features, GLenum target, GLenum name, float usual)
{
    float values[4] = {usual};
    units_parameter(features, target, name, values);
    return values[0];
}

static enum sampling_wrap wrap_of(GLenum mode)
{
    static const GLenum modes[] = {
        [SAMPLING_REPEAT] = GL_REPEAT,
        [SAMPLING_MIRRORED_REPEAT] = GL_MIRRORED_REPEAT,
        [SAMPLING_CLAMP_TO_EDGE] = GL_CLAMP_TO_EDGE,
        [SAMPLING_CLAMP_TO_BORDER] = GL_CLAMP_TO_BORDER,
        [SAMPLING_MIRROR_CLAMP_TO_EDGE] = GL_MIRROR_CLAMP_TO_EDGE,
        [SAMPLING_CLAMP] = GL_CLAMP,
        [SAMPLING_MIRROR_CLAMP] = GL_MIRROR_CLAMP_EXT,
        [SAMPLING_MIRROR_CLAMP_TO_BORDER] = GL_MIRROR_CLAMP_TO_BORDER_EXT,
    };
    ARRAY_EACH(each, modes)
        if (*each == mode)
            return (enum sampling_wrap)(each - modes);
    return SAMPLING_REPEAT;
}

static void read_border(const struct features *features, GLenum target,
                        const struct shading_view *view, union sampling_texel *border)
{
    GLuint sampler = features->has[FEATURE_SAMPLERS] ? (GLuint)gl_integer(GL_SAMPLER_BINDING) : 0;
    if (view->format.encoding < SAMPLING_SIGNED)
        units_parameter(features, target, GL_TEXTURE_BORDER_COLOR, border->floats);
    else if (sampler)
        driver.glGetSamplerParameterIiv(sampler, GL_TEXTURE_BORDER_COLOR, border->integers);
    else
        driver.glGetTexParameterIiv(target, GL_TEXTURE_BORDER_COLOR, border->integers);
}

// Zink's renderer names the device beneath it.
static enum sampling_style style_of_driver(void)
{
    const char *mesa = strstr((const char *)driver.glGetString(GL_VERSION), "Mesa ");
    return mesa && strtol(mesa + strlen("Mesa "), NULL, 10) < 25 &&
                   strstr((const char *)driver.glGetString(GL_RENDERER), "llvmpipe")
               ? SAMPLING_LIKE_LLVMPIPE
               : SAMPLING_BY_SPECIFICATION;
}

// A parameter that the context lacks raises an error, and keeps its usual value.
static void read_sampler(const struct features *features, GLenum target, struct shading_view *view,
                         struct sampling_sampler *sampler)
{
#define NUMBER(name, usual) parameter(features, target, GL_TEXTURE_##name, usual)
#define WORD(name, usual) ((GLenum)NUMBER(name, usual))
    GLenum minify = WORD(MIN_FILTER, GL_NEAREST);
    sampler->magnify = WORD(MAG_FILTER, GL_NEAREST) == GL_LINEAR;
    sampler->minify = minify == GL_LINEAR || minify == GL_LINEAR_MIPMAP_NEAREST ||
                      minify == GL_LINEAR_MIPMAP_LINEAR;
    sampler->between_levels =
        minify == GL_NEAREST_MIPMAP_LINEAR || minify == GL_LINEAR_MIPMAP_LINEAR;
    sampler->has_levels = minify != GL_NEAREST && minify != GL_LINEAR;
    sampler->wrap[0] = wrap_of(WORD(WRAP_S, GL_REPEAT));
    sampler->wrap[1] = wrap_of(WORD(WRAP_T, GL_REPEAT));
    sampler->wrap[2] = wrap_of(WORD(WRAP_R, GL_REPEAT));
    sampler->bias = NUMBER(LOD_BIAS, 0);
    sampler->min_lod = NUMBER(MIN_LOD, -1000);
    sampler->max_lod = NUMBER(MAX_LOD, 1000);
    sampler->anisotropy = NUMBER(MAX_ANISOTROPY, 1);
    sampler->compares = view->is_depth && WORD(COMPARE_MODE, GL_NONE) != GL_NONE;
    sampler->comparison = (WORD(COMPARE_FUNC, GL_LEQUAL) - GL_NEVER) & 7;
    sampler->is_seamless = features->es ? features->version >= 30
                                        : driver.glIsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS) ||
                                              WORD(CUBE_MAP_SEAMLESS, 0);
    GLenum reduction = WORD(REDUCTION_MODE_ARB, GL_WEIGHTED_AVERAGE_ARB);
    sampler->reduction = reduction == GL_MIN   ? SAMPLING_MINIMUM
                         : reduction == GL_MAX ? SAMPLING_MAXIMUM
                                               : SAMPLING_AVERAGE;
    sampler->style = style_of_driver();
    view->is_srgb &= WORD(SRGB_DECODE_EXT, GL_DECODE_EXT) == GL_DECODE_EXT;
#undef NUMBER
#undef WORD
    if (features->has[FEATURE_BORDER_COLOR])
        read_border(features, target, view, &sampler->border);
    float unit_bias = 0;
    if (features->has[FEATURE_LEGACY] && !features->es)
        driver.glGetTexEnvfv(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &unit_bias);
    sampler->bias += unit_bias;
}

// Returns why it cannot be described, or NULL. The unit is the active one.
static const char *describe_texture(struct context *context, const struct sampling *read,
                                    struct shading_view *view, struct sampling_sampler *sampler)
{
    const struct features *features = &context->features;
    const struct object *object = names_find_real(context, OBJECT_TEXTURE, read->texture);
    GLenum target = read->target;
    struct picture base;
    char fault[256];
    if (!features->has[FEATURE_LEVEL_QUERIES])
        return "this version of OpenGL ES cannot say how large its levels are";
    if (units_fault(context, read, fault, sizeof(fault)) ||
        !(target == GL_TEXTURE_BUFFER ? find_level(features, target, read->texture, 0, &base)
                                      : units_base(features, read, &base))) {
        describe_shape(target, &(struct picture){0}, view);
        return NULL;
    }
    if (!object)
        return read->texture ? "it was deleted while it was bound" : "it is the default texture";
    if (base.border)
        return "it has a border";
    describe_shape(target, &base, view);
    describe_texels(target, &base, view);
    view->first.resource = object->id;
    const char *channels = channels_of(features, &base, view);
    read_swizzle(features, target, channels, view);
    if (target == GL_TEXTURE_BUFFER || target_is_multisample(target))
        return NULL;
    view->levels = count_levels(features, read, view);
    read_sampler(features, target, view, sampler);
    // A picture of alpha alone has it in the first channel.
    if (*channels == '0' && !view->is_depth)
        sampler->border.words[0] = sampler->border.words[3];
    return NULL;
}

static void add(struct answer *answer, enum shading_kind kind, struct shading_binding binding,
                const char *name, const void *data, size_t size)
{
    binding.kind = kind;
    shading_add(answer, binding, name, data, size);
}

void views_add_texture(struct context *context, GLuint unit, GLenum target,
                       struct shading_binding binding, const char *name, struct answer *answer)
{
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    driver.glActiveTexture(GL_TEXTURE0 + unit);
    struct sampling read = {unit, target,
                            .texture = (GLuint)gl_integer(texture_target_find(target)->binding)};
    struct shading_view view = {0};
    struct sampling_sampler sampler = {0};
    const char *refusal = describe_texture(context, &read, &view, &sampler);
    driver.glActiveTexture(active);
    if (refusal) {
        add(answer, SHADING_REFUSAL, binding, name, refusal, strlen(refusal));
        return;
    }
    add(answer, SHADING_VIEW, binding, name, &view, sizeof(view));
    add(answer, SHADING_SAMPLER, binding, name, &sampler, sizeof(sampler));
}

void views_add_image(struct context *context, GLuint unit, struct shading_binding binding,
                     const char *name, struct answer *answer)
{
    const struct object *texture =
        names_find_real(context, OBJECT_TEXTURE, (GLuint)gl_indexed(GL_IMAGE_BINDING_NAME, unit));
    const struct texture_target *target = texture ? texture_target_find(texture->target) : NULL;
    const struct format *seen = format_of((GLenum)gl_indexed(GL_IMAGE_BINDING_FORMAT, unit));
    if (!target || !seen)
        return;
    struct picture level;
    GLuint before = (GLuint)gl_integer(target->binding);
    driver.glBindTexture(target->target, texture->real);
    bool exists = find_level(&context->features, target->target, texture->real,
                             gl_indexed(GL_IMAGE_BINDING_LEVEL, unit), &level);
    driver.glBindTexture(target->target, before);
    if (!exists || !level.format || level.format->class >= CLASS_DEPTH)
        return;
    struct shading_view view = {.first.resource = texture->id,
                                .aspect = ASPECT_COLOR,
                                .format = describe_format(seen),
                                .stored = describe_format(level.format)};
    describe_shape(target->target, &level, &view);
    uint32_t layers = MAXIMUM(view.layers, view.depth);
    bool has_layers = view.is_arrayed || view.shape == SAMPLING_3D || view.shape == SAMPLING_CUBE;
    if (has_layers && !gl_indexed(GL_IMAGE_BINDING_LAYERED, unit)) {
        view.first.layer = (uint32_t)gl_indexed(GL_IMAGE_BINDING_LAYER, unit);
        view.shape = view.shape == SAMPLING_1D ? SAMPLING_1D : SAMPLING_2D;
        view.is_arrayed = false;
        view.layers = view.depth = 1;
    }
    if (view.first.layer < layers)
        add(answer, SHADING_VIEW, binding, name, &view, sizeof(view));
}
