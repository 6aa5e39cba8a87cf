#include "replay/d3d/profile/experiment.h"

#include "replay/d3d/bound.h"
#include "replay/d3d/profile/stand_ins.h"

static bool take_pixels(struct replay *replay, struct trial *trial)
{
    static const D3D11_RECT nothing[TRIAL_SCISSORS];
    ID3D11DeviceContext *context = replay->context;
    D3D11_RASTERIZER_DESC description = bound_rasterizer_state(replay);
    description.ScissorEnable = TRUE;
    ID3D11RasterizerState *state;
    if (!replay_check(replay,
                      ID3D11Device_CreateRasterizerState(replay->device, &description, &state),
                      "making a rasterizer state"))
        return false;
    ID3D11DeviceContext_RSGetState(context, &trial->rasterizer);
    ID3D11DeviceContext_RSGetScissorRects(context, &trial->scissor_count, NULL);
    ID3D11DeviceContext_RSGetScissorRects(context, &trial->scissor_count, trial->scissors);
    ID3D11DeviceContext_RSSetState(context, state);
    ID3D11DeviceContext_RSSetScissorRects(context, TRIAL_SCISSORS, nothing);
    RELEASE(state);
    trial->experiment |= EXPERIMENT_NO_PIXELS;
    return true;
}

static bool take_blending(struct replay *replay, struct trial *trial)
{
    D3D11_BLEND_DESC description = bound_blend_state(replay);
    bool blends = false;
    ARRAY_EACH(target, description.RenderTarget) {
        blends |= target->BlendEnable;
        target->BlendEnable = FALSE;
    }
    if (!blends)
        return true;
    ID3D11BlendState *state;
    if (!replay_check(replay, ID3D11Device_CreateBlendState(replay->device, &description, &state),
                      "making a blend state"))
        return false;
    ID3D11DeviceContext_OMGetBlendState(replay->context, &trial->blend, trial->blend_factor,
                                        &trial->sample_mask);
    ID3D11DeviceContext_OMSetBlendState(replay->context, state, NULL, trial->sample_mask);
    RELEASE(state);
    trial->experiment |= EXPERIMENT_NO_BLENDING;
    return true;
}

static bool take_shader(struct replay *replay, struct trial *trial, const struct object *shader)
{
    ID3D11PixelShader *plain = stand_ins_shader(replay, &shader->shader.code);
    if (!plain)
        return false;
    trial->instance_count = ARRAY_COUNT(trial->instances);
    ID3D11DeviceContext_PSGetShader(replay->context, &trial->shader, trial->instances,
                                    &trial->instance_count);
    ID3D11DeviceContext_PSSetShader(replay->context, plain, NULL, 0);
    trial->experiment |= EXPERIMENT_PLAIN_FRAGMENTS;
    return true;
}

static bool compares(const struct dxbc_declarations *declared, const struct dxbc_slot *texture)
{
    for (UINT slot = 0; slot < TRIAL_SAMPLERS; slot++)
        if (texture->samplers >> slot & 1 && declared->samplers[slot].compares)
            return true;
    return false;
}

static bool take_textures(struct replay *replay, struct trial *trial,
                          const struct dxbc_declarations *declared)
{
    ID3D11DeviceContext *context = replay->context;
    for (UINT slot = 0; slot < TRIAL_TEXTURES; slot++)
        if (declared->resources[slot].is_declared)
            trial->view_count = slot + 1;
    if (!trial->view_count)
        return true;
    ID3D11DeviceContext_PSGetShaderResources(context, 0, trial->view_count, trial->views);
    ID3D11DeviceContext_PSGetSamplers(context, 0, TRIAL_SAMPLERS, trial->samplers);
    trial->experiment |= EXPERIMENT_TINY_TEXTURES;
    unsigned samplers = 0;
    for (UINT slot = 0; slot < trial->view_count; slot++) {
        const struct dxbc_slot *texture = &declared->resources[slot];
        if (!trial->views[slot] || !stand_ins_has_texture(texture))
            continue;
        ID3D11ShaderResourceView *tiny =
            stand_ins_texture(replay, texture, compares(declared, texture));
        if (!tiny)
            return false;
        ID3D11DeviceContext_PSSetShaderResources(context, slot, 1, &tiny);
        samplers |= texture->samplers;
    }
    for (UINT slot = 0; slot < TRIAL_SAMPLERS; slot++) {
        if (!(samplers >> slot & 1))
            continue;
        ID3D11SamplerState *point = stand_ins_sampler(replay, declared->samplers[slot].compares);
        if (!point)
            return false;
        ID3D11DeviceContext_PSSetSamplers(context, slot, 1, &point);
    }
    return true;
}

static bool can_be_cut(const struct step *step)
{
    return step->method == METHOD_ID3D11DeviceContext_Draw ||
           step->method == METHOD_ID3D11DeviceContext_DrawIndexed ||
           step->method == METHOD_ID3D11DeviceContext_DrawInstanced ||
           step->method == METHOD_ID3D11DeviceContext_DrawIndexedInstanced;
}

