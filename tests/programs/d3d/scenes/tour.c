#include "tour.h"

#include <stddef.h>

/* Those that execute a list clear the state, and so come after those that inherit any. */
static const struct part *const parts[] = {
    &state_part, &streams_part,   &textures_part, &samples_part,
    &maps_part,  &unordered_part, &lists_part,
};

static ID3D11VertexShader *cover, *colored_vertices;
static ID3D11PixelShader *textured, *colored_pixels;
static ID3D11InputLayout *colored_layout;
static ID3D11SamplerState *nearest;
static ID3D11RasterizerState *two_sided;

void tour_reset(void)
{
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &stage.target, NULL);
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, UINT32_MAX);
    ID3D11DeviceContext_OMSetDepthStencilState(context, NULL, 0);
    ID3D11DeviceContext_RSSetState(context, two_sided);
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

void tour_use_colored(ID3D11DeviceContext *any)
{
    ID3D11DeviceContext_IASetInputLayout(any, colored_layout);
    ID3D11DeviceContext_VSSetShader(any, colored_vertices, NULL, 0);
    ID3D11DeviceContext_PSSetShader(any, colored_pixels, NULL, 0);
}

void tour_use_cover(ID3D11PixelShader *shader)
{
    ID3D11DeviceContext_IASetInputLayout(context, NULL);
    ID3D11DeviceContext_VSSetShader(context, cover, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
}

void tour_show(ID3D11ShaderResourceView *view, int tile)
{
    tour_use_cover(textured);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &nearest);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    draw_tile(tile, TOUR_COLUMNS);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &(ID3D11ShaderResourceView *){NULL});
}

D3D11_MAPPED_SUBRESOURCE tour_map(ID3D11DeviceContext *any, void *resource, UINT part,
                                  D3D11_MAP how)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(any, resource, part, how, 0, &mapped));
    return mapped;
}

void tour_unmap(ID3D11DeviceContext *any, void *resource, UINT part)
{
    ID3D11DeviceContext_Unmap(any, resource, part);
}

static uint32_t mix(uint32_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = hash * 1000003u + ((const uint8_t *)bytes)[i];
    return hash;
}

void tour_report(const char *name, const void *bytes, size_t size)
{
    report_line("%s: %08x", name, mix(0, bytes, size));
}

void tour_report_buffer(const char *name, void *buffer, UINT size)
{
    void *bytes = malloc(size);
    REQUIRE(bytes);
    draw_read_buffer(buffer, bytes, size);
    tour_report(name, bytes, size);
    free(bytes);
}

void tour_report_texture(const char *name, void *texture, DXGI_FORMAT format, int size)
{
    void *copy = make_texture((D3D11_TEXTURE2D_DESC){size, size, .Format = format,
                                                     .Usage = D3D11_USAGE_STAGING,
                                                     .CPUAccessFlags = D3D11_CPU_ACCESS_READ},
                              NULL, 0);
    ID3D11DeviceContext_CopySubresourceRegion(context, copy, 0, 0, 0, 0, texture, 0, NULL);
    D3D11_MAPPED_SUBRESOURCE mapped = tour_map(context, copy, 0, D3D11_MAP_READ);
    uint32_t hash = 0;
    for (size_t y = 0; y < (size_t)size; y++)
        hash = mix(hash, (char *)mapped.pData + y * mapped.RowPitch, (size_t)size * 4);
    tour_unmap(context, copy, 0);
    RELEASE(copy);
    report_line("%s: %08x", name, hash);
}

/* A scene's variant is the number of its one part, from 1, or 0 for all. */
static bool has(int part)
{
    return parts[part]->apis & stage.api &&
           (!stage.scene->variant || stage.scene->variant == part + 1);
}

static void leave(int frame)
{
    for (int i = COUNT(parts); i--;) {
        if (has(i) && parts[i]->leave) {
            tour_reset();
            parts[i]->leave(frame);
        }
    }
}

static void set_up(void)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT},
        {"COLOR", .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
         .AlignedByteOffset = offsetof(struct vertex, color)},
    };
    cover = make_vertex_shader(SHADER(cover_vertex));
    textured = make_pixel_shader(SHADER(texture_pixel));
    colored_vertices = make_vertex_shader(SHADER(colored_vertex));
    colored_pixels = make_pixel_shader(SHADER(colored_pixel));
    colored_layout = make_layout(SHADER(colored_vertex), elements, COUNT(elements));
    nearest = make_sampler(D3D11_FILTER_MIN_MAG_MIP_POINT);
    two_sided = make_rasterizer((D3D11_RASTERIZER_DESC){.MultisampleEnable = TRUE});
    for (int i = 0; i < COUNT(parts); i++) {
        tour_reset();
        if (has(i))
            parts[i]->set_up();
    }
    leave(0);
}

static void draw(int frame)
{
    draw_background(frame);
    for (int i = 0; i < COUNT(parts); i++) {
        if (i)
            tour_reset();
        if (has(i))
            parts[i]->draw(frame);
    }
}

#define TOUR(name_, apis_, variant_)                                                               \
    {                                                                                              \
        .name = (name_), .apis = (apis_), .set_up = set_up, .draw = draw, .before_present = leave, \
        .variant = (variant_), .special = (variant_) != 0                                          \
    }

const struct scene tour_scenes[] = {
    TOUR("tour", API_ALL, 0),
    TOUR("tour_state", API_ALL, 1),
    TOUR("tour_streams", API_ALL, 2),
    TOUR("tour_textures", API_ALL, 3),
    TOUR("tour_samples", API_ALL, 4),
    TOUR("tour_maps", API_ALL, 5),
    TOUR("tour_lists", API_D3D11 | API_D3D11_10_0, 7),
    TOUR("tour_unordered", API_D3D11, 6),
    {0},
};
