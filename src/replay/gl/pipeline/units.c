#include "replay/gl/pipeline/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "replay/gl/names.h"
#include "replay/gl/pipeline/words.h"

char *units_assembly(const struct context *context, GLenum target)
{
    if (!context->features.has[FEATURE_ASSEMBLY] || !context->features.has[FEATURE_LEGACY] ||
        !driver.glIsEnabled(target))
        return NULL;
    GLint length = 0;
    driver.glGetProgramivARB(target, GL_PROGRAM_LENGTH_ARB, &length);
    char *text = memory_allocate((size_t)MAXIMUM(length, 0) + 1);
    if (length > 0)
        driver.glGetProgramStringARB(target, GL_PROGRAM_STRING_ARB, text);
    return text;
}

// An instruction that samples ends as in "texture[1], 2D;".
static void add_assembly(const char *text, sampling_list *found)
{
    static const struct {
        const char *word;
        GLenum target;
    } targets[] = {{"1D", GL_TEXTURE_1D},
                   {"2D", GL_TEXTURE_2D},
                   {"3D", GL_TEXTURE_3D},
                   {"CUBE", GL_TEXTURE_CUBE_MAP},
                   {"RECT", GL_TEXTURE_RECTANGLE}};
    GLuint limit = (GLuint)gl_integer(GL_MAX_TEXTURE_IMAGE_UNITS);
    for (const char *at = text; *at; at += *at == '#' ? strcspn(at, "\n") : 1) {
        if (strncmp(at, "texture", 7))
            continue;
        const char *rest = at + 7 + strspn(at + 7, " \t[");
        GLuint unit = (GLuint)strtoul(rest, NULL, 10);
        rest += strspn(rest, "0123456789] \t\r\n,");
        rest += strncmp(rest, "SHADOW", 6) ? 0 : 6;
        ARRAY_EACH(each, targets) {
            if (unit >= limit || strncmp(rest, each->word, strlen(each->word)))
                continue;
            driver.glActiveTexture(GL_TEXTURE0 + unit);
            GLuint texture = (GLuint)gl_integer(texture_target_find(each->target)->binding);
            VECTOR_PUSH(found, (struct sampling){unit, each->target, texture, .is_filtered = true,
                                                 .only_by_fragments = true});
        }
    }
}

void units_find(struct context *context, bool computes, sampling_list *found)
{
    char *assembly = computes || sampling_program(context, GL_FRAGMENT_SHADER)
                         ? NULL
                         : units_assembly(context, GL_FRAGMENT_PROGRAM_ARB);
    if (!assembly) {
        sampling_find(context, computes, found);
        return;
    }
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    found->count = 0;
    add_assembly(assembly, found);
    driver.glActiveTexture(active);
    free(assembly);
}

void units_parameter(const struct features *features, GLenum target, GLenum name, float *values)
{
    GLuint sampler = features->has[FEATURE_SAMPLERS] ? (GLuint)gl_integer(GL_SAMPLER_BINDING) : 0;
    if (sampler)
        driver.glGetSamplerParameterfv(sampler, name, values);
    else
        driver.glGetTexParameterfv(target, name, values);
}

static GLenum filter_of(const struct features *features, GLenum target, GLenum name)
{
    float value = GL_NEAREST;
    units_parameter(features, target, name, &value);
    return (GLenum)value;
}

static GLint immutable_levels(GLenum target)
{
    return gl_of_texture(target, GL_TEXTURE_IMMUTABLE_FORMAT)
               ? gl_of_texture(target, GL_TEXTURE_IMMUTABLE_LEVELS) ?: 1
               : 0;
}

bool units_base(const struct features *features, const struct sampling *read, struct picture *base)
{
    GLint level = gl_of_texture(read->target, GL_TEXTURE_BASE_LEVEL);
    GLint fixed = immutable_levels(read->target);
    *base = (struct picture){0};
    return features->has[FEATURE_LEVEL_QUERIES] &&
           picture_of_texture(features, target_face(read->target, 0), read->texture,
                              fixed ? MINIMUM(level, fixed - 1) : level, base);
}

static GLint halve(GLint size, GLint border)
{
    return MAXIMUM((size - 2 * border) / 2, 1) + 2 * border;
}

// False if it is the last level already.
static bool step_down(GLenum target, struct picture *picture)
{
    struct picture was = *picture;
    picture->level++;
    picture->width = halve(was.width, was.border);
    if (target != GL_TEXTURE_1D && target != GL_TEXTURE_1D_ARRAY)
        picture->height = halve(was.height, was.border);
    if (target == GL_TEXTURE_3D)
        picture->depth = halve(was.depth, was.border);
    return picture->width != was.width || picture->height != was.height ||
           picture->depth != was.depth;
}

