#include "replay/gl/sampling.h"

#include <string.h>

#include "gl/uniform.h"
#include "replay/gl/linkage.h"
#include "replay/gl/names.h"
#include "replay/gl/reflection.h"

#define PLAIN(shape, target, filtered)                                             \
    {GL_SAMPLER_##shape, GL_TEXTURE_##target, .is_filtered = (filtered)},          \
        {GL_INT_SAMPLER_##shape, GL_TEXTURE_##target, .is_filtered = false},       \
    {                                                                              \
        GL_UNSIGNED_INT_SAMPLER_##shape, GL_TEXTURE_##target, .is_filtered = false \
    }
#define SHADOWED(shape, target)                                      \
    PLAIN(shape, target, true),                                      \
    {                                                                \
        GL_SAMPLER_##shape##_SHADOW, GL_TEXTURE_##target, true, true \
    }

static const struct sampler_type {
    GLenum type, target;
    bool is_shadow, is_filtered;
} sampler_types[] = {
    SHADOWED(1D, 1D),
    SHADOWED(2D, 2D),
    SHADOWED(CUBE, CUBE_MAP),
    SHADOWED(2D_RECT, RECTANGLE),
    SHADOWED(1D_ARRAY, 1D_ARRAY),
    SHADOWED(2D_ARRAY, 2D_ARRAY),
    SHADOWED(CUBE_MAP_ARRAY, CUBE_MAP_ARRAY),
    PLAIN(3D, 3D, true),
    PLAIN(BUFFER, BUFFER, false),
    PLAIN(2D_MULTISAMPLE, 2D_MULTISAMPLE, false),
    PLAIN(2D_MULTISAMPLE_ARRAY, 2D_MULTISAMPLE_ARRAY, false),
};

enum {
    FRAGMENT_STAGE = 4 // among `shader_stages`
};

static const struct sampler_type *find_type(GLenum type)
{
    ARRAY_EACH(known, sampler_types)
        if (known->type == type)
            return known;
    return NULL;
}

GLenum sampling_target(GLenum type)
{
    const struct sampler_type *known = find_type(type);
    return known ? known->target : 0;
}

static GLuint bound_at(GLuint unit, GLenum target)
{
    driver.glActiveTexture(GL_TEXTURE0 + unit);
    return (GLuint)gl_integer(texture_target_find(target)->binding);
}

static void add_program(struct context *context, GLuint real, sampling_list *found)
{
    struct object *program = names_find_real(context, OBJECT_GLSL, real);
    if (!program)
        return;
    VECTOR_EACH(uniform, reflection_uniforms(&context->features, program)) {
        const struct sampler_type *type = find_type(uniform->type);
        for (GLint i = 0; type && uniform->count <= SURVEY_TEXTURE_LIMIT && i < uniform->count;
             i++) {
            GLint unit = 0;
            driver.glGetUniformiv(real, uniform->location + i, &unit);
            VECTOR_PUSH(found, (struct sampling){
                                   (GLuint)unit, type->target, bound_at((GLuint)unit, type->target),
                                   type->is_shadow, type->is_filtered,
                                   !(uniform->stages & ~(1U << FRAGMENT_STAGE)), uniform->stages});
        }
    }
}

// Of a unit's enabled targets, the first here is the one that counts.
static void add_fixed_function(sampling_list *found)
{
    static const GLenum targets[] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE,
                                     GL_TEXTURE_2D, GL_TEXTURE_1D};
    for (GLuint unit = 0, count = (GLuint)gl_integer(GL_MAX_TEXTURE_UNITS); unit < count; unit++) {
        driver.glActiveTexture(GL_TEXTURE0 + unit);
        ARRAY_EACH(target, targets) {
            if (!driver.glIsEnabled(*target))
                continue;
            VECTOR_PUSH(found, (struct sampling){unit, *target, bound_at(unit, *target),
                                                 .is_filtered = true, .only_by_fragments = true});
            break;
        }
    }
}

GLuint sampling_program(struct context *context, GLenum stage)
{
    GLuint program = gl_current_program();
    GLuint pipeline = program || !context->features.has[FEATURE_PIPELINES]
                          ? 0
                          : (GLuint)gl_integer(GL_PROGRAM_PIPELINE_BINDING);
    if (pipeline)
        return gl_of_pipeline(pipeline, stage);
    const struct object *object = names_find_real(context, OBJECT_GLSL, program);
    if (!object || !object->linkage)
        return program;
    VECTOR_EACH(shader, &object->linkage->shaders)
        if (shader->stage == stage)
            return program;
    return 0;
}

void sampling_find(struct context *context, bool computes, sampling_list *found)
{
    GLenum unit = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    GLuint last = 0;
    found->count = 0;
    ARRAY_EACH(each, shader_stages) {
        if (!context->features.has[each->feature] || (each->stage == GL_COMPUTE_SHADER) != computes)
            continue;
        GLuint program = sampling_program(context, each->stage);
        if (program && program != last)
            add_program(context, last = program, found);
        if (!program && each->stage == GL_FRAGMENT_SHADER && context->features.has[FEATURE_LEGACY])
            add_fixed_function(found);
    }
    driver.glActiveTexture(unit);
}
