/*
 * A frame's first draw uses only what the frame before left bound, and most of that the program has
 * already released. It also prints what the hooks must not change: bindings and reference counts.
 */

#include "tour.h"

enum {
    SIDE = 8,
    LAST_STREAM = 15,
    LAST_CONSTANTS = 13,
    LAST_VIEW = 127,
    LAST_SAMPLER = 15,
    SECOND_RANGE = 16, /* in constants */
};

static ID3D11Texture2D *second_target;
static ID3D11RenderTargetView *second_view;
static ID3D11Buffer *kept_constants;
static ID3D11ShaderResourceView *views[5];

static ID3D11ShaderResourceView *view_of(void *resource, D3D11_SHADER_RESOURCE_VIEW_DESC view)
{
    ID3D11ShaderResourceView *made;
    view.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
    CHECK(ID3D11Device_CreateShaderResourceView(device, resource, &view, &made));
    RELEASE(resource);
    return made;
}

static void make_views(void)
{
    D3D11_SUBRESOURCE_DATA data[12];
    const uint8_t *noise = pattern_bytes(1);
    for (int i = 0; i < COUNT(data); i++)
        data[i] = (D3D11_SUBRESOURCE_DATA){noise + 260 * (size_t)i, SIDE * 4, SIDE * SIDE * 4};
    const DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_TYPELESS;
    const D3D11_USAGE usage = D3D11_USAGE_IMMUTABLE;
    const UINT bind = D3D11_BIND_SHADER_RESOURCE;
    D3D11_TEXTURE1D_DESC lines = {SIDE, 2, 3, format, usage, .BindFlags = bind};
    D3D11_TEXTURE2D_DESC layers = {SIDE, SIDE, 2, 6, format, {1, 0}, usage, .BindFlags = bind};
    D3D11_TEXTURE3D_DESC volume = {SIDE, SIDE, SIDE, 2, format, usage, .BindFlags = bind};
    void *made;

    CHECK(ID3D11Device_CreateTexture1D(device, &lines, data, (void *)&made));
    views[0] = view_of(
        made, (D3D11_SHADER_RESOURCE_VIEW_DESC){.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE1DARRAY,
                                                .Texture1DArray = {1, 1, 1, 2}});
    CHECK(ID3D11Device_CreateTexture2D(device, &layers, data, (void *)&made));
    views[1] = view_of(
        made, (D3D11_SHADER_RESOURCE_VIEW_DESC){.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                                .Texture2DArray = {1, 1, 3, 2}});
    /* Direct3D 10 has the same bit for a cube. */
    layers.MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE;
    CHECK(ID3D11Device_CreateTexture2D(device, &layers, data, (void *)&made));
    views[2] =
        view_of(made, (D3D11_SHADER_RESOURCE_VIEW_DESC){
                          .ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE, .TextureCube = {0, 2}});
    CHECK(ID3D11Device_CreateTexture3D(device, &volume, data, (void *)&made));
    views[3] =
        view_of(made, (D3D11_SHADER_RESOURCE_VIEW_DESC){
                          .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D, .Texture3D = {0, 2}});
    views[4] = view_of(make_buffer(bind, 1024, noise),
                       (D3D11_SHADER_RESOURCE_VIEW_DESC){
                           .ViewDimension = D3D11_SRV_DIMENSION_BUFFER, .Buffer = {{16}, {64}}});
}

static void set_up(void)
{
    make_views();
    second_target =
        make_texture((D3D11_TEXTURE2D_DESC){.BindFlags = D3D11_BIND_RENDER_TARGET}, NULL, 0);
    make_name(second_target, "second target");
    second_view = make_target_view(second_target);
    ID3D11DeviceContext_ClearRenderTargetView(context, second_view, (float[4]){0});
    kept_constants = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, (float[4]){0.9f, 0.8f, 1, 1});
}

static void leave_input(int frame)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT},
        {"COLOR", 0, DXGI_FORMAT_R8G8B8A8_UNORM, LAST_STREAM, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1},
    };
    static const float corners[] = {9, 9, -1, -1, -1, 1, 1, -1, 1, 0.5f};
    static const uint16_t indices[] = {9, 9, 0, 1, 2, 3};
    ID3D11InputLayout *layout = make_layout(SHADER(inherited_vertex), elements, COUNT(elements));
    ID3D11Buffer *places = make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof corners, corners);
    ID3D11Buffer *colors = make_buffer(D3D11_BIND_VERTEX_BUFFER, 64, pattern_bytes(frame + 1));
    ID3D11Buffer *order = make_buffer(D3D11_BIND_INDEX_BUFFER, sizeof indices, indices);
    make_name(colors, "released colors");
    ID3D11DeviceContext_IASetInputLayout(context, layout);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &places, &(UINT){8}, &(UINT){8});
    ID3D11DeviceContext_IASetVertexBuffers(context, LAST_STREAM, 1, &colors, &(UINT){12},
                                           &(UINT){4});
    ID3D11DeviceContext_IASetIndexBuffer(context, order, DXGI_FORMAT_R16_UINT, 4);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    RELEASE(layout);
    RELEASE(places);
    RELEASE(colors);
    RELEASE(order);
}