// Says how a level differs from what it should be, and returns whether it does.
static bool level_flaw(const struct features *features, const struct sampling *read,
                       const struct picture *wanted, char *out, size_t size)
{
    for (GLenum i = 0; i < target_face_count(read->target); i++) {
        struct picture found;
        GLenum face = target_face(read->target, i);
        char part[64];
        (void)snprintf(part, sizeof(part), "level %d%s%s", wanted->level,
                       target_is_face(face) ? " of " : "",
                       target_is_face(face) ? words_of("TextureTarget", face) : "");
        if (!picture_of_texture(features, face, read->texture, wanted->level, &found))
            (void)snprintf(out, size, "%s has no image", part);
        else if (found.width != wanted->width || found.height != wanted->height ||
                 found.depth != wanted->depth)
            (void)snprintf(out, size, "%s is %dx%dx%d, not %dx%dx%d", part, found.width,
                           found.height, found.depth, wanted->width, wanted->height, wanted->depth);
        else if (found.internal != wanted->internal &&
                 (!found.format || found.format != wanted->format))
            (void)snprintf(out, size, "%s has another format", part);
        else
            continue;
        return true;
    }
    return false;
}

static bool holds_integers(GLenum target, const struct picture *base)
{
    enum format_class class = base->format ? base->format->class : CLASS_NORMALIZED;
    return class == CLASS_SIGNED || class == CLASS_UNSIGNED || class == CLASS_STENCIL ||
           (class == CLASS_DEPTH_STENCIL &&
            gl_of_texture(target, GL_DEPTH_STENCIL_TEXTURE_MODE) == GL_STENCIL_INDEX);
}

// OpenGL 4.6, section 8.17.
static void find_flaw(const struct features *features, const struct sampling *read, char *out,
                      size_t size)
{
    GLenum target = read->target;
    struct picture picture;
    char flaw[112];
    if (!units_base(features, read, &picture)) {
        (void)snprintf(out, size, "its base level, %d, has no image", picture.level);
        return;
    }
    if (target_is_multisample(target))
        return;
    GLenum minify = filter_of(features, target, GL_TEXTURE_MIN_FILTER);
    GLenum magnify = filter_of(features, target, GL_TEXTURE_MAG_FILTER);
    if (holds_integers(target, &picture) &&
        (magnify != GL_NEAREST || (minify != GL_NEAREST && minify != GL_NEAREST_MIPMAP_NEAREST))) {
        (void)snprintf(out, size, "it holds integers, which cannot be filtered with %s",
                       words_of("", magnify != GL_NEAREST ? magnify : minify));
        return;
    }
    if (level_flaw(features, read, &picture, flaw, sizeof(flaw))) {
        (void)snprintf(out, size, "its cube faces are unequal: %s", flaw);
        return;
    }
    if (minify == GL_NEAREST || minify == GL_LINEAR || target == GL_TEXTURE_RECTANGLE ||
        immutable_levels(target))
        return;
    GLint last =
        features->has[FEATURE_DESKTOP_OR_ES3] ? gl_of_texture(target, GL_TEXTURE_MAX_LEVEL) : 1000;
    if (last < picture.level)
        (void)snprintf(out, size, "its base level, %d, is past its maximum level, %d",
                       picture.level, last);
    while (!*out && picture.level < last && step_down(target, &picture))
        if (level_flaw(features, read, &picture, flaw, sizeof(flaw)))
            (void)snprintf(out, size, "its filter, %s, needs mipmaps, and %s", words_of("", minify),
                           flaw);
}

bool units_fault(struct context *context, const struct sampling *read, char *out, size_t size)
{
    const struct object *texture = names_find_real(context, OBJECT_TEXTURE, read->texture);
    char flaw[184] = "";
    if (!context->features.has[FEATURE_LEVEL_QUERIES])
        return false;
    GLint buffer = 1;
    if (read->target == GL_TEXTURE_BUFFER)
        buffer = picture_of_store(GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
    else
        find_flaw(&context->features, read, flaw, sizeof(flaw));
    if (!*flaw && buffer)
        return false;
    if (read->texture)
        (void)snprintf(out, size, "Texture %" PRIu64 " on unit %u is incomplete: %s.",
                       texture ? texture->id : 0, read->unit, buffer ? flaw : "it has no buffer");
    else
        (void)snprintf(out, size, "No texture is bound to %s on unit %u, which is read.",
                       words_of("TextureTarget", read->target), read->unit);
    return true;
}
