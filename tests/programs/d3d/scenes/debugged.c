/* Shaders for the debugger to step through. Each action is in a marker that names it. */

#include "scene.h"

#include <d3dcompiler.h>
#include <string.h>

#define MARKED(name, action) (stage_begin_marker(name), action, stage_end_marker())

static ID3D11Buffer *make_described(const char *name, D3D11_BUFFER_DESC description,
                                    const void *contents)
{
    ID3D11Buffer *buffer;
    description.BindFlags = D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_SHADER_RESOURCE;
    description.MiscFlags |=
        description.StructureByteStride ? D3D11_RESOURCE_MISC_BUFFER_STRUCTURED : 0;
    CHECK(ID3D11Device_CreateBuffer(device, &description,
                                    &(D3D11_SUBRESOURCE_DATA){.pSysMem = contents}, &buffer));
    make_name(buffer, name);
    return buffer;
}

static ID3D11UnorderedAccessView *make_unordered(ID3D11Buffer *buffer, DXGI_FORMAT format,
                                                 D3D11_BUFFER_UAV range)
{
    ID3D11UnorderedAccessView *view;
    D3D11_UNORDERED_ACCESS_VIEW_DESC description = {format, D3D11_UAV_DIMENSION_BUFFER,
                                                    .Buffer = range};
    CHECK(ID3D11Device_CreateUnorderedAccessView(device, (ID3D11Resource *)buffer, &description,
                                                 &view));
    return view;
}

static ID3D11ShaderResourceView *make_view(void *resource,
                                           D3D11_SHADER_RESOURCE_VIEW_DESC description)
{
    ID3D11ShaderResourceView *view;
    CHECK(ID3D11Device_CreateShaderResourceView(device, resource, &description, &view));
    return view;
}

static void dispatch(const char *name, const uint32_t *code)
{
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(code), NULL, 0);
    MARKED(name, ID3D11DeviceContext_Dispatch(context, 1, 1, 1));
}

static ID3D11Buffer *bodies;

static void set_up_bodies(void)
{
    static const float start[2][7] = {{1, 2, 3, 10, 4, 0, -4}, {-1, -2, -3, 20, 8, 16, 0}};
    static const float step[5][4] = {{9}, {0.5f, 0.25f}, {10, 20, 30}, {9, 9}, {2, 1}};
    bodies = make_described(
        "bodies", (D3D11_BUFFER_DESC){sizeof start, .StructureByteStride = sizeof *start}, start);
    ID3D11UnorderedAccessView *view =
        make_unordered(bodies, DXGI_FORMAT_UNKNOWN, (D3D11_BUFFER_UAV){.NumElements = 2});
    ID3D11Buffer *constants = make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof step, step);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &constants);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &view, NULL);
}

static void dispatch_oddities(void)
{
    static const uint32_t zeros[36];
    static const uint8_t colors[] = {51, 102, 153, 255, 255, 204, 0, 51};
    ID3D11Buffer *words = make_described(
        "words",
        (D3D11_BUFFER_DESC){sizeof zeros, .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS},
        zeros);
    ID3D11UnorderedAccessView *written[] = {
        make_unordered(words, DXGI_FORMAT_R32_TYPELESS,
                       (D3D11_BUFFER_UAV){0, COUNT(zeros), D3D11_BUFFER_UAV_FLAG_RAW}),
        make_unordered(
            make_described("queue", (D3D11_BUFFER_DESC){16, .StructureByteStride = 4}, zeros),
            DXGI_FORMAT_UNKNOWN, (D3D11_BUFFER_UAV){0, 4, D3D11_BUFFER_UAV_FLAG_APPEND}),
        make_unordered(make_described("reversed", (D3D11_BUFFER_DESC){.ByteWidth = 20}, zeros),
                       DXGI_FORMAT_R8G8B8A8_UNORM, (D3D11_BUFFER_UAV){.NumElements = 5}),
    };
    ID3D11ShaderResourceView *read[] = {
        make_resource_view(bodies),
        make_view(make_buffer(D3D11_BIND_SHADER_RESOURCE, sizeof colors, colors),
                  (D3D11_SHADER_RESOURCE_VIEW_DESC){DXGI_FORMAT_R8G8B8A8_UNORM,
                                                    D3D11_SRV_DIMENSION_BUFFER,
                                                    .Buffer.NumElements = 2}),
    };
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, COUNT(written), written,
                                                  ((UINT[]){0, 2, 0}));
    ID3D11DeviceContext_CSSetShaderResources(context, 0, COUNT(read), read);
    dispatch("oddities", SHADER(oddities));
    dispatch("careless", SHADER(careless));
    dispatch("untranslated", SHADER(untranslated));
}

