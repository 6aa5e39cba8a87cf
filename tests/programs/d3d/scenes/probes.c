/* Draws that are hard to probe, for tests/blackbox/test_d3d_probes.py. Each is under a marker. */

#include "scene.h"

/* The window's draws each have a cell of this size, in rows of four. */
#define CELL 32

static ID3D11VertexShader *two_triangles, *clipped, *from_stream;
static ID3D11GeometryShader *to_layer, *streaming;
static ID3D11PixelShader *plain, *outputs, *faint, *discarding, *counting;
static ID3D11HullShader *hull;
static ID3D11DomainShader *domain;
static ID3D11Buffer *stream;
static ID3D11InputLayout *stream_layout;
static ID3D11BlendState *covering;
static ID3D11UnorderedAccessView *counters[2];

static struct offscreen {
    ID3D11Resource *texture;
    ID3D11RenderTargetView *target;
    ID3D11DepthStencilView *depth;
} samples, layers, integers;

static struct offscreen make_offscreen(const char *name, D3D11_TEXTURE2D_DESC description)
{
    description.BindFlags = D3D11_BIND_RENDER_TARGET;
    ID3D11Texture2D *color = make_texture(description, NULL, 0);
    make_name(color, name);
    description.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    description.Format = DXGI_FORMAT_D32_FLOAT;
    return (struct offscreen){(ID3D11Resource *)color, make_target_view(color),
                              make_depth_view(make_texture(description, NULL, 0))};
}

static ID3D11UnorderedAccessView *make_counter(UINT kind, DXGI_FORMAT format, UINT flags)
{
    D3D11_BUFFER_DESC buffer = {16, .BindFlags = D3D11_BIND_UNORDERED_ACCESS, .MiscFlags = kind,
                                .StructureByteStride = format ? 0 : 4};
    D3D11_UNORDERED_ACCESS_VIEW_DESC view = {format, D3D11_UAV_DIMENSION_BUFFER,
                                             .Buffer = {0, 4, flags}};
    ID3D11Buffer *made;
    ID3D11UnorderedAccessView *counter;
    CHECK(ID3D11Device_CreateBuffer(device, &buffer, NULL, &made));
    CHECK(ID3D11Device_CreateUnorderedAccessView(device, (ID3D11Resource *)made, &view, &counter));
    return counter;
}

static void set_up_stream(void)
{
    const uint32_t *passing = SHADER(probed_passing), *reading = SHADER(probed_streamed);
    D3D11_SO_DECLARATION_ENTRY position = {.SemanticName = "SV_Position", .ComponentCount = 4};
    D3D11_INPUT_ELEMENT_DESC element = {"POSITION", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT};
    CHECK(ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device, passing, shader_size(passing), &position, 1, &(UINT){16}, 1, 0, NULL, &streaming));
    stream = make_buffer(D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_VERTEX_BUFFER, 16 * 64, NULL);
    stream_layout = make_layout(reading, &element, 1);
    from_stream = make_vertex_shader(reading);
}

static void set_up_probes(void)
{
    two_triangles = make_vertex_shader(SHADER(probed_vertex));
    clipped = make_vertex_shader(SHADER(probed_clipped));
    to_layer = make_geometry_shader(SHADER(probed_layer));
    hull = make_hull_shader(SHADER(mesh_hull));
    domain = make_domain_shader(SHADER(mesh_domain));
    plain = make_pixel_shader(SHADER(probed_pixel));
    outputs = make_pixel_shader(SHADER(probed_outputs));
    faint = make_pixel_shader(SHADER(probed_faint));
    discarding = make_pixel_shader(SHADER(probed_discarding));
    counting = make_pixel_shader(SHADER(probed_counting));
    samples = make_offscreen("samples", (D3D11_TEXTURE2D_DESC){.SampleDesc.Count = 4});
    layers = make_offscreen("layers", (D3D11_TEXTURE2D_DESC){.ArraySize = 3});
    integers =
        make_offscreen("integers", (D3D11_TEXTURE2D_DESC){.Format = DXGI_FORMAT_R16G16B16A16_SINT});
    counters[0] = make_counter(D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS, DXGI_FORMAT_R32_TYPELESS,
                               D3D11_BUFFER_UAV_FLAG_RAW);
    counters[1] = make_counter(D3D11_RESOURCE_MISC_BUFFER_STRUCTURED, DXGI_FORMAT_UNKNOWN,
                               D3D11_BUFFER_UAV_FLAG_COUNTER);
    D3D11_BLEND_DESC coverage = {TRUE, .RenderTarget[0].RenderTargetWriteMask = 15};
    CHECK(ID3D11Device_CreateBlendState(device, &coverage, &covering));
    set_up_stream();
}

static void draw_marked(const char *marker, ID3D11PixelShader *pixel, int vertices)
{
    ID3D11DeviceContext_PSSetShader(context, pixel, NULL, 0);
    stage_begin_marker(marker);
    ID3D11DeviceContext_Draw(context, vertices, 0);
    stage_end_marker();
}

static void select_cell(int cell, int size)
{
    draw_select_rectangle(cell % 4 * CELL, cell / 4 * CELL, size, size);
}

