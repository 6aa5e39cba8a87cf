/* Named textures whose texels follow from arithmetic. */

#include "scene.h"

enum {
    SIDE = 4,
    SAMPLES = 4,
    LEVELS = 2,
    CUBES = 2,
};

#define PLACES DXGI_FORMAT_R32G32B32A32_UINT
#define SHOWN D3D11_BIND_SHADER_RESOURCE

static void *named(void *object, const char *name)
{
    make_name(object, name);
    return object;
}

/* Each texel is its own place. Its x is added to a number that no float holds. */
static uint32_t places[SIDE * SIDE * SIDE][4];

static void fill_places(int width, int height, int layer, int level)
{
    for (int i = 0; i < COUNT(places); i++) {
        places[i][0] = 0xffffff01 + i % width;
        places[i][1] = i / width % height;
        places[i][2] = layer + i / width / height;
        places[i][3] = level;
    }
}

static void *with_places(void *texture, const char *name, int layers, bool is_flat)
{
    for (int layer = 0; layer < layers; layer++) {
        for (int level = 0; level < LEVELS; level++) {
            int width = SIDE >> level, height = is_flat ? 1 : width;
            fill_places(width, height, layer, level);
            ID3D11DeviceContext_UpdateSubresource(context, texture, layer * LEVELS + level, NULL,
                                                  places, 16 * width, 16 * width * height);
        }
    }
    return named(texture, name);
}

static void *make_places(const char *name, DXGI_FORMAT format, UINT layers, UINT flags)
{
    D3D11_TEXTURE2D_DESC description = {
        SIDE, SIDE, LEVELS, layers, format, .BindFlags = SHOWN, .MiscFlags = flags};
    return with_places(make_texture(description, NULL, 0), name, (int)layers, false);
}

static void make_view(void *resource, D3D11_SHADER_RESOURCE_VIEW_DESC description, const char *name)
{
    ID3D11ShaderResourceView *view;
    CHECK(ID3D11Device_CreateShaderResourceView(device, resource, &description, &view));
    make_name(view, name);
}

static void make_shapes(void)
{
    /* The first view of a typeless texture says what its bits mean. */
    void *array = make_places("array", DXGI_FORMAT_R32G32B32A32_TYPELESS, 3, 0);
    D3D11_SHADER_RESOURCE_VIEW_DESC view = {PLACES, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                            .Texture2DArray = {0, LEVELS, 0, 3}};
    make_view(array, view, "whole");
    view.Format = DXGI_FORMAT_R32G32B32A32_SINT;
    view.Texture2DArray = (D3D11_TEX2D_ARRAY_SRV){1, 1, 1, 2};
    make_view(array, view, "view");

    make_places("cube", PLACES, 6, D3D11_RESOURCE_MISC_TEXTURECUBE);
    if (stage.api == API_D3D11)
        make_places("cubes", PLACES, 6 * CUBES, D3D11_RESOURCE_MISC_TEXTURECUBE);
    ID3D11Texture3D *volume;
    D3D11_TEXTURE3D_DESC solid = {SIDE, SIDE, SIDE, LEVELS, PLACES, .BindFlags = SHOWN};
    CHECK(ID3D11Device_CreateTexture3D(device, &solid, NULL, &volume));
    with_places(volume, "volume", 1, false);
    for (UINT layers = 1; layers <= 3; layers += 2) {
        ID3D11Texture1D *line;
        D3D11_TEXTURE1D_DESC flat = {SIDE, LEVELS, layers, PLACES, .BindFlags = SHOWN};
        CHECK(ID3D11Device_CreateTexture1D(device, &flat, NULL, &line));
        with_places(line, layers == 1 ? "line" : "lines", (int)layers, true);
    }

    fill_places(COUNT(places), 1, 0, 0);
    make_view(make_buffer(SHOWN, sizeof places, places),
              (D3D11_SHADER_RESOURCE_VIEW_DESC){PLACES, D3D11_SRV_DIMENSION_BUFFER,
                                                .Buffer = {{16}, {SIDE}}},
              "table");
}

static void make_plain_formats(void)
{
    /* Each is 2 by 2, and its texel at the top right has these bytes. */
    static const struct {
        const char *name;
        DXGI_FORMAT format;
        uint32_t size, word;
    } formats[] = {
        {"srgb", DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4, 0x04804020},
        {"signed", DXGI_FORMAT_R16G16_SINT, 4, 0x7fff8000},
        {"snorm", DXGI_FORMAT_R8G8B8A8_SNORM, 4, 0x7f00817f},
        {"halves", DXGI_FORMAT_R16G16_FLOAT, 4, 0xc1003555},
        {"packed", DXGI_FORMAT_R10G10B10A2_UNORM, 4, 1 | 2 << 10 | 1023 << 20 | 1 << 30},
        {"small floats", DXGI_FORMAT_R11G11B10_FLOAT, 4, 0x3e0 | 0x400 << 11 | 0x1c0 << 22},
        {"shared exponent", DXGI_FORMAT_R9G9B9E5_SHAREDEXP, 4, 1 | 2 << 9 | 511 << 18 | 23u << 27},
        {"reversed", DXGI_FORMAT_B8G8R8X8_UNORM, 4, 0x04804020},
        {"short", DXGI_FORMAT_B5G6R5_UNORM, 2, 31 << 11 | 21 << 5 | 1},
        {"alpha", DXGI_FORMAT_A8_UNORM, 1, 51},
    };
    for (int i = 0; i < COUNT(formats); i++) {
        uint64_t texels[2] = {(uint64_t)formats[i].word << 8 * formats[i].size};
        D3D11_TEXTURE2D_DESC description = {2, 2, .Format = formats[i].format, .BindFlags = SHOWN};
        make_name(make_texture(description, texels, 8), formats[i].name);
    }
    static const uint32_t floats[] = {0xc0000000, 0x3f000000, 0x3f000000, 0x40c00000,
                                      0x7fc00000, 0x7f800000, 0x7f800000, 0xff800000};
    D3D11_TEXTURE2D_DESC row = {COUNT(floats), 1, .Format = DXGI_FORMAT_R32_FLOAT,
                                .BindFlags = SHOWN};
    make_name(make_texture(row, floats, sizeof floats), "floats");
}

