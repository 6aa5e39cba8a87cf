#include "replay/gl/survey.h"

#include "gl/uniform.h"
#include "replay/gl/names.h"
#include "replay/gl/observer.h"
#include "replay/gl/pins.h"
#include "replay/gl/reflection.h"
#include "replay/gl/reset.h"
#include "replay/gl/sampling.h"
#include "replay/gl/tally.h"
#include "replay/gl/target.h"
#include "replay/gl/traits.h"

struct surveyor {
    struct observer observer;
    struct replay_survey *survey;
    sampling_list samplings;
    GLuint query; // of the action in hand, on ES
};

static uint64_t id_of(struct context *context, enum object_kind kind, GLuint real)
{
    const struct object *object = real ? names_find_real(context, kind, real) : NULL;
    return object ? object->id : 0;
}

static bool uses_mipmaps(const struct context *context, const struct sampling *sampling)
{
    driver.glActiveTexture(GL_TEXTURE0 + sampling->unit);
    GLint filter = gl_of_texture(sampling->target, GL_TEXTURE_MIN_FILTER);
    GLint sampler = context->features.has[FEATURE_SAMPLERS] ? gl_integer(GL_SAMPLER_BINDING) : 0;
    if (sampler)
        driver.glGetSamplerParameteriv((GLuint)sampler, GL_TEXTURE_MIN_FILTER, &filter);
    return filter != GL_NEAREST && filter != GL_LINEAR;
}

static void note_textures(struct context *context, struct surveyor *surveyor, bool computes)
{
    struct replay_survey *survey = surveyor->survey;
    GLenum unit = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    sampling_find(context, computes, &surveyor->samplings);
    for (size_t i = 0; i < MINIMUM(surveyor->samplings.count, SURVEY_TEXTURE_LIMIT); i++) {
        const struct sampling *sampling = &surveyor->samplings.items[i];
        const struct object *texture =
            sampling->texture ? names_find_real(context, OBJECT_TEXTURE, sampling->texture) : NULL;
        if (!texture)
            continue;
        bool suits = sampling->is_filtered && !sampling->is_shadow && !texture->was_attached &&
                     sampling->target != GL_TEXTURE_RECTANGLE;
        VECTOR_PUSH(
            &survey->textures,
            (struct replay_texture){texture->id, suits && uses_mipmaps(context, sampling), suits});
    }
    driver.glActiveTexture(unit);
}

// GL does not say whether a shader writes to its storage, so having any counts.
static bool may_store(struct context *context, GLuint program)
{
    GLint blocks = 0, counters = 0;
    driver.glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    driver.glGetProgramInterfaceiv(program, GL_ATOMIC_COUNTER_BUFFER, GL_ACTIVE_RESOURCES,
                                   &counters);
    struct object *object = names_find_real(context, OBJECT_GLSL, program);
    if (blocks || counters || !object)
        return true;
    VECTOR_EACH(uniform, reflection_uniforms(&context->features, object))
        if (reflection_is_image(uniform))
            return true;
    return false;
}

static bool has_other_effects(struct context *context)
{
    const struct features *features = &context->features;
    bool has =
        pins_any_open(context) || context->conditional ||
        (features->has[FEATURE_FEEDBACK] && driver.glIsEnabled(GL_RASTERIZER_DISCARD)) ||
        (features->has[FEATURE_FEEDBACK_OBJECTS] && gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE)) ||
        (features->has[FEATURE_LEGACY] && gl_integer(GL_RENDER_MODE) != GL_RENDER) ||
        // The stencil may be written by fragments that fail.
        (driver.glIsEnabled(GL_STENCIL_TEST) &&
         (gl_integer(GL_STENCIL_FAIL) != GL_KEEP ||
          gl_integer(GL_STENCIL_PASS_DEPTH_FAIL) != GL_KEEP ||
          gl_integer(GL_STENCIL_BACK_FAIL) != GL_KEEP ||
          gl_integer(GL_STENCIL_BACK_PASS_DEPTH_FAIL) != GL_KEEP));
    GLuint last = 0;
    ARRAY_EACH(each, shader_stages) {
        if (has || !features->has[FEATURE_STORAGE_BUFFERS] || !features->has[each->feature])
            continue;
        GLuint program = sampling_program(context, each->stage);
        has = program && program != last && may_store(context, last = program);
    }
    return has;
}

static void note_target(struct context *context, const struct call *call,
                        struct replay_action *action)
{
    struct target target = {0};
    if (target_find(context, call, &target))
        action->target = target.surface ? target.surface->id : target.object->id;
    action->target_level = (uint32_t)target.level;
    if (target.copy.name)
        driver.glDeleteTextures(1, &target.copy.name);
}

static bool before(struct replay *replay, size_t row, struct call *call)
{
    struct surveyor *surveyor = (struct surveyor *)replay->observer;
    struct replay_action *action = &surveyor->survey->actions.items[row];
    struct context *context = replay->context;
    bool computes = call->action == ACTION_DISPATCH;
    bool draws = !call->action || call->action == ACTION_DRAW;
    if (context->compiling)
        return true;
    tally_action(context, call, action->counts);
    if (draws || (call->action == ACTION_CLEAR && !command_argument(call, "data")))
        note_target(context, call, action);
    if (!draws && !computes)
        return true;
    action->shader = id_of(context, OBJECT_GLSL,
                           computes ? sampling_program(context, GL_COMPUTE_SHADER)
                                    : sampling_program(context, GL_FRAGMENT_SHADER)
                                          ?: sampling_program(context, GL_VERTEX_SHADER));
    note_textures(context, surveyor, computes);
    action->textures_end = (uint32_t)surveyor->survey->textures.count;
    action->is_conditional = context->conditional;
    // A bitmap moves the raster position.
    action->has_other_effects =
        computes || command_id_of(call) == COMMAND_glBitmap || has_other_effects(context);
    if (draws && context->features.es && context->features.has[FEATURE_QUERIES]) {
        driver.glGenQueries(1, &surveyor->query);
        driver.glBeginQuery(GL_ANY_SAMPLES_PASSED, surveyor->query);
    }
    return true;
}

static bool after(struct replay *replay, size_t row)
{
    struct surveyor *surveyor = (struct surveyor *)replay->observer;
    if (!surveyor->query)
        return true;
    GLuint passed = 1;
    driver.glEndQuery(GL_ANY_SAMPLES_PASSED);
    driver.glGetQueryObjectuiv(surveyor->query, GL_QUERY_RESULT, &passed);
    driver.glDeleteQueries(1, &surveyor->query);
    surveyor->query = 0;
    surveyor->survey->actions.items[row].passes_no_samples = !passed;
    return true;
}

bool survey_replay(struct replay *replay, struct replay_survey *survey)
{
    struct surveyor surveyor = {{before, after}, survey, .query = 0};
    survey_prepare(survey, replay->rows.count, replay->capture->events.count);
    traits_find(replay, survey->traits.items);
    bool worked =
        pins_hold(replay) && reset_all(replay) && observer_run(replay, &surveyor.observer);
    pins_let_go(replay);
    survey_close(survey);
    VECTOR_RELEASE(&surveyor.samplings);
    return worked;
}
