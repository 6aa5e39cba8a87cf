/* Frames whose counts and faults are known, for the tests of the profiler. */

#include "scene.h"

#include <stdlib.h>

enum {
    LARGE_SIZE = 1024,
    LAYERS = 4,
    SMALL_DRAWS = 60
};

static ID3D11PixelShader *plain, *textured;
static ID3D11Resource *numbers, *staging;

static ID3D11PixelShader *named_shader(const uint32_t *code, const char *name)
{
    ID3D11PixelShader *shader = make_pixel_shader(code);
    make_name(shader, name);
    return shader;
}

static ID3D11ShaderResourceView *make_large_texture(void)
{
    uint32_t *noise = malloc(sizeof *noise * LARGE_SIZE * LARGE_SIZE);
    REQUIRE(noise);
    for (uint32_t i = 0; i < LARGE_SIZE * LARGE_SIZE; i++)
        noise[i] = i % 251 * 0x9e3779b9;
    ID3D11Texture2D *large = make_texture(
        (D3D11_TEXTURE2D_DESC){LARGE_SIZE, LARGE_SIZE, .BindFlags = D3D11_BIND_SHADER_RESOURCE},
        noise, LARGE_SIZE * sizeof *noise);
    free(noise);
    make_name(large, "large");
    return make_resource_view(large);
}

static void set_up_waste(void)
{
    plain = named_shader(SHADER(uv_pixel), "plain");
    textured = named_shader(SHADER(texture_pixel), "textured");
    ID3D11ShaderResourceView *large = make_large_texture();
    ID3D11SamplerState *sampler = make_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &large);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
    ID3D11DeviceContext_VSSetShader(context, make_vertex_shader(SHADER(cover_vertex)), NULL, 0);
    ID3D11DeviceContext_OMSetDepthStencilState(
        context, make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){.DepthEnable = FALSE}), 0);

    numbers = (ID3D11Resource *)make_buffer(D3D11_BIND_VERTEX_BUFFER, 16, pattern_bytes(1));
    D3D11_BUFFER_DESC readable = {16, D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    CHECK(ID3D11Device_CreateBuffer(device, &readable, NULL, (ID3D11Buffer **)&staging));
}

static void read_staging(void)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped));
    ID3D11DeviceContext_Unmap(context, staging, 0);
}

static void draw_in(int x, int y, int side)
{
    draw_select_rectangle(x, y, side, side);
    ID3D11DeviceContext_Draw(context, 3, 0);
}

/* blackbox/test_analyze.py knows this frame, and the like of it in the other APIs. */
static void draw_waste(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_CopyResource(context, staging, numbers);
    draw_select_rectangle(0, 0, WINDOW_SIZE, WINDOW_SIZE);
    for (int layer = 0; layer < LAYERS; layer++) {
        ID3D11DeviceContext_PSSetShader(context, plain, NULL, 0);
        ID3D11DeviceContext_Draw(context, 3, 0);
    }
    draw_in(WINDOW_SIZE, 0, 8);
    read_staging();
    for (int i = 0; i < SMALL_DRAWS; i++)
        draw_in(2 * i, 0, 2);
    ID3D11DeviceContext_PSSetShader(context, textured, NULL, 0);
    draw_in(0, 32, 32);
}

static ID3D11ShaderResourceView *picture;
static ID3D11RenderTargetView *canvas;
static ID3D11Asynchronous *occlusion;
static ID3D11PixelShader *storer;
static ID3D11UnorderedAccessView *stored;
static ID3D11Buffer *arguments;

static void set_up_thrift(void)
{
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 0};
    /* A draw of indices, and a dispatch. */
    static const uint32_t numbers_of_work[] = {6, 5, 0, 0, 0, 2, 3, 4};
    set_up_waste();
    D3D11_TEXTURE2D_DESC description = {LARGE_SIZE / 2, LARGE_SIZE / 2,
                                        .BindFlags =
                                            D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET};
    ID3D11Texture2D *texture = make_texture(description, NULL, 0);
    picture = make_resource_view(texture);
    canvas = make_target_view(texture);
    description.BindFlags = D3D11_BIND_UNORDERED_ACCESS;
    CHECK(ID3D11Device_CreateUnorderedAccessView(
        device, (ID3D11Resource *)make_texture(description, NULL, 0), NULL, &stored));
    storer = make_pixel_shader(SHADER(storing_pixel));
    CHECK(ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = D3D11_QUERY_OCCLUSION},
                                   (ID3D11Query **)&occlusion));
    D3D11_BUFFER_DESC indirect = {sizeof numbers_of_work,
                                  .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS};
    CHECK(ID3D11Device_CreateBuffer(
        device, &indirect, &(D3D11_SUBRESOURCE_DATA){.pSysMem = numbers_of_work}, &arguments));
    ID3D11DeviceContext_IASetIndexBuffer(
        context, make_buffer(D3D11_BIND_INDEX_BUFFER, sizeof indices, indices),
        DXGI_FORMAT_R16_UINT, 0);
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(SHADER(idle_compute)), NULL, 0);
}