static void make_compressed_formats(void)
{
    /* Each row of blocks is red and green in the first layer, and blue and white in the second. */
    static const uint32_t blocks[2][4][2] = {{{0xf800}, {0x07e0}, {0xf800}, {0x07e0}},
                                             {{0x001f}, {0xffff}, {0x001f}, {0xffff}}};
    D3D11_TEXTURE2D_DESC description = {8, 8, 4, 2, DXGI_FORMAT_BC1_UNORM_SRGB, .BindFlags = SHOWN};
    void *compressed = named(make_texture(description, NULL, 0), "compressed");
    for (UINT index = 0; index < 4 * 2; index++)
        ID3D11DeviceContext_UpdateSubresource(context, compressed, index, NULL, blocks[index / 4],
                                              16, 0);
    /* Every texel has each channel's first value. */
    description = (D3D11_TEXTURE2D_DESC){4, 4, .Format = DXGI_FORMAT_BC5_SNORM, .BindFlags = SHOWN};
    make_name(make_texture(description, (uint64_t[]){0x7f, 0x81}, 16), "signed blocks");
    if (stage.api != API_D3D11)
        return;
    /* Mode 11, with all ten bits of the first red set: the largest half. */
    description.Format = DXGI_FORMAT_BC6H_UF16;
    make_name(make_texture(description, (uint64_t[]){3 | 1023 << 5, 0}, 16), "bright blocks");
}

static void make_depth(const char *name, DXGI_FORMAT format, float depth, UINT8 stencil)
{
    D3D11_TEXTURE2D_DESC description = {2, 2, .Format = format,
                                        .BindFlags = D3D11_BIND_DEPTH_STENCIL};
    ID3D11DeviceContext_ClearDepthStencilView(
        context, make_depth_view(named(make_texture(description, NULL, 0), name)),
        D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, depth, stencil);
}

static ID3D11RenderTargetView *samples;
static ID3D11DepthStencilView *depths;
static ID3D11Buffer *tint;

static void set_up_images(void)
{
    make_shapes();
    make_plain_formats();
    make_compressed_formats();
    make_depth("depth and stencil", DXGI_FORMAT_D24_UNORM_S8_UINT, 0x123456 / (float)0xffffff, 200);
    make_depth("float depth", DXGI_FORMAT_D32_FLOAT_S8X24_UINT, 0.25f, 7);

    D3D11_TEXTURE2D_DESC target = {.SampleDesc.Count = SAMPLES,
                                   .BindFlags = D3D11_BIND_RENDER_TARGET};
    samples = make_target_view(named(make_texture(target, NULL, 0), "samples"));
    target.Format = DXGI_FORMAT_D24_UNORM_S8_UINT;
    target.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    depths = make_depth_view(named(make_texture(target, NULL, 0), "sample depths"));
    tint = make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(float[4]), NULL);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &tint);
    ID3D11DeviceContext_RSSetState(
        context, make_rasterizer((D3D11_RASTERIZER_DESC){.MultisampleEnable = TRUE}));
    draw_use_shaders(SHADER(cover_vertex), SHADER(tint_pixel));
}

/* In the top left quarter, sample N gets red 40 (N + 1), depth (N + 1) / 8 and stencil N + 1. */
static void paint_samples(ID3D11RenderTargetView *target, ID3D11DepthStencilView *depth, int count)
{
    static ID3D11DepthStencilState *marking;
    D3D11_DEPTH_STENCIL_DESC marks = {TRUE, D3D11_DEPTH_WRITE_MASK_ALL, .StencilEnable = TRUE,
                                      .StencilWriteMask = 0xff,
                                      .FrontFace.StencilPassOp = D3D11_STENCIL_OP_REPLACE};
    marking = marking ? marking : make_depth_stencil(marks);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, depth);
    ID3D11DeviceContext_ClearRenderTargetView(context, target, ((float[]){0, 0, 1, 1}));
    ID3D11DeviceContext_ClearDepthStencilView(context, depth,
                                              D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
    for (int sample = 0; sample < count; sample++) {
        float step = (float)sample + 1;
        D3D11_VIEWPORT corner = {0, 0, WINDOW_SIZE / 2.0f, WINDOW_SIZE / 2.0f, 0, step / 4};
        ID3D11DeviceContext_RSSetViewports(context, 1, &corner);
        ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, 1u << sample);
        ID3D11DeviceContext_OMSetDepthStencilState(context, marking, sample + 1);
        draw_update(tint, (float[]){step * 40 / 255, 0, 0, 1});
        ID3D11DeviceContext_Draw(context, 3, 0);
    }
}

static void draw_images(int frame)
{
    (void)frame;
    paint_samples(samples, depths, SAMPLES);
    paint_samples(stage.target, stage.depth, 1);
}

const struct scene inspection_scenes[] = {
    {"inspect_images", API_BOTH, .set_up = set_up_images, .draw = draw_images, .special = true},
    {0},
};
