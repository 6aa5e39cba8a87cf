/* Textures of each shape, usage and kind of format, which every frame reads back whole. */

#include "tour.h"

#include <string.h>

struct sample {
    const char *name;
    DXGI_FORMAT format;
    UINT block_size, block_side;
    UINT width, height, depth; /* a height of 0 is one dimension, and a depth of 0 is two */
    UINT levels, layers;
    D3D11_USAGE usage;
    UINT bind;
    unsigned apis;
};

#define DEPTH D3D11_USAGE_DEFAULT, D3D11_BIND_DEPTH_STENCIL
#define FIXED D3D11_USAGE_IMMUTABLE, D3D11_BIND_SHADER_RESOURCE
#define PLAIN D3D11_USAGE_DEFAULT, D3D11_BIND_SHADER_RESOURCE

static const struct sample samples[] = {
    {"odd", DXGI_FORMAT_R8_UINT, 1, 1, 13, 7, 0, 4, 2, PLAIN, API_ALL},
    {"halves", DXGI_FORMAT_R16G16B16A16_FLOAT, 8, 1, 5, 5, 0, 3, 1, FIXED, API_ALL},
    {"triples", DXGI_FORMAT_R32G32B32_FLOAT, 12, 1, 3, 3, 0, 1, 1, FIXED, API_ALL},
    {"small floats", DXGI_FORMAT_R11G11B10_FLOAT, 4, 1, 4, 4, 0, 1, 1, PLAIN, API_ALL},
    {"shared exponent", DXGI_FORMAT_R9G9B9E5_SHAREDEXP, 4, 1, 4, 4, 0, 1, 1, FIXED, API_ALL},
    {"signed", DXGI_FORMAT_R8G8_SNORM, 2, 1, 7, 3, 0, 1, 1, PLAIN, API_ALL},
    {"encoded", DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4, 1, 4, 4, 0, 2, 1, PLAIN, API_ALL},
    {"alpha", DXGI_FORMAT_A8_UNORM, 1, 1, 5, 2, 0, 1, 1, FIXED, API_ALL},
    {"blocks", DXGI_FORMAT_BC1_UNORM, 8, 4, 12, 20, 0, 5, 2, FIXED, API_ALL},
    {"typeless blocks", DXGI_FORMAT_BC3_TYPELESS, 16, 4, 8, 8, 0, 4, 1, PLAIN, API_ALL},
    {"new blocks", DXGI_FORMAT_BC7_UNORM, 16, 4, 8, 4, 0, 2, 1, FIXED, API_D3D11},
    {"line", DXGI_FORMAT_R16_UNORM, 2, 1, 9, 0, 0, 3, 2, PLAIN, API_ALL},
    {"volume", DXGI_FORMAT_R8G8_UINT, 2, 1, 5, 3, 6, 3, 1, PLAIN, API_ALL},
    {"dynamic", DXGI_FORMAT_R8_UNORM, 1, 1, 5, 3, 0, 1, 1, D3D11_USAGE_DYNAMIC,
     D3D11_BIND_SHADER_RESOURCE, API_ALL},
    {"upload", DXGI_FORMAT_R16_UINT, 2, 1, 3, 3, 0, 2, 2, D3D11_USAGE_STAGING, 0, API_ALL},
    {"short depth", DXGI_FORMAT_D16_UNORM, 2, 1, 8, 8, 0, 1, 1, DEPTH, API_ALL},
    {"packed depth", DXGI_FORMAT_D24_UNORM_S8_UINT, 4, 1, 8, 8, 0, 2, 2, DEPTH, API_ALL},
    {"typeless depth", DXGI_FORMAT_R32_TYPELESS, 4, 1, 8, 8, 0, 1, 1, DEPTH, API_ALL},
    {"wide depth", DXGI_FORMAT_D32_FLOAT_S8X24_UINT, 8, 1, 8, 8, 0, 1, 1, DEPTH, API_ALL},
};

static void *textures[COUNT(samples)], *copies[COUNT(samples)];

static UINT count_blocks(UINT texels, UINT level, UINT side)
{
    texels = texels >> level ? texels >> level : 1;
    return (texels + side - 1) / side;
}

static void *make(struct sample from, UINT access, const D3D11_SUBRESOURCE_DATA *data)
{
    D3D11_TEXTURE1D_DESC line = {from.width, from.levels, from.layers, from.format,
                                 from.usage, from.bind,   access,      0};
    D3D11_TEXTURE2D_DESC plane = {from.width, from.height, from.levels, from.layers, from.format,
                                  {1, 0},     from.usage,  from.bind,   access,      0};
    D3D11_TEXTURE3D_DESC volume = {from.width,  from.height, from.depth,
                                   from.levels, from.format, from.usage,
                                   from.bind,   access,      0};
    void *made;
    CHECK(from.depth    ? ID3D11Device_CreateTexture3D(device, &volume, data, (void *)&made)
          : from.height ? ID3D11Device_CreateTexture2D(device, &plane, data, (void *)&made)
                        : ID3D11Device_CreateTexture1D(device, &line, data, (void *)&made));
    return made;
}