/* Each part looks like a fault, and is none. blackbox/test_d3d_profile.py works its counts out. */
static void draw_thrift(int frame)
{
    /* What it reads was copied a frame ago. */
    draw_background(frame);
    read_staging();
    /* Drawing to the picture unbinds it, so it has to be bound again. */
    for (int pass = 0; pass < 2; pass++) {
        ID3D11DeviceContext_OMSetRenderTargets(context, 1, &canvas, NULL);
        ID3D11DeviceContext_PSSetShader(context, plain, NULL, 0);
        draw_in(0, 0, 8);
        ID3D11DeviceContext_OMSetRenderTargets(context, 1, &stage.target, stage.depth);
        ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &picture);
        ID3D11DeviceContext_PSSetShader(context, textured, NULL, 0);
        draw_in(0, 0, 4);
    }
    ID3D11DeviceContext_Begin(context, occlusion);
    ID3D11DeviceContext_DrawIndexedInstancedIndirect(context, arguments, 0);
    draw_in(WINDOW_SIZE, 0, 8);
    ID3D11DeviceContext_End(context, occlusion);
    CHECK(ID3D11DeviceContext_GetData(context, occlusion, NULL, 0, 0));
    ID3D11DeviceContext_Draw(context, 0, 0);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(context, 1, &stage.target,
                                                                  stage.depth, 1, 1, &stored, NULL);
    ID3D11DeviceContext_PSSetShader(context, storer, NULL, 0);
    draw_in(0, 0, 2);
    ID3D11DeviceContext_Dispatch(context, 3, 2, 1);
    ID3D11DeviceContext_DispatchIndirect(context, arguments, 5 * sizeof(uint32_t));
    ID3D11DeviceContext_CopyResource(context, staging, numbers);
}

static ID3D11VertexShader *cover, *orbiter;
static ID3D11PixelShader *looper;

static void set_up_bottlenecks(void)
{
    set_up_waste();
    ID3D11SamplerState *sampler;
    D3D11_SAMPLER_DESC anisotropic = {D3D11_FILTER_ANISOTROPIC,   D3D11_TEXTURE_ADDRESS_WRAP,
                                      D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_WRAP,
                                      .MaxAnisotropy = 16,        .MaxLOD = D3D11_FLOAT32_MAX};
    CHECK(ID3D11Device_CreateSamplerState(device, &anisotropic, &sampler));
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
    cover = make_vertex_shader(SHADER(cover_vertex));
    orbiter = make_vertex_shader(SHADER(orbit_vertex));
    looper = make_pixel_shader(SHADER(orbit_pixel));
}

static void draw_load(const char *bound, ID3D11VertexShader *vertex, ID3D11PixelShader *pixel,
                      UINT instances)
{
    stage_begin_marker(bound);
    ID3D11DeviceContext_VSSetShader(context, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pixel, NULL, 0);
    ID3D11DeviceContext_DrawInstanced(context, 3, instances, 0, 0);
    stage_end_marker();
}

/* Each draw is bound by what its marker names. */
static void draw_bottlenecks(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, UINT32_MAX);
    draw_load("vertex", orbiter, plain, 400);
    draw_load("fragment", cover, looper, 1);
    draw_load("texture", cover, textured, 2);
}

const struct scene waste_scenes[] = {
    {"waste", API_BOTH, .set_up = set_up_waste, .draw = draw_waste, .special = true},
    {"thrift", API_D3D11, .set_up = set_up_thrift, .draw = draw_thrift, .special = true},
    {"bottlenecks", API_BOTH, .set_up = set_up_bottlenecks, .draw = draw_bottlenecks,
     .special = true},
    {0},
};
