// What is known of the bound shaders, and the runtime's objects for those that are made from them.
// Those are kept until the replay is closed, or its shaders are edited.
#pragma once

#include "replay/d3d/probe/rewrite.h"
#include "replay/d3d/state.h"
#include "replay/edit.h"

struct known_shader {
    uint64_t id;
    struct dxbc code;
    const struct dxbc_declarations *declarations;
    struct dxbc_signature inputs, outputs;
    uint32_t system_outputs; // a bit for each `dxbc_system_value` below 32
    bool writes_views;
};

// The shaders of a draw, by `edit_stage`. A geometry shader that only streams out is none.
struct drawing_stages {
    const struct known_shader *shaders[EDIT_STAGE_COMPUTE];
    uint32_t last; // that makes vertices
    struct known_shader storage[EDIT_STAGE_COMPUTE];
};

// Each function that returns false or NULL has set the error. `stages` starts zeroed.
bool variants_find_stages(struct replay *replay, struct drawing_stages *stages);
// The D3D_PRIMITIVE that a geometry shader would get, or 0 if the draw makes none.
uint32_t variants_primitive(struct replay *replay, const struct drawing_stages *stages);

// From bytecode of any stage. A geometry shader has no stream output, and rasterises `stream`.
void *variants_make(struct replay *replay, const void *code, size_t size, uint32_t stream);
// The same for what `rewrite_pixel` gives.
void *variants_make_pixel(struct replay *replay, const struct known_shader *shader,
                          struct pixel_wish wish);
