#include "d3d_scene.h"

#include "../gpa/stage.h"

#define SHADER(kind, name)                                                                \
    ({                                                                                    \
        extern const uint32_t name[];                                                     \
        ID3D11##kind##Shader *shader;                                                     \
        CHECK(ID3D11Device_Create##kind##Shader(device, name, (name)[6], NULL, &shader)); \
        shader;                                                                           \
    })

struct scene scene;
ID3D11Device *device;
ID3D11DeviceContext *immediate;

// What each test starts with. It goes with the process.
static struct {
    ID3D11RenderTargetView *target;
    ID3D11DepthStencilView *depth;
    ID3D11RasterizerState *rasterizer;
    ID3D11DepthStencilState *no_depth;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    ID3D11Buffer *constants;
    ULONG references; // to the device, when the counter context had been made
} usual;

ID3D11Buffer *d3d_scene_buffer(UINT bind, UINT size, const void *contents)
{
    ID3D11Buffer *buffer;
    D3D11_SUBRESOURCE_DATA data = {.pSysMem = contents};
    CHECK(ID3D11Device_CreateBuffer(device, (&(D3D11_BUFFER_DESC){size, .BindFlags = bind}),
                                    contents ? &data : NULL, &buffer));
    return buffer;
}

static ID3D11Resource *make_texture(DXGI_FORMAT format, UINT bind)
{
    ID3D11Texture2D *texture;
    D3D11_TEXTURE2D_DESC description = {SIDE, SIDE, 1, 1, format, {1, 0}, .BindFlags = bind};
    CHECK(ID3D11Device_CreateTexture2D(device, &description, NULL, &texture));
    return (ID3D11Resource *)texture;
}

static ID3D11RasterizerState *make_rasterizer(D3D11_CULL_MODE culling)
{
    ID3D11RasterizerState *state;
    D3D11_RASTERIZER_DESC description = {D3D11_FILL_SOLID, culling, .FrontCounterClockwise = TRUE,
                                         .DepthClipEnable = TRUE, .ScissorEnable = TRUE};
    CHECK(ID3D11Device_CreateRasterizerState(device, &description, &state));
    return state;
}

void d3d_scene_make_device(D3D_FEATURE_LEVEL level)
{
    CHECK(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1, D3D11_SDK_VERSION,
                            &device, NULL, &immediate));
    CHECK(ID3D11Device_CreateRenderTargetView(
        device, make_texture(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET), NULL,
        &usual.target));
    CHECK(ID3D11Device_CreateDepthStencilView(
        device, make_texture(DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL), NULL, &usual.depth));
    CHECK(ID3D11Device_CreateDepthStencilState(device, &(D3D11_DEPTH_STENCIL_DESC){0},
                                               &usual.no_depth));
    usual.rasterizer = make_rasterizer(D3D11_CULL_NONE);
    usual.vertex = SHADER(Vertex, quad_vertex);
    usual.pixel = SHADER(Pixel, loop_pixel);
    usual.constants = d3d_scene_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, NULL);
}

void d3d_scene_prepare(ID3D11DeviceContext *context)
{
    ID3D11DeviceContext_ClearState(context);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &usual.target, usual.depth);
    ID3D11DeviceContext_OMSetDepthStencilState(context, usual.no_depth, 0);
    ID3D11DeviceContext_RSSetState(context, usual.rasterizer);
    ID3D11DeviceContext_RSSetViewports(context, 1, (&(D3D11_VIEWPORT){0, 0, SIDE, SIDE, 0, 1}));
    ID3D11DeviceContext_RSSetScissorRects(context, 1, (&(D3D11_RECT){0, 0, 8, 8}));
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, usual.vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, usual.pixel, NULL, 0);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &usual.constants);
}

static ULONG count_references(void)
{
    ID3D11Device_AddRef(device);
    return ID3D11Device_Release(device);
}

int scene_open(void **state)
{
    (void)state;
    expect_listen();
    d3d_scene_prepare(immediate);
    ID3D11DeviceContext_ClearDepthStencilView(immediate, usual.depth, D3D11_CLEAR_DEPTH, 1, 0);
    scene_set_load(0);
    enum drawscope_status status = stage_create_counters(&scene.context);
    usual.references = count_references();
    return status;
}

int scene_close(void **state)
{
    (void)state;
    return drawscope_context_destroy(scene.context);
}

bool scene_runs_on(const char *driver)
{
    return !strcmp(driver, "llvmpipe");
}

// Each of a device's objects holds a reference to it.
unsigned scene_count_queries(void)
{
    return count_references() - usual.references;
}

void scene_set_load(int rounds)
{
    ID3D11DeviceContext_UpdateSubresource(immediate, (ID3D11Resource *)usual.constants, 0, NULL,
                                          (int[4]){rounds}, 0, 0);
}

void scene_test_depth(void)
{
    ID3D11DeviceContext_OMSetDepthStencilState(immediate, NULL, 0);
}

