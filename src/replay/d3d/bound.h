// The objects that the context holds now, with no references to give up. NULL is an empty slot.
// A stage is an `edit_stage`.
#pragma once

#include "replay/d3d/state.h"

struct object *bound_shader(struct replay *replay, uint32_t stage);
struct object *bound_shader_view(struct replay *replay, uint32_t stage, uint32_t slot);
struct object *bound_sampler(struct replay *replay, uint32_t stage, uint32_t slot);
// The compute stage has slots of its own, and all others share the output merger's.
struct object *bound_unordered_view(struct replay *replay, uint32_t stage, uint32_t slot);

struct bound_range {
    struct object *buffer;
    uint64_t offset, size; // in bytes, and within the buffer
    uint32_t stride;       // of a vertex or an index
};

struct bound_range bound_constants(struct replay *replay, uint32_t stage, uint32_t slot);
struct bound_range bound_vertices(struct replay *replay, uint32_t slot);
struct bound_range bound_indices(struct replay *replay);

struct bound_targets {
    struct object *colors[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT], *depth; // views
};

struct bound_targets bound_targets(struct replay *replay);

// Whichever is set, or else the defaults.
D3D11_DEPTH_STENCIL_DESC bound_depth_state(struct replay *replay);
D3D11_RASTERIZER_DESC bound_rasterizer_state(struct replay *replay);
D3D11_BLEND_DESC bound_blend_state(struct replay *replay);