static void draw_bodies(int frame)
{
    float moved[2][7];
    dispatch("move", SHADER(move_bodies));
    draw_read_buffer(bodies, moved, sizeof moved);
    for (int i = 0; i < COUNT(moved); i++)
        report_line("body %g %g %g %g", moved[i][0], moved[i][1], moved[i][2], moved[i][3]);
    if (frame == 1)
        dispatch_oddities();
}

static void draw_lit(void)
{
    /* The first vertex is passed over by the base vertex, and the first turn by the first instance.
     */
    static const float corners[][3] = {{0}, {-0.9f, 1.6f, 2}, {0.9f, 0.8f, 1}, {-0.9f, -0.9f, 1}};
    static const float turns[][4] = {{0}, {1, 0.125f, -0.25f, 1}, {-0.25f, 0, 0, 0.25f}};
    static const float camera[5][4] = {
        {0}, {1, 0, 0, 0.0625f}, {0, 1}, {0, 0, 0.5f, -0.25f}, {0, 0, 1}};
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32B32_FLOAT},
        {"TURN", 0, DXGI_FORMAT_R32G32_FLOAT, 1, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1},
        {"TURN", 1, DXGI_FORMAT_R32G32_FLOAT, 1, 8, D3D11_INPUT_PER_INSTANCE_DATA, 1},
    };
    ID3D11Buffer *buffers[] = {make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof corners, corners),
                               make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof turns, turns)};
    ID3D11Buffer *constants = make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof camera, camera);
    ID3D11ShaderResourceView *picture = make_resource_view(
        make_texture((D3D11_TEXTURE2D_DESC){16, 16, .BindFlags = D3D11_BIND_SHADER_RESOURCE},
                     pattern_bytes(1), 64));
    ID3D11SamplerState *filter = make_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR);
    draw_use_shaders(SHADER(lit_vertex), SHADER(lit_pixel));
    ID3D11DeviceContext_IASetInputLayout(
        context, make_layout(SHADER(lit_vertex), elements, COUNT(elements)));
    ID3D11DeviceContext_IASetVertexBuffers(
        context, 0, 2, buffers, ((UINT[]){sizeof *corners, sizeof *turns}), (UINT[2]){0});
    ID3D11DeviceContext_IASetIndexBuffer(
        context, make_buffer(D3D11_BIND_INDEX_BUFFER, 8, (uint16_t[]){1, 2, 0, 0}),
        DXGI_FORMAT_R16_UINT, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 1, 1, &constants);
    ID3D11DeviceContext_PSSetShaderResources(context, 3, 1, &picture);
    ID3D11DeviceContext_PSSetSamplers(context, 2, 1, &filter);
    draw_select_rectangle(0, 0, WINDOW_SIZE, 96);
    MARKED("lit", ID3D11DeviceContext_DrawIndexedInstanced(context, 3, 2, 0, 1, 1));
    ID3D11DeviceContext_IASetInputLayout(context, NULL);
}

