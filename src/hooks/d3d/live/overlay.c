// The HUD is opaque, so it is copied into the buffer, which takes no state and which no query
// counts. Only a buffer with samples has it drawn.
#include <string.h>

#include "base/memory.h"
#include "base/srgb.h"
#include "d3d/context_state.h"
#include "d3d/dxbc.h"
#include "hooks/d3d/live/screen.h"
#include "hooks/d3d/references.h"
#include "hooks/live/hud/hud.h"

enum {
    MARGIN = 8
};

// From d3d/samples_shaders.dxasm. The second copies the texel that is at the pixel's own place.
extern const uint32_t samples_cover[], samples_store_floats[];

void overlay_release(struct screen *screen)
{
    struct overlay overlay = screen->overlay;
    ID3D11Device *device = screen->device;
    screen->overlay = (struct overlay){0};
    references_release(device, overlay.picture);
    references_release(device, overlay.covered);
    references_release(device, overlay.vertex_shader);
    references_release(device, overlay.pixel_shader);
}

// Makes one of the objects that the overlay keeps.
#define KEEP(screen, method, ...)     \
    drawscope_tally((screen)->device, \
                    SUCCEEDED((screen)->device->lpVtbl->method((screen)->device, __VA_ARGS__)))

// Of a value from 0 to 1 that is 0 or a normal half.
static uint64_t half_of(double value)
{
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof(bits));
    return value > 0 ? (bits - ((127 - 15) << 23)) >> 13 : 0;
}

// Returns the texel's size, or 0 if no window has this format.
static size_t encode(DXGI_FORMAT format, const uint8_t *color, uint64_t *texel)
{
    uint64_t red = color[0], green = color[1], blue = color[2];
    switch (format) {
    case DXGI_FORMAT_R8G8B8A8_UNORM:
    case DXGI_FORMAT_R8G8B8A8_UNORM_SRGB:
        *texel = red | green << 8 | blue << 16 | 0xff000000;
        return 4;
    case DXGI_FORMAT_B8G8R8A8_UNORM:
    case DXGI_FORMAT_B8G8R8A8_UNORM_SRGB:
    case DXGI_FORMAT_B8G8R8X8_UNORM:
    case DXGI_FORMAT_B8G8R8X8_UNORM_SRGB:
        *texel = blue | green << 8 | red << 16 | 0xff000000;
        return 4;
    case DXGI_FORMAT_R10G10B10A2_UNORM:
        *texel = red * 1023 / 255 | green * 1023 / 255 << 10 | blue * 1023 / 255 << 20 | 0xc0000000;
        return 4;
    case DXGI_FORMAT_R16G16B16A16_FLOAT:
        *texel = half_of(1) << 48;
        for (int channel = 0; channel < 3; channel++)
            *texel |= half_of(srgb_to_linear(color[channel] / 255.0)) << 16 * channel;
        return 8;
    default:
        return 0;
    }
}