static void leave_constants(int frame)
{
    float values[2 * SECOND_RANGE][4] = {{0.1f, 0, 0, 0}, [SECOND_RANGE] = {0, frame / 16.0f}};
    ID3D11Buffer *constants = make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof values, values);
    ID3D11DeviceContext1 *newer;
    if (!stage_is_d3d10() && SUCCEEDED(ID3D11DeviceContext_QueryInterface(
                                 context, &IID_ID3D11DeviceContext1, (void **)&newer))) {
        ID3D11DeviceContext1_VSSetConstantBuffers1(newer, LAST_CONSTANTS, 1, &constants,
                                                   &(UINT){SECOND_RANGE}, &(UINT){SECOND_RANGE});
        RELEASE(newer);
    } else {
        ID3D11DeviceContext_VSSetConstantBuffers(context, LAST_CONSTANTS, 1, &constants);
    }
    ID3D11DeviceContext_GSSetConstantBuffers(context, 2, 1, &kept_constants);
    RELEASE(constants);
}

static void leave_shaders(void)
{
    static ID3D11VertexShader *vertex;
    static ID3D11GeometryShader *geometry;
    static ID3D11PixelShader *pixel;
    if (!vertex) {
        vertex = make_vertex_shader(SHADER(inherited_vertex));
        geometry = make_geometry_shader(SHADER(inherited_geometry));
        pixel = make_pixel_shader(SHADER(inherited_pixel));
    }
    ID3D11SamplerState *sampler = make_sampler(D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT);
    ID3D11DeviceContext_VSSetShader(context, vertex, NULL, 0);
    ID3D11DeviceContext_GSSetShader(context, geometry, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pixel, NULL, 0);
    ID3D11DeviceContext_PSSetShaderResources(context, 1, 4, views);
    ID3D11DeviceContext_PSSetShaderResources(context, LAST_VIEW, 1, &views[4]);
    ID3D11DeviceContext_PSSetSamplers(context, LAST_SAMPLER, 1, &sampler);
    RELEASE(sampler);
}

static void leave_output(int frame)
{
    ID3D11RasterizerState *rasterizer = make_rasterizer(
        (D3D11_RASTERIZER_DESC){.ScissorEnable = TRUE, .CullMode = D3D11_CULL_BACK});
    ID3D11BlendState *blend = make_blend((D3D11_RENDER_TARGET_BLEND_DESC){
        TRUE, D3D11_BLEND_BLEND_FACTOR, D3D11_BLEND_INV_BLEND_FACTOR, .RenderTargetWriteMask = 15});
    /* Each tile is drawn twice, and the second passes only if the reference is more than 1. */
    ID3D11DepthStencilState *tests = make_depth_stencil(
        (D3D11_DEPTH_STENCIL_DESC){.StencilEnable = TRUE,
                                   .StencilReadMask = 0xff,
                                   .StencilWriteMask = 0xff,
                                   .FrontFace = {.StencilPassOp = D3D11_STENCIL_OP_INCR,
                                                 .StencilFunc = D3D11_COMPARISON_GREATER}});
    const D3D11_VIEWPORT viewports[] = {{0, 0, 30, 30, 0, 1}, {32, 0, 30, 30, 0.25f, 0.5f}};
    const D3D11_RECT scissors[] = {{2, 2, 26, 30}, {32, 4 + frame % 4, 60, 24}};
    const float factor[] = {0.5f, 0.75f, 0.25f, 1};
    ID3D11RenderTargetView *targets[] = {stage.target, second_view};
    ID3D11DeviceContext_RSSetState(context, rasterizer);
    ID3D11DeviceContext_RSSetViewports(context, COUNT(viewports), viewports);
    ID3D11DeviceContext_RSSetScissorRects(context, COUNT(scissors), scissors);
    ID3D11DeviceContext_OMSetBlendState(context, blend, factor, 1);
    ID3D11DeviceContext_OMSetDepthStencilState(context, tests, 2);
    ID3D11DeviceContext_OMSetRenderTargets(context, COUNT(targets), targets, stage.depth);
    RELEASE(rasterizer);
    RELEASE(blend);
    RELEASE(tests);
}

static void leave(int frame)
{
    leave_input(frame);
    leave_constants(frame);
    leave_shaders();
    leave_output(frame);
    stage_begin_marker("Inherited");
}

static unsigned count_references(void *object)
{
    IUnknown_AddRef((IUnknown *)object);
    return RELEASE(object);
}

static void report_bindings(void)
{
    ID3D11Buffer *colors, *constants;
    ID3D11RenderTargetView *targets[2];
    UINT stride, offset, reference;
    ID3D11DepthStencilState *tests;
    ID3D11DeviceContext_IAGetVertexBuffers(context, LAST_STREAM, 1, &colors, &stride, &offset);
    ID3D11DeviceContext_GSGetConstantBuffers(context, 2, 1, &constants);
    ID3D11DeviceContext_OMGetRenderTargets(context, 2, targets, NULL);
    ID3D11DeviceContext_OMGetDepthStencilState(context, &tests, &reference);
    REQUIRE(constants == kept_constants && targets[0] == stage.target && targets[1] == second_view);
    report_line("bound: %u %u %u", stride, offset, reference);
    void *objects[] = {colors, constants, targets[0], targets[1], tests};
    for (int i = 0; i < COUNT(objects); i++)
        report_line("references %d: %u", i, (unsigned)RELEASE(objects[i]));
    report_line("references of the device: %u, and of the back buffer: %u",
                count_references(stage.real_device), count_references(stage.back_buffer));
}

static void draw(int frame)
{
    (void)frame;
    ID3D11DeviceContext_DrawIndexedInstanced(context, 4, 2, 0, 0, 0);
    stage_end_marker();
    report_bindings();
    tour_report_texture("second target", second_target, DXGI_FORMAT_R8G8B8A8_UNORM, WINDOW_SIZE);
}

const struct part state_part = {API_ALL, set_up, draw, leave};
