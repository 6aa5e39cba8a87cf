#include "replay/gl/experiment.h"

#include "gl/packing.h"
#include "replay/gl/names.h"
#include "replay/gl/plain.h"

static GLuint make_tiny(struct context *context, const struct sampling *sampling)
{
    static const uint32_t white[6] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    GLenum target = sampling->target, format = sampling->is_shadow ? GL_DEPTH_COMPONENT : GL_RGBA;
    GLenum type = sampling->is_shadow ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE;
    GLint internal = sampling->is_shadow ? GL_DEPTH_COMPONENT16 : GL_RGBA;
    int dimensions = texture_target_find(target)->dimensions;
    struct packing packing = packing_get(&context->features, UNPACK);
    packing_set(&context->features, UNPACK, &packing_tight);
    GLuint texture = names_generate(context, OBJECT_TEXTURE);
    driver.glBindTexture(target, texture);
    for (GLenum face = 0; face < target_face_count(target); face++)
        if (dimensions == 1)
            driver.glTexImage1D(target, 0, internal, 1, 0, format, type, white);
        else if (dimensions == 2)
            driver.glTexImage2D(target_face(target, face), 0, internal, 1, 1, 0, format, type,
                                white);
        else
            driver.glTexImage3D(target, 0, internal, 1, 1,
                                target == GL_TEXTURE_CUBE_MAP_ARRAY ? 6 : 1, 0, format, type,
                                white);
    driver.glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    driver.glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (sampling->is_shadow)
        driver.glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    packing_set(&context->features, UNPACK, &packing);
    return texture;
}

// They last as long as the share group.
static GLuint tiny_for(struct context *context, const struct sampling *sampling)
{
    size_t place = (size_t)(texture_target_find(sampling->target) - texture_targets);
    GLuint *texture = &context->group->tiny_textures[place][sampling->is_shadow];
    return *texture ?: (*texture = make_tiny(context, sampling));
}

static bool is_replaceable(const sampling_list *all, const struct sampling *sampling)
{
    VECTOR_EACH(other, all)
        if (other->unit == sampling->unit && (!other->only_by_fragments || other < sampling))
            return false;
    return sampling->is_filtered && sampling->texture;
}

static void shrink_textures(struct context *context, struct trial *trial)
{
    sampling_list all = {0};
    sampling_find(context, false, &all);
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    VECTOR_EACH(sampling, &all) {
        if (!is_replaceable(&all, sampling))
            continue;
        driver.glActiveTexture(GL_TEXTURE0 + sampling->unit);
        struct replaced replaced = {*sampling, tiny_for(context, sampling), 0};
        driver.glBindTexture(sampling->target, replaced.tiny);
        if (context->features.has[FEATURE_SAMPLERS] &&
            (replaced.sampler = (GLuint)gl_integer(GL_SAMPLER_BINDING)))
            driver.glBindSampler(sampling->unit, 0);
        VECTOR_PUSH(&trial->replaced, replaced);
    }
    driver.glActiveTexture(active);
    VECTOR_RELEASE(&all);
}

static void restore_textures(struct trial *trial)
{
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    VECTOR_EACH(replaced, &trial->replaced) {
        const struct sampling *was = &replaced->was;
        driver.glActiveTexture(GL_TEXTURE0 + was->unit);
        if ((GLuint)gl_integer(texture_target_find(was->target)->binding) == replaced->tiny)
            driver.glBindTexture(was->target, was->texture);
        if (replaced->sampler)
            driver.glBindSampler(was->unit, replaced->sampler);
    }
    driver.glActiveTexture(active);
    VECTOR_RELEASE(&trial->replaced);
}

// Three vertices make one primitive of most kinds. Of the others they make none, which a driver
// takes no longer over.
bool experiment_cut_short(struct call *draw)
{
    struct argument *count = command_argument(draw, "count");
    struct argument *instances = command_argument(draw, "instancecount");
    if (!(command_of(draw)->flags & COMMAND_DRAWS_ARRAYS) || !count || count->form != FORM_SCALAR)
        return false;
    int64_t enough = command_number(draw, "mode", 0) == GL_QUADS ? 4 : 3;
    count->value.i = MINIMUM(count->value.i, enough);
    if (instances)
        instances->value.i = MINIMUM(instances->value.i, 1);
    return true;
}

bool experiment_apply(struct replay *replay, struct trial *trial, struct call *draw)
{
    struct context *context = replay->context;
    uint32_t experiment = replay->experiment;
    if (context->compiling)
        return false;
    trial->is_applied = true;
    trial->overrides.features = &context->features;
    if (experiment & EXPERIMENT_NO_PIXELS)
        override_scissor(&trial->overrides, true, (GLint[4]){0}, false);
    // Only draws blend, so this need not be put back.
    if (experiment & EXPERIMENT_NO_BLENDING)
        driver.glDisable(GL_BLEND);
    if (experiment & EXPERIMENT_TINY_TEXTURES)
        shrink_textures(context, trial);
    trial->uses_program = experiment & EXPERIMENT_PLAIN_FRAGMENTS &&
                          context->features.has[FEATURE_LEGACY] &&
                          !sampling_program(context, GL_VERTEX_SHADER) &&
                          !sampling_program(context, GL_FRAGMENT_SHADER);
    GLuint *program = &context->group->plain_program;
    if (trial->uses_program)
        driver.glUseProgram(*program ?: (*program = plain_make_program()));
    return !(experiment & EXPERIMENT_ONE_PRIMITIVE) || experiment_cut_short(draw);
}

void experiment_undo(struct replay *replay, struct trial *trial)
{
    if (!trial->is_applied)
        return;
    trial->is_applied = false;
    overrides_undo(&trial->overrides);
    if (trial->replaced.count)
        restore_textures(trial);
    if (trial->uses_program && gl_current_program() == replay->context->group->plain_program)
        driver.glUseProgram(0);
}
