/* Swap chains whose pictures outlast a present, that change their size, and that are several. */

#include "scene.h"

static void describe_flip(DXGI_SWAP_CHAIN_DESC *description)
{
    description->SwapEffect = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;
    description->BufferCount = 3;
    description->BufferDesc.Format = DXGI_FORMAT_B8G8R8A8_UNORM;
}

static void describe_multisampled(DXGI_SWAP_CHAIN_DESC *description)
{
    description->SwapEffect = DXGI_SWAP_EFFECT_SEQUENTIAL;
    description->SampleDesc.Count = 4;
}

static void set_up_trails(void)
{
    struct vertex vertices[3 * 16];
    for (size_t i = 0; i < COUNT(vertices) / 3; i++)
        draw_make_triangle(vertices + 3 * i, i + 1);
    draw_use_colored();
    draw_bind_vertices(make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof vertices, vertices),
                       sizeof(struct vertex));
    ID3D11DeviceContext_RSSetState(
        context, make_rasterizer((D3D11_RASTERIZER_DESC){.MultisampleEnable = TRUE}));
    ID3D11DeviceContext_OMSetDepthStencilState(
        context, make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){.DepthEnable = FALSE}), 0);
}

/* Each buffer is cleared only when it is first drawn to. */
static void draw_trail(int frame, bool clears)
{
    stage_bind_window();
    if (clears)
        draw_background(frame);
    draw_select_tile(frame % 16, 4);
    ID3D11DeviceContext_Draw(context, 3, 3 * (frame % 16));
}

static void draw_flipped(int frame)
{
    if (frame == 6)
        stage_resize(96, 112);
    draw_trail(frame, frame <= 3 || frame >= 6);
}

static void draw_multisampled(int frame)
{
    draw_trail(frame, frame == 1);
}

/* The other window has a device of its own, and presents after the harness's. */
static struct {
    ID3D11DeviceContext *context;
    IDXGISwapChain *chain;
    ID3D11Resource *buffer, *picture;
} other;

enum {
    OTHER_SIZE = 16
};

static void set_up_two(void)
{
    set_up_trails();
    DXGI_SWAP_CHAIN_DESC description = {
        .BufferDesc = {OTHER_SIZE, OTHER_SIZE, .Format = DXGI_FORMAT_R10G10B10A2_UNORM},
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = CreateWindowA("scene", "other", WS_POPUP | WS_VISIBLE, WINDOW_SIZE, 0,
                                      OTHER_SIZE, OTHER_SIZE, NULL, NULL, NULL, NULL),
        .Windowed = TRUE,
    };
    ID3D11Device *own;
    CHECK(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                        D3D11_SDK_VERSION, &description, &other.chain, &own, NULL,
                                        &other.context));
    CHECK(IDXGISwapChain_GetBuffer(other.chain, 0, &IID_ID3D11Resource, (void **)&other.buffer));
    D3D11_TEXTURE2D_DESC picture = {OTHER_SIZE,
                                    OTHER_SIZE,
                                    1,
                                    1,
                                    description.BufferDesc.Format,
                                    {1, 0},
                                    .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    D3D11_SUBRESOURCE_DATA texels = {pattern_bytes(5), 4 * OTHER_SIZE, 0};
    CHECK(ID3D11Device_CreateTexture2D(own, &picture, &texels, (void *)&other.picture));
}

static void draw_one_of_two(int frame)
{
    draw_trail(frame, true);
}

static void present_other(int frame)
{
    D3D11_BOX row = {0, frame % OTHER_SIZE, 0, OTHER_SIZE, frame % OTHER_SIZE + 1, 1};
    ID3D11DeviceContext_UpdateSubresource(other.context, other.picture, 0, &row,
                                          pattern_bytes(frame), 0, 0);
    ID3D11DeviceContext_CopyResource(other.context, other.buffer, other.picture);
    CHECK(IDXGISwapChain_Present(other.chain, 0, DXGI_PRESENT_TEST));
    CHECK(IDXGISwapChain_Present(other.chain, 0, 0));
}

const struct scene chains_scenes[] = {
    {"flipped", API_BOTH, describe_flip, set_up_trails, draw_flipped, .special = true},
    {"multisampled_window", API_BOTH, describe_multisampled, set_up_trails, draw_multisampled,
     .special = true},
    {"two_devices", API_D3D11, NULL, set_up_two, draw_one_of_two, .after_present = present_other,
     .special = true},
    {0},
};
