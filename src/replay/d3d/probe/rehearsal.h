// Making a draw once more with some of its pipeline changed, and leaving no trace of that.
#pragma once

#include "d3d/context_state.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/probe/variants.h"
#include "replay/probe.h"

// What a draw's targets have in common.
struct canvas {
    struct bound_targets views;
    struct picture_place place; // of the first
    uint32_t width, height, layers, samples, quality;
};

struct rehearsal {
    struct replay *replay;
    const struct step *step;
    struct context_state saved;
    struct drawing_stages stages;
    struct canvas canvas;
    D3D11_RASTERIZER_DESC rasterizer;
    D3D11_DEPTH_STENCIL_DESC tests; // less what the depth view lacks or does not let be written
    bool has_alpha_to_coverage;
    uint32_t rasterized_stream;
    bool streams_out;
};

struct performance {
    uint32_t changes; // enum probe_change
    struct region region;
    enum pixel_product product; // PRODUCT_ONE is added to the target, and the others replace it
    uint32_t attachment;
    ID3D11RenderTargetView *target; // or NULL, which leaves the program's bound and masks them
    ID3D11DepthStencilView *depth;
    D3D11_DEPTH_STENCIL_DESC tests;
    uint32_t stencil_reference;
};

// Its width is 0 if no texture is bound.
struct canvas canvas_read(struct replay *replay);

// The replay stands just before the draw. NULL means that the error is set.
struct rehearsal *rehearsal_begin(struct replay *replay, const struct step *step);
// Puts the context's state back. So does `rehearsal_end`, which takes NULL.
void rehearsal_restore(const struct rehearsal *rehearsal);
void rehearsal_end(struct rehearsal *rehearsal);

// Whether its shaders choose among several layers.
bool rehearsal_is_layered(const struct rehearsal *rehearsal);
// The draw's own tests, less those that the changes take away.
D3D11_DEPTH_STENCIL_DESC rehearsal_tests(const struct rehearsal *rehearsal, uint32_t changes);
// The context must have the draw's own state, or else only what this function has left there.
bool rehearsal_perform(struct rehearsal *rehearsal, const struct performance *performance);

// A walk in which the program's predicates do not count our draws.
bool rehearsal_walk(struct replay *replay, uint64_t first, uint64_t last, struct visitor *visitor);