void scene_flush(void)
{
    ID3D11DeviceContext_Flush(immediate);
}

void scene_finish(void)
{
    ID3D11Asynchronous *event;
    CHECK(ID3D11Device_CreateQuery(device, (&(D3D11_QUERY_DESC){D3D11_QUERY_EVENT, 0}),
                                   (ID3D11Query **)&event));
    ID3D11DeviceContext_End(immediate, event);
    while (ID3D11DeviceContext_GetData(immediate, event, NULL, 0, 0) == S_FALSE)
        Sleep(1);
    RELEASE(event);
}

void scene_draw(int quads, int side)
{
    ID3D11DeviceContext_RSSetScissorRects(immediate, 1, (&(D3D11_RECT){0, 0, side, side}));
    ID3D11DeviceContext_Draw(immediate, 6 * quads, 0);
}

void scene_draw_indexed(const uint16_t indices[6])
{
    ID3D11Buffer *buffer = d3d_scene_buffer(D3D11_BIND_INDEX_BUFFER, 6 * sizeof(*indices), indices);
    ID3D11DeviceContext_IASetIndexBuffer(immediate, buffer, DXGI_FORMAT_R16_UINT, 0);
    ID3D11DeviceContext_DrawIndexed(immediate, 6, 0, 0);
}

void scene_draw_triangle(const float places[6])
{
    float rows[3][4] = {{places[0], places[1]}, {places[2], places[3]}, {places[4], places[5]}};
    ID3D11Buffer *buffer = d3d_scene_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(rows), rows);
    ID3D11DeviceContext_VSSetConstantBuffers(immediate, 0, 1, &buffer);
    ID3D11DeviceContext_VSSetShader(immediate, SHADER(Vertex, placed_vertex), NULL, 0);
    ID3D11DeviceContext_RSSetState(immediate, make_rasterizer(D3D11_CULL_BACK));
    ID3D11DeviceContext_Draw(immediate, 3, 0);
}

static void draw_points(ID3D11GeometryShader *shader, int points)
{
    ID3D11DeviceContext_GSSetShader(immediate, shader, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(immediate, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
    ID3D11DeviceContext_Draw(immediate, points, 0);
}

void scene_draw_points(int points)
{
    draw_points(SHADER(Geometry, strip_geometry), points);
}

void d3d_scene_stream_points(int points, UINT room)
{
    extern const uint32_t point_geometry[];
    ID3D11GeometryShader *shader;
    CHECK(ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device, point_geometry, point_geometry[6],
        (&(D3D11_SO_DECLARATION_ENTRY){0, "SV_Position", 0, 0, 4, 0}), 1, &(UINT){16}, 1, 0, NULL,
        &shader));
    ID3D11Buffer *buffer = d3d_scene_buffer(D3D11_BIND_STREAM_OUTPUT, room, NULL);
    ID3D11DeviceContext_SOSetTargets(immediate, 1, &buffer, &(UINT){0});
    draw_points(shader, points);
    d3d_scene_prepare(immediate);
}

void scene_draw_patches(int patches)
{
    ID3D11DeviceContext_HSSetShader(immediate, SHADER(Hull, quad_hull), NULL, 0);
    ID3D11DeviceContext_DSSetShader(immediate, SHADER(Domain, quad_domain), NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(immediate,
                                               D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
    ID3D11DeviceContext_Draw(immediate, 3 * patches, 0);
}

void scene_dispatch(int x, int y)
{
    ID3D11DeviceContext_CSSetShader(immediate, SHADER(Compute, idle_compute), NULL, 0);
    ID3D11DeviceContext_Dispatch(immediate, x, y, 1);
}

int stage_connect(void **state)
{
    (void)state;
    drawscope_set_log(NULL, NULL);
    return GPA_RegisterLoggingCallback(GPA_LOGGING_ALL, stage_record);
}

void *stage_create_context(void)
{
    d3d_scene_prepare(immediate);
    scene_set_load(0);
    ID3D11DeviceContext_VSSetShader(immediate, SHADER(Vertex, cover_vertex), NULL, 0);
    ID3D11DeviceContext_RSSetViewports(immediate, 1, (&(D3D11_VIEWPORT){0, 0, 8, 8, 0, 1}));
    usual.references = count_references();
    return device;
}

// A closed context holds on to nothing.
void stage_destroy_context(void *context)
{
    (void)context;
    assert_in_range(count_references(), 1, usual.references + 1);
}

enum drawscope_status stage_create_counters(drawscope_context *context)
{
    return drawscope_context_create_d3d11(&(struct drawscope_d3d11_setup){.device = device},
                                          context);
}

void stage_draw(int triangles)
{
    ID3D11DeviceContext_Draw(immediate, 3 * triangles, 0);
}

void stage_dispatch(int x, int y)
{
    scene_dispatch(x, y);
}