static void draw_depth(const struct sample *sample, void *texture)
{
    ID3D11DepthStencilState *tests = make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){
        TRUE, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_ALWAYS, TRUE, 0xff, 0xff,
        .FrontFace.StencilPassOp = D3D11_STENCIL_OP_REPLACE});
    static ID3D11PixelShader *slope;
    slope = slope ? slope : make_pixel_shader(SHADER(sloping_depth_pixel));
    tour_use_cover(slope);
    for (UINT part = 0; part < sample->levels * sample->layers; part++) {
        D3D11_DEPTH_STENCIL_VIEW_DESC description = {
            sample->format == DXGI_FORMAT_R32_TYPELESS ? DXGI_FORMAT_D32_FLOAT : sample->format,
            D3D11_DSV_DIMENSION_TEXTURE2DARRAY,
            .Texture2DArray = {part % sample->levels, part / sample->levels, 1}};
        ID3D11DepthStencilView *view;
        CHECK(ID3D11Device_CreateDepthStencilView(device, texture, &description, &view));
        ID3D11DeviceContext_ClearDepthStencilView(
            context, view, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 0.25f, 3);
        ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, view);
        ID3D11DeviceContext_OMSetDepthStencilState(context, tests, 0x81 + part);
        draw_select_rectangle(1, 0, 7, 3);
        ID3D11DeviceContext_Draw(context, 3, 0);
        RELEASE(view);
    }
}

static void set_up(void)
{
    for (int i = 0; i < COUNT(samples); i++) {
        struct sample sample = samples[i];
        if (!(sample.apis & stage.api))
            continue;
        /* Rows are longer than they need be, and each byte is small, so that no float is a NaN. */
        static uint8_t noise[PATTERN_BYTES];
        const uint8_t *pattern = pattern_bytes(i + 1);
        for (int at = 0; at < PATTERN_BYTES; at++)
            noise[at] = pattern[at] & 0x33;
        D3D11_SUBRESOURCE_DATA data[10];
        for (int part = 0; part < COUNT(data); part++)
            data[part] = (D3D11_SUBRESOURCE_DATA){noise + (size_t)part * 100, 48, 48 * 8};
        bool is_depth = sample.bind == D3D11_BIND_DEPTH_STENCIL;
        textures[i] = make(sample, sample.usage >= D3D11_USAGE_DYNAMIC ? D3D11_CPU_ACCESS_WRITE : 0,
                           is_depth ? NULL : data);
        make_name(textures[i], sample.name);
        if (is_depth)
            draw_depth(&sample, textures[i]);
        sample.usage = D3D11_USAGE_STAGING;
        sample.bind = 0;
        copies[i] = make(sample, D3D11_CPU_ACCESS_READ, NULL);
    }
}

static size_t read_part(const struct sample *sample, void *copy, UINT part, uint8_t *out)
{
    UINT level = part % sample->levels;
    size_t row =
        (size_t)count_blocks(sample->width, level, sample->block_side) * sample->block_size;
    size_t size = 0;
    D3D11_MAPPED_SUBRESOURCE mapped = tour_map(context, copy, part, D3D11_MAP_READ);
    for (size_t z = 0; z < count_blocks(sample->depth, level, 1); z++)
        for (size_t y = 0; y < count_blocks(sample->height, level, sample->block_side); y++)
            memcpy(out + (size += row) - row,
                   (char *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch, row);
    tour_unmap(context, copy, part);
    /* What follows the stencil may be anything. */
    for (size_t at = 0; sample->format == DXGI_FORMAT_D32_FLOAT_S8X24_UINT && at < size; at += 8)
        memset(out + at + 5, 0, 3);
    return size;
}

static void draw(int frame)
{
    (void)frame;
    for (int i = 0; i < COUNT(samples); i++) {
        if (!textures[i])
            continue;
        uint8_t bytes[PATTERN_BYTES];
        size_t size = 0;
        ID3D11DeviceContext_CopyResource(context, copies[i], textures[i]);
        for (UINT part = 0; part < samples[i].levels * samples[i].layers; part++)
            size += read_part(&samples[i], copies[i], part, bytes + size);
        tour_report(samples[i].name, bytes, size);
    }
}

const struct part textures_part = {API_ALL, set_up, draw, NULL};
