// What we keep for one swap chain. It is that chain's private data, so it goes when the chain does,
// and holds no reference that would keep the chain or its buffers. Those that it holds to the
// device are tallied (references.h).
#pragma once

#include <d3d11.h>

#include "hooks/live/live.h"

struct overlay {
    ID3D11Texture2D *picture, *covered;
    D3D11_TEXTURE2D_DESC buffer; // that those are for
    uint64_t serial;             // of the picture
    D3D11_BOX box;               // where it goes
    ID3D11VertexShader *vertex_shader;
    ID3D11PixelShader *pixel_shader;
    bool is_drawn;
    UINT presents; // that the chain had made by then
};

struct screen {
    IUnknown unknown;
    _Atomic ULONG references;
    // With no references: the chain keeps them, and so does anything that we have made.
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    struct overlay overlay;
    struct gauges *gauges;
    bool has_tried_gauges;
    HHOOK key_hook;
    bool has_tried_key;
};

#define SCREEN_RELEASE(object) \
    ((object) ? (void)IUnknown_Release((IUnknown *)(object)) : (void)0, (object) = NULL)

// overlay.c. The buffer is the one that is about to be presented.
void overlay_draw(struct screen *screen, IDXGISwapChain *chain, ID3D11Texture2D *buffer);
// Once it has been. Does nothing if no HUD was drawn.
void overlay_remove(struct screen *screen, IDXGISwapChain *chain);
void overlay_release(struct screen *screen);

// preview.c
void preview_send(const struct screen *screen, ID3D11Texture2D *buffer);
