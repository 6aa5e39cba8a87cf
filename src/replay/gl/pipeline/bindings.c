// The buffers, textures and images that are bound.
#include <math.h>

#include "gl/buffer.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/units.h"
#include "replay/gl/pipeline/values.h"

static const struct value_row sampler_rows[] = {
    {"min_filter", GL_TEXTURE_MIN_FILTER, AS_ENUMERANT, FEATURE_ALWAYS, {NAN}},
    {"mag_filter", GL_TEXTURE_MAG_FILTER, AS_ENUMERANT, FEATURE_ALWAYS, {NAN}},
    {"wrap_s", GL_TEXTURE_WRAP_S, AS_ENUMERANT, FEATURE_ALWAYS, {GL_REPEAT}},
    {"wrap_t", GL_TEXTURE_WRAP_T, AS_ENUMERANT, FEATURE_ALWAYS, {GL_REPEAT}},
    {"wrap_r", GL_TEXTURE_WRAP_R, AS_ENUMERANT, FEATURE_TEXTURE_3D, {GL_REPEAT}},
    {"min_lod", GL_TEXTURE_MIN_LOD, AS_FLOAT, FEATURE_DESKTOP_OR_ES3, {-1000}},
    {"max_lod", GL_TEXTURE_MAX_LOD, AS_FLOAT, FEATURE_DESKTOP_OR_ES3, {1000}},
    {"lod_bias", GL_TEXTURE_LOD_BIAS, AS_FLOAT, FEATURE_DESKTOP, {0}},
    {"max_anisotropy", GL_TEXTURE_MAX_ANISOTROPY, AS_FLOAT, FEATURE_ANISOTROPY, {1}},
    {"border_color", GL_TEXTURE_BORDER_COLOR, AS_VECTOR, FEATURE_BORDER_COLOR, {0}},
    {"compare_mode", GL_TEXTURE_COMPARE_MODE, AS_ENUMERANT, FEATURE_DESKTOP_OR_ES3, {GL_NONE}},
    {"compare", GL_TEXTURE_COMPARE_FUNC, AS_ENUMERANT, FEATURE_DESKTOP_OR_ES3, {GL_LEQUAL}},
    {"srgb_decode", GL_TEXTURE_SRGB_DECODE_EXT, AS_ENUMERANT, FEATURE_SRGB_DECODE, {GL_DECODE_EXT}},
    {0},
};

static const struct value_row texture_rows[] = {
    {"base_level", GL_TEXTURE_BASE_LEVEL, AS_INTEGER, FEATURE_DESKTOP_OR_ES3, {0}},
    {"max_level", GL_TEXTURE_MAX_LEVEL, AS_INTEGER, FEATURE_DESKTOP_OR_ES3, {1000}},
    {"swizzle_r", GL_TEXTURE_SWIZZLE_R, AS_ENUMERANT, FEATURE_SWIZZLE, {GL_RED}},
    {"swizzle_g", GL_TEXTURE_SWIZZLE_G, AS_ENUMERANT, FEATURE_SWIZZLE, {GL_GREEN}},
    {"swizzle_b", GL_TEXTURE_SWIZZLE_B, AS_ENUMERANT, FEATURE_SWIZZLE, {GL_BLUE}},
    {"swizzle_a", GL_TEXTURE_SWIZZLE_A, AS_ENUMERANT, FEATURE_SWIZZLE, {GL_ALPHA}},
    {"depth_stencil_mode",
     GL_DEPTH_STENCIL_TEXTURE_MODE,
     AS_ENUMERANT,
     FEATURE_STENCIL_TEXTURING,
     {GL_DEPTH_COMPONENT}},
    {0},
};

static void write_object(const struct sections *sections, const char *name, unsigned flags,
                         const struct object *object, struct tree_resource part)
{
    part.place.resource = object ? object->id : 0;
    tree_resource(sections->tree, name, object ? flags : TREE_USUAL, part,
                  object ? object_kinds[object->kind].name : "", object ? object->label : NULL);
}

void sections_object(const struct sections *sections, const char *name, unsigned flags,
                     enum object_kind kind, GLuint real)
{
    write_object(sections, name, flags, names_find_real(sections->context, kind, real),
                 (struct tree_resource){0});
}