// Three vertices make one primitive of most kinds. Of the others they make none, which a driver
// takes no longer over.
static bool cut_short(struct replay *replay, struct trial *trial)
{
    trial->is_whole = can_be_cut(trial->step);
    if (!trial->is_whole)
        return true;
    if (!step_work(replay, trial->step, &trial->cut))
        return false;
    trial->cut.count = MINIMUM(trial->cut.count, 3);
    trial->cut.instances = MINIMUM(trial->cut.instances, 1);
    trial->experiment |= EXPERIMENT_ONE_PRIMITIVE;
    return true;
}

bool trial_begin(struct replay *replay, const struct step *step, uint32_t experiment,
                 struct trial *trial)
{
    bool draws = step->call->action == ACTION_DRAW;
    *trial = (struct trial){step, .is_whole = draws || !experiment};
    if (!draws || !experiment)
        return true;
    const struct object *shader = bound_shader(replay, EDIT_STAGE_FRAGMENT);
    return (!(experiment & EXPERIMENT_NO_PIXELS) || take_pixels(replay, trial)) &&
           (!(experiment & EXPERIMENT_NO_BLENDING) || take_blending(replay, trial)) &&
           (!(shader && experiment & EXPERIMENT_PLAIN_FRAGMENTS) ||
            take_shader(replay, trial, shader)) &&
           (!(shader && experiment & EXPERIMENT_TINY_TEXTURES) ||
            take_textures(replay, trial, shader->shader.declarations)) &&
           (!(experiment & EXPERIMENT_ONE_PRIMITIVE) || cut_short(replay, trial));
}

bool trial_run(struct replay *replay, const struct trial *trial)
{
    const struct step_work *cut = &trial->cut;
    if (!(trial->experiment & EXPERIMENT_ONE_PRIMITIVE))
        return execute_again(replay, trial->step);
    if (cut->is_indexed)
        ID3D11DeviceContext_DrawIndexedInstanced(replay->context, cut->count, cut->instances,
                                                 cut->first, cut->base_vertex, cut->first_instance);
    else
        ID3D11DeviceContext_DrawInstanced(replay->context, cut->count, cut->instances, cut->first,
                                          cut->first_instance);
    return true;
}

void trial_end(struct replay *replay, struct trial *trial)
{
    ID3D11DeviceContext *context = replay->context;
    if (trial->experiment & EXPERIMENT_NO_PIXELS) {
        ID3D11DeviceContext_RSSetState(context, trial->rasterizer);
        ID3D11DeviceContext_RSSetScissorRects(context, trial->scissor_count, trial->scissors);
        RELEASE(trial->rasterizer);
    }
    if (trial->experiment & EXPERIMENT_NO_BLENDING) {
        ID3D11DeviceContext_OMSetBlendState(context, trial->blend, trial->blend_factor,
                                            trial->sample_mask);
        RELEASE(trial->blend);
    }
    if (trial->experiment & EXPERIMENT_PLAIN_FRAGMENTS) {
        ID3D11DeviceContext_PSSetShader(context, trial->shader,
                                        trial->instance_count ? trial->instances : NULL,
                                        trial->instance_count);
        RELEASE(trial->shader);
        for (UINT i = 0; i < trial->instance_count; i++)
            RELEASE(trial->instances[i]);
    }
    if (trial->experiment & EXPERIMENT_TINY_TEXTURES) {
        ID3D11DeviceContext_PSSetShaderResources(context, 0, trial->view_count, trial->views);
        ID3D11DeviceContext_PSSetSamplers(context, 0, TRIAL_SAMPLERS, trial->samplers);
        for (UINT slot = 0; slot < trial->view_count; slot++)
            RELEASE(trial->views[slot]);
        ARRAY_EACH(sampler, trial->samplers)
            RELEASE(*sampler);
    }
}

bool trial_can_rehearse(struct replay *replay, const struct step *step)
{
    if (!can_be_cut(step))
        return false;
    for (uint32_t stage = 0; stage < EDIT_STAGE_FRAGMENT; stage++) {
        const struct object *shader = bound_shader(replay, stage);
        if (shader && trial_shader_stores(shader))
            return false;
    }
    return true;
}

bool trial_shader_stores(const struct object *shader)
{
    ARRAY_EACH(view, shader->shader.declarations->unordered_views)
        if (view->is_written || view->uses_counter)
            return true;
    return shader->shader.streams_out;
}

bool trial_hold_pins(struct replay *replay)
{
    replay->has_pins |= !replay->queries.count;
    return pinning_hold(&replay->pinning, &replay->has_pins, execute_all, replay);
}

void trial_let_go_of_pins(struct replay *replay)
{
    replay->pinning = PINS_OFF;
    execute_spoil(replay);
}
