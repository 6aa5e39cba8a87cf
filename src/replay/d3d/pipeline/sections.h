// The parts of the state's tree. Private to this folder.
#pragma once

#include "replay/d3d/bound.h"
#include "replay/d3d/step.h"
#include "replay/texels.h"
#include "replay/tree.h"

// The state of the stages that have no shader.
struct fixed_state {
    struct bound_targets targets;
    D3D11_RASTERIZER_DESC rasterizer;
    D3D11_BLEND_DESC blend;
    float blend_factor[4];
    UINT sample_mask;
    D3D11_VIEWPORT viewports[D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE];
    D3D11_RECT scissors[D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE];
    UINT viewport_count;
    struct object *blend_state, *depth_state, *rasterizer_state, *predicate;
    BOOL predicate_value;
    bool clears_depth, clears_stencil;
};

struct sections {
    struct replay *replay;
    const struct step *step;
    enum action action;
    struct tree *tree;
    struct step_work work; // of a draw or a dispatch
    struct fixed_state fixed;
    struct pipeline_summary summary;
    bool has_failed; // and the replay's error says why
};

// pipeline_summary.c: these fill in `fixed` and `summary`, with what is bound or with what a clear
// names.
void summary_read(struct sections *sections);
void summary_read_clear(struct sections *sections);

// pipeline_nodes.c
void sections_object(struct sections *sections, const char *name, unsigned flags,
                     const struct object *object);
// At most `limit` of its bytes, for the caller to release.
struct bytes sections_read(struct sections *sections, struct bound_range range, uint64_t limit);
// These two add several nodes, of which the first is the resource. Each takes an empty slot too.
void sections_buffer(struct sections *sections, struct bound_range range, unsigned flags);
void sections_texture_view(struct sections *sections, const char *name, const struct object *view,
                           enum texels_aspect aspect, unsigned flags);
void sections_arguments(struct sections *sections);

// pipeline_shaders.c
void sections_shaders(struct sections *sections);

// pipeline_switches.c
void sections_inputs(struct sections *sections);
void sections_rasterizer(struct sections *sections); // and all else up to the targets
void sections_targets(struct sections *sections);
