/*
 * Multisampled colour, depth and stencil that are drawn once. Under Direct3D 11 and 10 a query is
 * open across each present, and would count any draw that the hooks made to read them. The draws
 * depend on a predicate from the frame before.
 */

#include "tour.h"

enum {
    SIDE = 32,
    SAMPLES = 4,
};

static struct pair {
    DXGI_FORMAT color_format, depth_format;
    ID3D11ShaderResourceView *colors;
    ID3D11DepthStencilView *depth;
} pairs[] = {
    {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, .depth_format = DXGI_FORMAT_D24_UNORM_S8_UINT},
    {DXGI_FORMAT_R16G16B16A16_FLOAT, .depth_format = DXGI_FORMAT_D32_FLOAT_S8X24_UINT},
};

static ID3D11Buffer *triangles;
static ID3D11VertexShader *sloping;
static ID3D11PixelShader *each_sample;
static ID3D11DepthStencilState *same_again;
static ID3D11RenderTargetView *scratch_target;
static ID3D11ShaderResourceView *scratch_view;
static ID3D11Asynchronous *query;
static ID3D11Predicate *predicate;

static void *make_multisampled(DXGI_FORMAT format, UINT bind)
{
    return make_texture(
        (D3D11_TEXTURE2D_DESC){SIDE, SIDE, 1, 1, format, {SAMPLES, 0}, .BindFlags = bind}, NULL, 0);
}

static void make_color_views(DXGI_FORMAT format, ID3D11RenderTargetView **target,
                             ID3D11ShaderResourceView **view)
{
    static const float background[] = {0.1f, 0.2f, 0.3f, 1};
    bool is_typeless = format == DXGI_FORMAT_R16G16B16A16_FLOAT;
    void *texture = make_multisampled(is_typeless ? DXGI_FORMAT_R16G16B16A16_TYPELESS : format,
                                      D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE);
    D3D11_RENDER_TARGET_VIEW_DESC drawn = {format,
                                           .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMS};
    D3D11_SHADER_RESOURCE_VIEW_DESC read = {format,
                                            .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS};
    CHECK(ID3D11Device_CreateRenderTargetView(device, texture, &drawn, target));
    CHECK(ID3D11Device_CreateShaderResourceView(device, texture, &read, view));
    ID3D11DeviceContext_ClearRenderTargetView(context, *target, background);
}

static void draw_triangle(int index, ID3D11DepthStencilState *tests)
{
    tour_use_colored(context);
    ID3D11DeviceContext_VSSetShader(context, sloping, NULL, 0);
    draw_bind_vertices(triangles, sizeof(struct vertex));
    draw_select_rectangle(0, 0, SIDE, SIDE);
    ID3D11DeviceContext_OMSetDepthStencilState(context, tests, index ? 0x5a : 0xa5);
    ID3D11DeviceContext_Draw(context, 3, 3 * index);
}

static ID3D11DepthStencilState *make_tests(D3D11_COMPARISON_FUNC test, bool writes)
{
    return make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){
        TRUE, writes ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO, test, TRUE, 0xff,
        writes ? 0xff : 0,
        .FrontFace = {.StencilPassOp = D3D11_STENCIL_OP_REPLACE, .StencilFunc = test}});
}

static void set_up(void)
{
    struct vertex vertices[6];
    draw_make_triangle(vertices, 11);
    draw_make_triangle(vertices + 3, 12);
    triangles = make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof vertices, vertices);
    sloping = make_vertex_shader(SHADER(sloping_vertex));
    each_sample = make_pixel_shader(SHADER(each_sample_pixel));
    same_again = make_tests(D3D11_COMPARISON_EQUAL, false);
    make_color_views(DXGI_FORMAT_R8G8B8A8_UNORM, &scratch_target, &scratch_view);
    /* It has no relatives, and so no copy of it keeps its samples until a query has ended. */
    if (!(stage.api & API_BOTH))
        pairs[1].color_format = DXGI_FORMAT_R11G11B10_FLOAT;
    for (struct pair *pair = pairs; pair < pairs + COUNT(pairs); pair++) {
        ID3D11RenderTargetView *target;
        make_color_views(pair->color_format, &target, &pair->colors);
        pair->depth =
            make_depth_view(make_multisampled(pair->depth_format, D3D11_BIND_DEPTH_STENCIL));
        ID3D11DeviceContext_ClearDepthStencilView(context, pair->depth,
                                                  D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
        ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, pair->depth);
        for (int i = 0; i < 2; i++)
            draw_triangle(i, make_tests(D3D11_COMPARISON_ALWAYS, true));
    }
    D3D11_QUERY_DESC description = {.Query = D3D11_QUERY_OCCLUSION_PREDICATE};
    CHECK(ID3D11Device_CreatePredicate(device, &description, &predicate));
    if (stage.api & API_BOTH)
        query = make_query(D3D11_QUERY_OCCLUSION);
}

static void show(ID3D11ShaderResourceView *view, int tile)
{
    tour_reset();
    tour_use_cover(each_sample);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    draw_tile(tile, TOUR_COLUMNS);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &(ID3D11ShaderResourceView *){NULL});
}

static void draw(int frame)
{
    (void)frame;
    if (query) {
        uint64_t count;
        ID3D11DeviceContext_End(context, query);
        draw_read_query(query, &count, sizeof count);
        report_line("samples passed: %u", (unsigned)count);
    }
    ID3D11DeviceContext_SetPredication(context, predicate, TRUE);
    for (int i = 0; i < COUNT(pairs); i++) {
        show(pairs[i].colors, TILE_SAMPLES + 2 * i);
        /* A sample passes only if it has kept every bit of its depth and its stencil. */
        ID3D11DeviceContext_ClearRenderTargetView(context, scratch_target, (float[4]){0});
        ID3D11DeviceContext_OMSetRenderTargets(context, 1, &scratch_target, pairs[i].depth);
        draw_triangle(0, same_again);
        draw_triangle(1, same_again);
        show(scratch_view, TILE_SAMPLES + 2 * i + 1);
    }
    ID3D11DeviceContext_SetPredication(context, NULL, FALSE);
}

static void leave(int frame)
{
    (void)frame;
    ID3D11DeviceContext_Begin(context, (ID3D11Asynchronous *)predicate);
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)predicate);
    if (query)
        ID3D11DeviceContext_Begin(context, query);
}

const struct part samples_part = {API_ALL, set_up, draw, leave};