static void draw_shadow(void)
{
    D3D11_TEXTURE2D_DESC map = {2, 1, .Format = DXGI_FORMAT_R32_TYPELESS,
                                .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_DEPTH_STENCIL};
    ID3D11ShaderResourceView *view = make_view(
        make_texture(map, (float[]){0.25f, 0.75f}, 8),
        (D3D11_SHADER_RESOURCE_VIEW_DESC){DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2D,
                                          .Texture2D.MipLevels = 1});
    D3D11_SAMPLER_DESC comparing = {D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT,
                                    D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP,
                                    D3D11_TEXTURE_ADDRESS_CLAMP,
                                    .ComparisonFunc = D3D11_COMPARISON_LESS};
    ID3D11SamplerState *sampler;
    CHECK(ID3D11Device_CreateSamplerState(device, &comparing, &sampler));
    draw_use_shaders(SHADER(cover_vertex), SHADER(shadow_pixel));
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
    draw_select_rectangle(0, 96, 32, 32);
    MARKED("shadow", ID3D11DeviceContext_Draw(context, 3, 0));
}

static void draw_divided(void)
{
    draw_use_shaders(SHADER(indexed_vertex), SHADER(indexed_pixel));
    ID3D11DeviceContext_GSSetShader(context, make_geometry_shader(SHADER(mirror_geometry)), NULL,
                                    0);
    draw_select_rectangle(32, 96, 32, 32);
    MARKED("mirror", ID3D11DeviceContext_Draw(context, 3, 4));
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
    if (stage.api != API_D3D11)
        return;
    ID3D11DeviceContext_HSSetShader(context, make_hull_shader(SHADER(split_hull)), NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, make_domain_shader(SHADER(split_domain)), NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, make_pixel_shader(SHADER(colored_pixel)), NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context,
                                               D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST);
    draw_select_rectangle(64, 96, 32, 32);
    MARKED("split", ID3D11DeviceContext_Draw(context, 3, 0));
    ID3D11DeviceContext_HSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

static HRESULT WINAPI open_include(ID3DInclude *self, D3D_INCLUDE_TYPE type, const char *name,
                                   const void *parent, const void **data, UINT *size)
{
    static const char text[] = "cbuffer Paint { float4 tint; };\n";
    (void)self, (void)type, (void)name, (void)parent;
    *data = text;
    *size = sizeof text - 1;
    return S_OK;
}

static HRESULT WINAPI close_include(ID3DInclude *self, const void *data)
{
    (void)self, (void)data;
    return S_OK;
}

static void draw_compiled(void)
{
    static const char text[] =
        "#include \"paint.hlsli\"\n"
        "float4 shade(float4 at : SV_Position, float2 uv : TEXCOORD) : SV_Target\n"
        "{\n"
        "    float2 scaled = uv * SCALE;\n"
        "    return float4(scaled, tint.z, tint.w);\n"
        "}\n";
    static ID3DIncludeVtbl methods = {open_include, close_include};
    pD3DCompile compile = (pD3DCompile)(void (*)(void))GetProcAddress(
        LoadLibraryA("d3dcompiler_47.dll"), "D3DCompile");
    ID3DBlob *code;
    CHECK(compile(text, strlen(text), "shaders\\shade.hlsl",
                  (D3D_SHADER_MACRO[]){{"SCALE", "0.5"}, {0}}, &(ID3DInclude){&methods}, "shade",
                  "ps_4_0", 0, 0, &code, NULL));
    ID3D11Buffer *constants =
        make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, (float[]){0, 0, 0.75f, 1});
    draw_use_shaders(SHADER(cover_vertex), ID3D10Blob_GetBufferPointer(code));
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &constants);
    draw_select_rectangle(96, 96, 32, 32);
    MARKED("compiled", ID3D11DeviceContext_Draw(context, 3, 0));
}

static void set_up_shaded(void)
{
    ID3D11DeviceContext_RSSetState(
        context, make_rasterizer((D3D11_RASTERIZER_DESC){.DepthClipEnable = TRUE}));
    ID3D11DeviceContext_OMSetDepthStencilState(
        context, make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){.DepthEnable = FALSE}), 0);
}

static void draw_shaded(int frame)
{
    draw_background(frame);
    draw_lit();
    draw_shadow();
    draw_divided();
    draw_compiled();
}

const struct scene debugged_scenes[] = {
    {"debugged_bodies", API_D3D11, .set_up = set_up_bodies, .draw = draw_bodies, .windowless = true,
     .special = true},
    {"debugged_stages", API_ALL, .set_up = set_up_shaded, .draw = draw_shaded, .special = true},
    {0},
};
