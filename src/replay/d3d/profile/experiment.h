// Takes work away from a draw.
#pragma once

#include "replay/d3d/execute.h"

enum {
    TRIAL_TEXTURES = D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT,
    TRIAL_SAMPLERS = D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT,
    TRIAL_SCISSORS = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE,
};

// One action under an experiment, and what has to be put back after it.
struct trial {
    const struct step *step;
    bool is_whole;       // all of the experiment can be done to it
    uint32_t experiment; // the part that is in force
    struct step_work cut;

    ID3D11RasterizerState *rasterizer;
    D3D11_RECT scissors[TRIAL_SCISSORS];
    UINT scissor_count;
    ID3D11BlendState *blend;
    float blend_factor[4];
    UINT sample_mask;
    ID3D11PixelShader *shader;
    ID3D11ClassInstance *instances[D3D11_SHADER_MAX_INTERFACES];
    UINT instance_count;
    ID3D11ShaderResourceView *views[TRIAL_TEXTURES];
    ID3D11SamplerState *samplers[TRIAL_SAMPLERS];
    UINT view_count;
};

// The replay stands just before the action. The trial is to be ended whether or not this works, and
// may lie inside another.
bool trial_begin(struct replay *replay, const struct step *step, uint32_t experiment,
                 struct trial *trial);
bool trial_run(struct replay *replay, const struct trial *trial);
void trial_end(struct replay *replay, struct trial *trial);
// Whether it is a draw that can be cut short, and then changes nothing if it touches no pixel.
bool trial_can_rehearse(struct replay *replay, const struct step *step);

// Whether a shader writes to unordered views or streams out.
bool trial_shader_stores(const struct object *shader);

// Between these, the program's predicates have the results of a plain replay, and do not run.
bool trial_hold_pins(struct replay *replay);
void trial_let_go_of_pins(struct replay *replay);