uint64_t sections_read(const struct sections *sections, GLuint real, int64_t start, int64_t size,
                       uint64_t limit, struct bytes *out)
{
    // Binding a name that has been deleted would make a buffer.
    if (!names_find_real(sections->context, OBJECT_BUFFER, real) || start < 0)
        return 0;
    GLuint before = buffer_bound_to(GL_ARRAY_BUFFER);
    driver.glBindBuffer(GL_ARRAY_BUFFER, real);
    int64_t rest = buffer_parameter(sections->features, GL_ARRAY_BUFFER, GL_BUFFER_SIZE) - start;
    uint64_t bound = rest < 0 ? 0 : (uint64_t)(size > 0 ? MINIMUM(size, rest) : rest);
    size_t had = out->size;
    if (bound && !buffer_append(sections->features, GL_ARRAY_BUFFER, (uint64_t)start,
                                MINIMUM(bound, limit), out))
        out->size = had;
    driver.glBindBuffer(GL_ARRAY_BUFFER, before);
    return bound;
}

void sections_buffer(const struct sections *sections, GLuint real, int64_t start, int64_t size,
                     unsigned flags)
{
    struct tree *tree = sections->tree;
    write_object(sections, "buffer", flags, names_find_real(sections->context, OBJECT_BUFFER, real),
                 (struct tree_resource){0});
    tree_integer(tree, "offset", TREE_INCIDENTAL | tree_usual(!start), start);
    if (size)
        tree_integer(tree, "size", 0, size);
    if (!real || !pipeline_has_contents(tree->detail))
        return;
    struct bytes contents = {0};
    sections_read(sections, real, start, size, UINT64_MAX, &contents);
    tree_digest(tree, "contents", flags, contents.data, contents.size);
    bytes_release(&contents);
}

void sections_shape(const struct sections *sections, const struct picture *picture)
{
    struct tree *tree = sections->tree;
    tree_numbers(tree, "size", 0,
                 (struct tree_numbers){VALUE_I32, picture->depth > 1 ? 3 : 2, .columns = 1},
                 (GLint[]){picture->width, picture->height, picture->depth});
    if (picture->width && picture->internal)
        tree_enumerant(tree, "format", 0, "InternalFormat",
                       picture->format ? picture->format->internal : picture->internal);
    if (picture->samples > 1)
        tree_integer(tree, "samples", 0, picture->samples);
}

static void read_texture(const struct features *features, GLenum target, GLenum parameter,
                         float *values)
{
    (void)features;
    driver.glGetTexParameterfv(target, parameter, values);
}

// Of the buffer texture that is bound.
static void write_store(const struct sections *sections, unsigned flags)
{
    tree_enumerant(sections->tree, "format", 0, "InternalFormat",
                   (GLenum)picture_of_store(GL_TEXTURE_INTERNAL_FORMAT));
    sections_buffer(sections, (GLuint)picture_of_store(GL_TEXTURE_BUFFER_DATA_STORE_BINDING),
                    picture_of_store(GL_TEXTURE_BUFFER_OFFSET),
                    picture_of_store(GL_TEXTURE_BUFFER_SIZE), flags);
}

void sections_texture(const struct sections *sections, GLuint unit, GLenum target)
{
    struct tree *tree = sections->tree;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    driver.glActiveTexture(GL_TEXTURE0 + unit);
    struct sampling read = {unit, target,
                            .texture = (GLuint)gl_integer(texture_target_find(target)->binding)};
    struct picture base = {0};
    bool has_image = target != GL_TEXTURE_BUFFER && units_base(sections->features, &read, &base);
    write_object(sections, "texture", has_image ? TREE_READ : 0,
                 names_find_real(sections->context, OBJECT_TEXTURE, read.texture),
                 (struct tree_resource){.place.level = (uint32_t)base.level});
    tree_integer(tree, "unit", TREE_INCIDENTAL, unit);
    tree_enumerant(tree, "target", tree_usual(target == GL_TEXTURE_2D), "TextureTarget", target);
    char fault[256];
    if (!pipeline_is_brief(tree->detail)) {
        bool is_faulty = units_fault(sections->context, &read, fault, sizeof(fault));
        tree_boolean(tree, "complete", tree_usual(!is_faulty), !is_faulty);
        if (is_faulty)
            tree_words(tree, "fault", TREE_INCIDENTAL, "%s", fault);
    }
    if (target == GL_TEXTURE_BUFFER) {
        write_store(sections, 0);
    } else {
        sections_shape(sections, &base);
        values_write(sections, texture_rows, read_texture, target);
        if (sections->features->has[FEATURE_SAMPLERS])
            sections_object(sections, "sampler", TREE_INCIDENTAL, OBJECT_SAMPLER,
                            (GLuint)gl_integer(GL_SAMPLER_BINDING));
        if (!target_is_multisample(target))
            values_write(sections, sampler_rows, units_parameter, target);
    }
    driver.glActiveTexture(active);
}

