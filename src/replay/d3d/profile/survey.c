#include "replay/d3d/profile/survey.h"

#include "replay/d3d/bound.h"
#include "replay/d3d/profile/experiment.h"
#include "replay/d3d/profile/measure.h"
#include "replay/d3d/profile/traits.h"
#include "replay/d3d/uses.h"

struct surveyor {
    struct visitor visitor;
    struct replay_survey *survey;
    use_list uses;
};

static struct replay_texture describe_texture(struct replay *replay, const struct object_use *use)
{
    const UINT written =
        D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_UNORDERED_ACCESS;
    uint32_t stage = (uint32_t)__builtin_ctz(use->stages);
    const struct dxbc_declarations *declared = bound_shader(replay, stage)->shader.declarations;
    struct replay_texture texture = {.id = use->object->id};
    for (uint32_t slot = 0; slot < ARRAY_COUNT(declared->samplers); slot++) {
        if (!(declared->resources[use->slot].samplers >> slot & 1) ||
            declared->samplers[slot].compares)
            continue;
        const struct object *sampler = bound_sampler(replay, stage, slot);
        D3D11_SAMPLER_DESC description = {.MaxLOD = D3D11_FLOAT32_MAX};
        if (sampler)
            ID3D11SamplerState_GetDesc((ID3D11SamplerState *)sampler->made, &description);
        // One that has levels may be a target only so that they can be generated.
        texture.suits_mipmaps = !(use->object->storage.bind_flags & written) ||
                                use->object->storage.misc_flags & D3D11_RESOURCE_MISC_GENERATE_MIPS;
        texture.uses_mipmaps |= use->levels > 1 && description.MaxLOD > 0;
    }
    return texture;
}

static bool changes_on_failure(const D3D11_DEPTH_STENCILOP_DESC *face)
{
    return face->StencilFailOp != D3D11_STENCIL_OP_KEEP ||
           face->StencilDepthFailOp != D3D11_STENCIL_OP_KEEP;
}

static bool has_other_effects(struct replay *replay)
{
    D3D11_DEPTH_STENCIL_DESC tests = bound_depth_state(replay);
    bool has = replay->open_queries ||
               (tests.StencilEnable &&
                (changes_on_failure(&tests.FrontFace) || changes_on_failure(&tests.BackFace)));
    for (uint32_t stage = 0; !has && stage < EDIT_STAGE_COMPUTE; stage++) {
        const struct object *shader = bound_shader(replay, stage);
        has = shader && trial_shader_stores(shader);
    }
    return has;
}

static void note_uses(struct surveyor *surveyor, struct replay *replay,
                      struct replay_action *action)
{
    struct replay_survey *survey = surveyor->survey;
    const struct object_use *target = NULL;
    size_t textures = 0;
    VECTOR_EACH(use, &surveyor->uses) {
        bool is_depth = use->role == USE_DEPTH_TARGET || use->role == USE_STENCIL_TARGET;
        if ((!target && (is_depth || use->role == USE_CLEAR)) ||
            (use->role == USE_COLOR_TARGET && (!target || target->role != USE_COLOR_TARGET)))
            target = use;
        if (use->role == USE_TEXTURE && use->object->kind == OBJECT_TEXTURE &&
            textures++ < SURVEY_TEXTURE_LIMIT)
            VECTOR_PUSH(&survey->textures, describe_texture(replay, use));
        action->is_conditional |= use->role == USE_CONDITION;
    }
    action->textures_end = (uint32_t)survey->textures.count;
    if (target && target->object->kind == OBJECT_TEXTURE) {
        action->target = target->object->id;
        action->target_level = target->first_level;
    }
}

static bool before(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct surveyor *surveyor = (struct surveyor *)visitor;
    struct replay_action *action = &surveyor->survey->actions.items[step->row];
    if (step->call->error)
        return true;
    if (!uses_list(replay, step, &surveyor->uses))
        return false;
    note_uses(surveyor, replay, action);
    if (step->call->action == ACTION_DRAW) {
        action->shader = object_id(bound_shader(replay, EDIT_STAGE_FRAGMENT)
                                       ?: bound_shader(replay, EDIT_STAGE_VERTEX));
        action->has_other_effects = action->is_conditional || has_other_effects(replay);
    } else if (step->call->action == ACTION_DISPATCH) {
        struct step_work work;
        if (!step_work(replay, step, &work))
            return false;
        action->shader = object_id(bound_shader(replay, EDIT_STAGE_COMPUTE));
        action->has_other_effects = true;
        action->counts[ARGUMENT_GROUPS] =
            replay->is_skipped ? 0 : (double)work.groups[0] * work.groups[1] * work.groups[2];
    }
    return true;
}

bool survey_replay(struct replay *replay, struct replay_survey *survey)
{
    struct surveyor surveyor = {{.before = before, .only_actions = true}, .survey = survey};
    survey_prepare(survey, replay->rows.count, replay->capture->events.count);
    bool worked = !replay->rows.count || execute_walk(replay, 1, UINT64_MAX, &surveyor.visitor);
    traits_find(replay, replay->device && measure_uses_clock(replay), survey->traits.items);
    survey_close(survey);
    VECTOR_RELEASE(&surveyor.uses);
    return worked;
}
