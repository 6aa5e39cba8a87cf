#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"

enum {
    OF_SAMPLER = 1 << 0, // sampler objects have it, and multisample textures do not
    FLOATING = 1 << 1,
};

static const struct parameter_name {
    GLenum name;
    enum feature feature;
    int flags;
} parameter_names[] = {
    {GL_TEXTURE_MIN_FILTER, FEATURE_ALWAYS, OF_SAMPLER},
    {GL_TEXTURE_MAG_FILTER, FEATURE_ALWAYS, OF_SAMPLER},
    {GL_TEXTURE_WRAP_S, FEATURE_ALWAYS, OF_SAMPLER},
    {GL_TEXTURE_WRAP_T, FEATURE_ALWAYS, OF_SAMPLER},
    {GL_TEXTURE_WRAP_R, FEATURE_TEXTURE_3D, OF_SAMPLER},
    {GL_TEXTURE_MIN_LOD, FEATURE_DESKTOP_OR_ES3, OF_SAMPLER | FLOATING},
    {GL_TEXTURE_MAX_LOD, FEATURE_DESKTOP_OR_ES3, OF_SAMPLER | FLOATING},
    {GL_TEXTURE_LOD_BIAS, FEATURE_DESKTOP, OF_SAMPLER | FLOATING},
    {GL_TEXTURE_COMPARE_MODE, FEATURE_DESKTOP_OR_ES3, OF_SAMPLER},
    {GL_TEXTURE_COMPARE_FUNC, FEATURE_DESKTOP_OR_ES3, OF_SAMPLER},
    {GL_TEXTURE_MAX_ANISOTROPY, FEATURE_ANISOTROPY, OF_SAMPLER | FLOATING},
    {GL_TEXTURE_SRGB_DECODE_EXT, FEATURE_SRGB_DECODE, OF_SAMPLER},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, FEATURE_SEAMLESS_TEXTURES, OF_SAMPLER},
    {GL_TEXTURE_REDUCTION_MODE_ARB, FEATURE_REDUCTION, OF_SAMPLER},
    {GL_TEXTURE_BASE_LEVEL, FEATURE_DESKTOP_OR_ES3, 0},
    {GL_TEXTURE_MAX_LEVEL, FEATURE_DESKTOP_OR_ES3, 0},
    {GL_TEXTURE_SWIZZLE_R, FEATURE_SWIZZLE, 0},
    {GL_TEXTURE_SWIZZLE_G, FEATURE_SWIZZLE, 0},
    {GL_TEXTURE_SWIZZLE_B, FEATURE_SWIZZLE, 0},
    {GL_TEXTURE_SWIZZLE_A, FEATURE_SWIZZLE, 0},
    {GL_DEPTH_STENCIL_TEXTURE_MODE, FEATURE_STENCIL_TEXTURING, 0},
    {GL_DEPTH_TEXTURE_MODE, FEATURE_LEGACY, 0},
    {GL_GENERATE_MIPMAP, FEATURE_LEGACY, 0},
};

// Textures by their target and samplers by their name take calls of the same shapes.
struct family {
    enum command_id get_integer, get_float, get_raw, set_integer, set_floats, set_raw;
};

static const struct family textures = {
    COMMAND_glGetTexParameteriv, COMMAND_glGetTexParameterfv, COMMAND_glGetTexParameterIiv,
    COMMAND_glTexParameteriv,    COMMAND_glTexParameterfv,    COMMAND_glTexParameterIiv,
};
static const struct family samplers = {
    COMMAND_glGetSamplerParameteriv,  COMMAND_glGetSamplerParameterfv,
    COMMAND_glGetSamplerParameterIiv, COMMAND_glSamplerParameteriv,
    COMMAND_glSamplerParameterfv,     COMMAND_glSamplerParameterIiv,
};

// GL does not say whether a border colour was given as floats or as integers. Small integers, of
// either sign, make no ordinary float.
static void save_border(const struct features *features, const struct family *family,
                        GLuint subject)
{
    uint32_t bits[4] = {0};
    if (features->has[FEATURE_THREE])
        command_execute(family->get_raw, (struct argument[]){{.value.u = subject},
                                                             {.value.u = GL_TEXTURE_BORDER_COLOR},
                                                             {.value.data = bits}});
    bool integers = false;
    ARRAY_EACH(word, bits)
        integers |= (*word && !(*word >> 23)) || (*word >> 23 & 0xff) == 0xff;
    save_parameter(integers ? family->get_raw : family->get_float,
                   integers ? family->set_raw : family->set_floats, subject,
                   GL_TEXTURE_BORDER_COLOR);
}

static void save_parameters(const struct features *features, const struct family *family,
                            GLuint subject, bool of_sampler, bool of_texture)
{
    gl_clear_errors();
    ARRAY_EACH(each, parameter_names) {
        bool floating = each->flags & FLOATING;
        if (features->has[each->feature] && (each->flags & OF_SAMPLER ? of_sampler : of_texture))
            save_parameter(floating ? family->get_float : family->get_integer,
                           floating ? family->set_floats : family->set_integer, subject,
                           each->name);
    }
    if (of_sampler && features->has[FEATURE_BORDER_COLOR])
        save_border(features, family, subject);
}

void save_texture_parameters(const struct features *features, GLenum target)
{
    if (target != GL_TEXTURE_BUFFER && target != GL_TEXTURE_EXTERNAL_OES)
        save_parameters(features, &textures, target, !target_is_multisample(target), true);
}

void save_sampler(const struct saver *saver, struct object *sampler)
{
    if (!driver.glIsSampler(sampler->name))
        return;
    save_begin_object(saver, OBJECT_SAMPLER, sampler->name);
    save_label(saver, GL_SAMPLER, sampler->name, sampler->name);
    emit_section(SECTION_STATE, OBJECT_SAMPLER, sampler->name);
    save_parameters(&saver->context->features, &samplers, sampler->name, true, false);
}