static void begin_offscreen(const struct offscreen *offscreen)
{
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &offscreen->target, offscreen->depth);
    ID3D11DeviceContext_ClearRenderTargetView(context, offscreen->target, (float[4]){0});
    ID3D11DeviceContext_ClearDepthStencilView(context, offscreen->depth, D3D11_CLEAR_DEPTH, 1, 0);
    select_cell(0, CELL);
}

static void draw_offscreen(void)
{
    begin_offscreen(&samples);
    ID3D11DeviceContext_OMSetBlendState(context, covering, NULL, UINT_MAX);
    draw_marked("no coverage", faint, 3);
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, 0);
    draw_marked("no samples", plain, 3);
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, 1 << 2);
    draw_marked("one sample", plain, 6);
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, UINT_MAX);
    draw_marked("other samples", plain, 3);
    draw_marked("hidden samples", plain, 3);

    begin_offscreen(&layers);
    draw_marked("first layer", plain, 3);
    ID3D11DeviceContext_GSSetShader(context, to_layer, NULL, 0);
    draw_marked("last layer", plain, 6);
    draw_marked("hidden layer", plain, 3);
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
    begin_offscreen(&integers);
}

/* The second draw appends, so the triangle at 0.25 is the buffer's third. */
static void draw_streams(void)
{
    ID3D11DeviceContext_GSSetShader(context, streaming, NULL, 0);
    ID3D11DeviceContext_SOSetTargets(context, 1, &stream, &(UINT){0});
    select_cell(3, CELL);
    draw_marked("streams", plain, 3);
    draw_marked("appends", plain, 6);
    ID3D11DeviceContext_SOSetTargets(context, 0, NULL, NULL);
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
    draw_bind_vertices(stream, 16);
    ID3D11DeviceContext_IASetInputLayout(context, stream_layout);
    ID3D11DeviceContext_VSSetShader(context, from_stream, NULL, 0);
    select_cell(4, CELL);
    draw_marked("streamed", plain, 9);
    draw_bind_vertices(NULL, 0);
    ID3D11DeviceContext_IASetInputLayout(context, NULL);
    ID3D11DeviceContext_VSSetShader(context, two_triangles, NULL, 0);
}

/* Each draw has one pixel. */
static void draw_counts(void)
{
    ID3D11DeviceContext_ClearUnorderedAccessViewUint(context, counters[0], (UINT[4]){0});
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        context, 1, &stage.target, NULL, 1, COUNT(counters), counters, (UINT[2]){0});
    select_cell(5, 1);
    draw_marked("counts", counting, 3);
    draw_marked("counts again", counting, 3);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(context, 1, &stage.target,
                                                                  stage.depth, 1, 0, NULL, NULL);
}

/* Of these four in one cell, all but the last pass the depth test. */
static void draw_overdrawn(void)
{
    select_cell(6, CELL);
    draw_marked("discards", discarding, 3);
    draw_marked("after the discard", plain, 3);
    stage_begin_marker("clears stencil");
    ID3D11DeviceContext_ClearDepthStencilView(context, stage.depth, D3D11_CLEAR_STENCIL, 1, 0);
    stage_end_marker();
    stage_begin_marker("clears depth");
    ID3D11DeviceContext_ClearDepthStencilView(context, stage.depth, D3D11_CLEAR_DEPTH, 1, 0);
    stage_end_marker();
    draw_marked("no pixel shader", NULL, 3);
    draw_marked("behind", plain, 3);
}

static void draw_patches(void)
{
    select_cell(7, CELL);
    ID3D11DeviceContext_HSSetShader(context, hull, NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, domain, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context,
                                               D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
    draw_marked("patches", plain, 6);
    ID3D11DeviceContext_HSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

static void draw_probes(int frame)
{
    ID3D11DeviceContext_VSSetShader(context, two_triangles, NULL, 0);
    draw_offscreen();
    stage_bind_window();
    draw_background(frame);

    select_cell(0, CELL);
    ID3D11DeviceContext_VSSetShader(context, clipped, NULL, 0);
    draw_marked("clipped", plain, 3);
    ID3D11DeviceContext_VSSetShader(context, two_triangles, NULL, 0);
    select_cell(1, CELL);
    ID3D11DeviceContext_OMSetRenderTargets(
        context, 2, ((ID3D11RenderTargetView *[]){stage.target, integers.target}), stage.depth);
    draw_marked("outputs", outputs, 3);
    stage_bind_window();
    draw_streams();
    draw_counts();
    draw_overdrawn();
    draw_patches();

    stage_begin_marker("copies");
    ID3D11DeviceContext_CopySubresourceRegion(context, (ID3D11Resource *)stage.back_buffer, 0, 0,
                                              2 * CELL, 0, layers.texture, 2,
                                              &((D3D11_BOX){0, 0, 0, CELL, CELL, 1}));
    stage_end_marker();
}

const struct scene probes_scenes[] = {
    {"probed", API_D3D11, .set_up = set_up_probes, .draw = draw_probes, .special = true},
    {0},
};
