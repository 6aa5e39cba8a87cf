/* Actions whose target is easily mistaken. blackbox/test_render_targets.py knows their colours. */

#include "scene.h"

enum {
    SIDE = 16,
    FACES = 6
};

static const float red[] = {1, 0, 0, 1}, green[] = {0, 1, 0, 1};
static void *texture;
static ID3D11RenderTargetView *targets[2];

static void set_up_layers(void)
{
    D3D11_TEXTURE2D_DESC cube = {SIDE, SIDE, .ArraySize = FACES,
                                 .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                 .MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE};
    texture = make_texture(cube, NULL, 0);
    for (int i = 0; i < COUNT(targets); i++) {
        D3D11_RENDER_TARGET_VIEW_DESC face = {DXGI_FORMAT_R8G8B8A8_UNORM,
                                              D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                              .Texture2DArray = {0, i, 1}};
        CHECK(ID3D11Device_CreateRenderTargetView(device, texture, &face, &targets[i]));
    }
}

static void draw_layers(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_ClearRenderTargetView(context, targets[0], red);
    ID3D11DeviceContext_ClearRenderTargetView(context, targets[1], green);
}

static void set_up_flat(void)
{
    D3D11_TEXTURE2D_DESC flat = {SIDE, SIDE, .BindFlags = D3D11_BIND_RENDER_TARGET};
    texture = make_texture(flat, pattern_bytes(1), 4 * SIDE);
    targets[0] = make_target_view(texture);
}

static void draw_flat(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_ClearRenderTargetView(context, targets[0], green);
}

/* Each call writes to the target that is not bound. */
static void draw_named(int frame)
{
    draw_flat(frame);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, targets, NULL);
    ID3D11DeviceContext_CopySubresourceRegion(context, (void *)stage.back_buffer, 0, 8, 8, 0,
                                              texture, 0, NULL);
    stage_bind_window();
}

/* Only its view keeps the texture. */
static void set_up_deleted(void)
{
    set_up_flat();
    RELEASE(texture);
}

/* Direct3D leaves the pixels that this draws undefined. */
static void set_up_no_color(void)
{
    draw_use_shaders(SHADER(cover_vertex), SHADER(silent_pixel));
}

static void draw_one_tile(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

const struct scene render_targets_scenes[] = {
    {"cube_array_layers", API_ALL, .set_up = set_up_layers, .draw = draw_layers, .special = true},
    {"named_targets", API_ALL, .set_up = set_up_flat, .draw = draw_named, .special = true},
    {"deleted_target", API_ALL, .set_up = set_up_deleted, .draw = draw_flat, .special = true},
    {"no_color_written", API_ALL, .set_up = set_up_no_color, .draw = draw_one_tile,
     .special = true},
    {0},
};