void sections_image(const struct sections *sections, GLuint unit)
{
    struct tree *tree = sections->tree;
    const struct object *texture = names_find_real(sections->context, OBJECT_TEXTURE,
                                                   (GLuint)gl_indexed(GL_IMAGE_BINDING_NAME, unit));
    GLenum access = (GLenum)gl_indexed(GL_IMAGE_BINDING_ACCESS, unit);
    bool is_layered = gl_indexed(GL_IMAGE_BINDING_LAYERED, unit);
    struct picture_place place = {
        .level = (uint32_t)gl_indexed(GL_IMAGE_BINDING_LEVEL, unit),
        .layer = is_layered ? 0 : (uint32_t)gl_indexed(GL_IMAGE_BINDING_LAYER, unit)};
    unsigned flags =
        (access == GL_WRITE_ONLY ? 0 : TREE_READ) | (access == GL_READ_ONLY ? 0 : TREE_WRITTEN);
    bool is_buffer = texture && texture->target == GL_TEXTURE_BUFFER;
    write_object(sections, "texture", is_buffer ? 0 : flags, texture,
                 (struct tree_resource){place, .levels = 1, .layers = !is_layered});
    tree_integer(tree, "unit", TREE_INCIDENTAL, unit);
    tree_enumerant(tree, "access", 0, "BufferAccessARB", access);
    tree_integer(tree, "level", tree_usual(!place.level), place.level);
    tree_integer(tree, "layer", tree_usual(!place.layer), place.layer);
    tree_boolean(tree, "layered", tree_usual(!is_layered), is_layered);
    tree_enumerant(tree, "seen_as", 0, "InternalFormat",
                   (GLenum)gl_indexed(GL_IMAGE_BINDING_FORMAT, unit));
    if (!is_buffer)
        return;
    GLuint before = (GLuint)gl_integer(GL_TEXTURE_BINDING_BUFFER);
    driver.glBindTexture(GL_TEXTURE_BUFFER, texture->real);
    write_store(sections, flags & TREE_WRITTEN);
    driver.glBindTexture(GL_TEXTURE_BUFFER, before);
}

static void write_varyings(struct tree *tree, GLuint program)
{
    tree_open_list(tree, "varyings");
    for (GLint i = 0, count = gl_of_program(program, GL_TRANSFORM_FEEDBACK_VARYINGS); i < count;
         i++) {
        char name[256] = "";
        GLsizei size = 0;
        GLenum type = 0;
        driver.glGetTransformFeedbackVarying(program, (GLuint)i, sizeof(name), NULL, &size, &type,
                                             name);
        tree_words(tree, name, 0, "%s", name);
    }
    tree_close(tree);
}

void sections_feedback(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    if (!sections->features->has[FEATURE_FEEDBACK_OBJECTS])
        return;
    bool is_active = gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE);
    bool is_paused = gl_integer(GL_TRANSFORM_FEEDBACK_PAUSED);
    tree_open(tree, "feedback");
    tree_boolean(tree, "active", tree_usual(!is_active), is_active);
    tree_boolean(tree, "paused", tree_usual(!is_paused), is_paused);
    const struct buffer_target *target = buffer_target_find(GL_TRANSFORM_FEEDBACK_BUFFER);
    for (GLuint i = 0; is_active && i < (GLuint)gl_integer(target->limit); i++) {
        struct buffer_range range = buffer_bound_at(target, i);
        if (!range.name)
            continue;
        tree_open(tree, "buffer%u", i);
        sections_buffer(sections, range.name, range.start, range.size,
                        is_paused ? 0 : TREE_WRITTEN);
        tree_close(tree);
    }
    GLuint program = is_active ? sampling_program(sections->context, GL_GEOMETRY_SHADER)
                                     ?: sampling_program(sections->context, GL_TESS_EVALUATION_SHADER)
                                     ?: sampling_program(sections->context, GL_VERTEX_SHADER)
                               : 0;
    if (program)
        write_varyings(tree, program);
    tree_close(tree);
}
