// What probes keep from one request to the next.
#pragma once

#include "d3d/subresource.h"
#include "replay/d3d/state.h"

// A texture of our own, with the views that its binding allows.
struct scratch {
    struct resource_shape shape;
    DXGI_FORMAT format; // of its views
    ID3D11Device *device;
    ID3D11Resource *texture;
    ID3D11RenderTargetView *target;
    ID3D11DepthStencilView *depth;
    ID3D11ShaderResourceView *source;
};

enum scratch_use {
    SCRATCH_COVERAGE,
    SCRATCH_TESTED, // a copy of the program's depth and stencil
    SCRATCH_FRAGMENT,
    SCRATCH_TURNS, // whose stencil counts a pixel's fragments
    SCRATCH_SAMPLE,
    SCRATCH_STAGING,
    SCRATCH_COUNT,
};

struct probe_store {
    struct map shaders; // see variants.c
    struct scratch scratches[SCRATCH_COUNT];
};

struct probe_store *store_of(struct replay *replay);
// The last one for that use if it is alike, or NULL with the error set. Its contents are undefined.
struct scratch *store_scratch(struct replay *replay, enum scratch_use use,
                              struct resource_shape shape, DXGI_FORMAT format);
// Appends a region of one sample of one layer, top row first. It changes the context's state.
bool store_read(struct replay *replay, const struct scratch *scratch, uint32_t layer,
                uint32_t sample, struct region region, struct bytes *out);
