// What an experiment binds in place of the program's. Each is for the present device, and lasts as
// long as the replay. NULL comes with the error set.
#pragma once

#include "replay/d3d/state.h"

// It writes white to the targets that this pixel shader writes to.
ID3D11PixelShader *stand_ins_shader(struct replay *replay, const struct dxbc *original);
// Integer, buffer and multisample textures have none.
bool stand_ins_has_texture(const struct dxbc_slot *declared);
// Of one white texel.
ID3D11ShaderResourceView *stand_ins_texture(struct replay *replay, const struct dxbc_slot *declared,
                                            bool compares);
// It does not filter.
ID3D11SamplerState *stand_ins_sampler(struct replay *replay, bool compares);