// It reaches to the buffer's corner, so that each texel has the place of its pixel.
static void make_picture(struct screen *screen, const struct live_hud *hud, uint32_t scale)
{
    struct overlay *overlay = &screen->overlay;
    const D3D11_BOX *box = &overlay->box;
    uint64_t texel;
    size_t size = encode(overlay->buffer.Format, hud->pixels, &texel), pitch = size * box->right;
    if (!size)
        return;
    uint8_t *texels = memory_allocate(pitch * box->bottom);
    for (size_t y = MARGIN; y < box->bottom; y++)
        for (size_t x = MARGIN; x < box->right; x++) {
            size_t at = (y - MARGIN) / scale * hud->width + (x - MARGIN) / scale;
            encode(overlay->buffer.Format, hud->pixels + at * 4, &texel);
            memcpy(texels + y * pitch + x * size, &texel, size);
        }
    D3D11_TEXTURE2D_DESC description = {box->right,
                                        box->bottom,
                                        1,
                                        1,
                                        overlay->buffer.Format,
                                        {1, 0},
                                        .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    D3D11_SUBRESOURCE_DATA contents = {texels, (UINT)pitch, 0};
    KEEP(screen, CreateTexture2D, &description, &contents, &overlay->picture);
    free(texels);
}

static bool has_samples(const struct overlay *overlay)
{
    return overlay->buffer.SampleDesc.Count > 1;
}

// Samples can only be copied all at once.
static void make_covered(struct screen *screen)
{
    struct overlay *overlay = &screen->overlay;
    D3D11_TEXTURE2D_DESC description = overlay->buffer;
    description.BindFlags = D3D11_BIND_RENDER_TARGET;
    description.MiscFlags = 0;
    if (!has_samples(overlay)) {
        description.Width = overlay->box.right;
        description.Height = overlay->box.bottom;
    }
    KEEP(screen, CreateTexture2D, &description, NULL, &overlay->covered);
}

static bool prepare(struct screen *screen, ID3D11Texture2D *buffer)
{
    struct overlay *overlay = &screen->overlay;
    D3D11_TEXTURE2D_DESC description;
    ID3D11Texture2D_GetDesc(buffer, &description);
    struct live_hud hud = live_hud();
    if (description.Width <= MARGIN || description.Height <= MARGIN || !hud.pixels)
        return false;
    uint32_t scale = hud_scale(description.Height);
    D3D11_BOX box = {MARGIN,
                     MARGIN,
                     0,
                     MINIMUM(MARGIN + hud.width * scale, description.Width),
                     MINIMUM(MARGIN + hud.height * scale, description.Height),
                     1};
    if (memcmp(&description, &overlay->buffer, sizeof(description)) ||
        memcmp(&box, &overlay->box, sizeof(box))) {
        overlay_release(screen);
        overlay->buffer = description;
        overlay->box = box;
        make_covered(screen);
    }
    if (overlay->serial != hud.serial) {
        overlay->serial = hud.serial;
        references_release(screen->device, overlay->picture);
        overlay->picture = NULL;
        make_picture(screen, &hud, scale);
    }
    if (!overlay->picture || !overlay->covered)
        live_log("The HUD cannot be drawn on a swap chain of format %u.", description.Format);
    return overlay->picture && overlay->covered;
}

static void copy(const struct screen *screen, ID3D11Texture2D *to, ID3D11Texture2D *from)
{
    ID3D11DeviceContext *context = screen->context;
    ID3D11Predicate *predicate;
    BOOL value;
    ID3D11DeviceContext_GetPredication(context, &predicate, &value);
    if (predicate)
        ID3D11DeviceContext_SetPredication(context, NULL, FALSE);
    if (has_samples(&screen->overlay))
        ID3D11DeviceContext_CopyResource(context, (ID3D11Resource *)to, (ID3D11Resource *)from);
    else
        ID3D11DeviceContext_CopySubresourceRegion(context, (ID3D11Resource *)to, 0, MARGIN, MARGIN,
                                                  0, (ID3D11Resource *)from, 0,
                                                  &screen->overlay.box);
    if (predicate)
        ID3D11DeviceContext_SetPredication(context, predicate, value);
    SCREEN_RELEASE(predicate);
}

static void draw_with(const struct screen *screen, ID3D11RenderTargetView *target,
                      ID3D11ShaderResourceView *source)
{
    const struct overlay *overlay = &screen->overlay;
    struct context_state *saved = memory_allocate(2 * sizeof(*saved)), *own = saved + 1;
    context_state_read(saved, screen->context);
    // Wine would start them afresh if they were bound again. With no geometry shader, none is
    // written.
    memcpy((void *)own->streams, (void *)saved->streams, sizeof(own->streams));
    own->topology = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST;
    own->stages[CONTEXT_STAGE_VERTEX].shader = (ID3D11DeviceChild *)overlay->vertex_shader;
    own->stages[CONTEXT_STAGE_PIXEL].shader = (ID3D11DeviceChild *)overlay->pixel_shader;
    own->stages[CONTEXT_STAGE_PIXEL].views[0] = source;
    own->viewports[0] = (D3D11_VIEWPORT){
        MARGIN, MARGIN, (float)(overlay->box.right - MARGIN), (float)(overlay->box.bottom - MARGIN),
        0,      1};
    own->viewport_count = 1;
    own->sample_mask = UINT32_MAX;
    own->targets[0] = target;
    context_state_put(own, screen->context);
    ID3D11DeviceContext_Draw(screen->context, 3, 0);
    context_state_put(saved, screen->context);
    context_state_release(saved);
    free(saved);
}

static void draw_on_samples(struct screen *screen, ID3D11Texture2D *buffer)
{
    struct overlay *overlay = &screen->overlay;
    ID3D11Device *device = screen->device;
    if (!overlay->vertex_shader)
        KEEP(screen, CreateVertexShader, samples_cover, dxbc_size(samples_cover), NULL,
             &overlay->vertex_shader);
    if (!overlay->pixel_shader)
        KEEP(screen, CreatePixelShader, samples_store_floats, dxbc_size(samples_store_floats), NULL,
             &overlay->pixel_shader);
    ID3D11RenderTargetView *target = NULL;
    ID3D11ShaderResourceView *source = NULL;
    ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)buffer, NULL, &target);
    ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)overlay->picture, NULL,
                                          &source);
    if (overlay->vertex_shader && overlay->pixel_shader && target && source)
        draw_with(screen, target, source);
    else
        live_log("The HUD cannot be drawn on this device's multisampled swap chain.");
    SCREEN_RELEASE(target);
    SCREEN_RELEASE(source);
}

void overlay_draw(struct screen *screen, IDXGISwapChain *chain, ID3D11Texture2D *buffer)
{
    struct overlay *overlay = &screen->overlay;
    if (!prepare(screen, buffer))
        return;
    overlay->is_drawn = true;
    IDXGISwapChain_GetLastPresentCount(chain, &overlay->presents);
    copy(screen, overlay->covered, buffer);
    has_samples(overlay) ? draw_on_samples(screen, buffer) : copy(screen, buffer, overlay->picture);
}

void overlay_remove(struct screen *screen, IDXGISwapChain *chain)
{
    struct overlay *overlay = &screen->overlay;
    DXGI_SWAP_CHAIN_DESC description;
    UINT presents;
    if (!overlay->is_drawn || FAILED(IDXGISwapChain_GetDesc(chain, &description)))
        return;
    overlay->is_drawn = false;
    // A buffer that has been shown goes to the end of the line.
    bool was_shown = FAILED(IDXGISwapChain_GetLastPresentCount(chain, &presents)) ||
                     presents != overlay->presents;
    ID3D11Texture2D *buffer = NULL;
    if (SUCCEEDED(IDXGISwapChain_GetBuffer(chain, was_shown ? description.BufferCount - 1 : 0,
                                           &IID_ID3D11Texture2D, (void **)&buffer)))
        copy(screen, buffer, overlay->covered);
    SCREEN_RELEASE(buffer);
}
