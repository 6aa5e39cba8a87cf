/*
 * See ../../shading/steps.h. Shaders are bytecode, and a vertex is POSITION and EXTRA. The uniforms
 * are in b0 and the tint in b1, the storage is the raw u1, the texture t2 with s2, and the image
 * u3.
 */

#include "../../shading/steps.h"
#include "scene.h"

static ID3D11Buffer *tint;

static ID3D11Buffer *load_buffer(const char *name, UINT bind, UINT flags)
{
    struct contents contents = steps_read_file(name);
    ID3D11Buffer *buffer = make_described_buffer(
        (D3D11_BUFFER_DESC){contents.size, .BindFlags = bind, .MiscFlags = flags}, contents.bytes);
    free(contents.bytes);
    return make_name(buffer, name);
}

static void bind_texture(void)
{
    void *texture = make_texture((D3D11_TEXTURE2D_DESC){TEXTURE_SIDE, TEXTURE_SIDE, TEXTURE_LEVELS,
                                                        .BindFlags = D3D11_BIND_SHADER_RESOURCE},
                                 NULL, 0);
    struct contents texels = steps_read_file("texels");
    for (UINT level = 0, side = TEXTURE_SIDE, at = 0; side; at += side * side * 4, side /= 2)
        ID3D11DeviceContext_UpdateSubresource(context, texture, level++, NULL, texels.bytes + at,
                                              side * 4, 0);
    free(texels.bytes);
    ID3D11ShaderResourceView *view = make_resource_view(texture);
    ID3D11DeviceContext_PSSetShaderResources(context, 2, 1, &view);

    D3D11_SAMPLER_DESC filtering = {D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_WRAP,
                                    D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_WRAP,
                                    .MaxLOD = D3D11_FLOAT32_MAX};
    ID3D11SamplerState *sampler;
    CHECK(ID3D11Device_CreateSamplerState(device, &filtering, &sampler));
    ID3D11DeviceContext_PSSetSamplers(context, 2, 1, &sampler);
}

static void bind_outputs(void)
{
    static const float zeros[TEXTURE_SIDE * TEXTURE_SIDE * 4];
    ID3D11Buffer *storage = load_buffer("storage", D3D11_BIND_UNORDERED_ACCESS,
                                        D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS);
    D3D11_BUFFER_DESC stored;
    ID3D11Buffer_GetDesc(storage, &stored);
    D3D11_UNORDERED_ACCESS_VIEW_DESC raw = {
        DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER,
        .Buffer = {0, stored.ByteWidth / 4, D3D11_BUFFER_UAV_FLAG_RAW}};
    D3D11_TEXTURE2D_DESC image = {TEXTURE_SIDE, TEXTURE_SIDE,
                                  .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
                                  .BindFlags = D3D11_BIND_UNORDERED_ACCESS};
    ID3D11UnorderedAccessView *views[4] = {
        [3] = make_unordered_view(make_texture(image, zeros, TEXTURE_SIDE * 16))};
    CHECK(ID3D11Device_CreateUnorderedAccessView(device, (void *)storage, &raw, &views[1]));
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, COUNT(views), views, NULL);
}

static void bind_target(int samples)
{
    D3D11_TEXTURE2D_DESC target = {TARGET_SIDE, TARGET_SIDE, .SampleDesc.Count = samples,
                                   .BindFlags = D3D11_BIND_RENDER_TARGET};
    stage.target = make_target_view(make_texture(target, NULL, 0));
    target.Format = DXGI_FORMAT_D24_UNORM_S8_UINT;
    target.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    stage.depth = make_depth_view(make_texture(target, NULL, 0));
    stage_bind_window();
    draw_background(0);
}

void shade_set_up(const char *api, int samples)
{
    (void)api;
    stage_open_windowless();
    draw_bind_vertices(load_buffer("vertices", D3D11_BIND_VERTEX_BUFFER, 0), VERTEX_SIZE);
    tint = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, NULL);
    ID3D11Buffer *constants[] = {load_buffer("uniforms", D3D11_BIND_CONSTANT_BUFFER, 0), tint};
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, COUNT(constants), constants);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, COUNT(constants), constants);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, COUNT(constants), constants);
    bind_texture();
    bind_outputs();
    bind_target(samples);
}

#define BIND(prefix, kind, which)                                                    \
    ID3D11DeviceContext_##prefix##SetShader(                                         \
        context,                                                                     \
        settings->shaders[which].bytes                                               \
            ? make_##kind##_shader((const uint32_t *)settings->shaders[which].bytes) \
            : NULL,                                                                  \
        NULL, 0)

void shade_draw(const struct settings *settings, struct draw draw)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT},
        {"EXTRA", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT, .AlignedByteOffset = 16},
    };
    /* In the order of TOPOLOGIES. There are no fans or quads. */
    static const D3D11_PRIMITIVE_TOPOLOGY topologies[] = {
        D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,
        D3D11_PRIMITIVE_TOPOLOGY_LINELIST,
        D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP,
        D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
        D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP,
        D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED,
        D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ,
        D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ,
        D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ,
        D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ,
        D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST,
    };
    REQUIRE(draw.topology < COUNT(topologies) && topologies[draw.topology]);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, topologies[draw.topology]);
    const uint32_t *vertex = (const uint32_t *)settings->shaders[STAGE_VERTEX].bytes;
    ID3D11DeviceContext_IASetInputLayout(context, make_layout(vertex, elements, COUNT(elements)));
    BIND(VS, vertex, STAGE_VERTEX);
    BIND(HS, hull, STAGE_CONTROL);
    BIND(DS, domain, STAGE_EVALUATION);
    BIND(GS, geometry, STAGE_GEOMETRY);
    BIND(PS, pixel, STAGE_FRAGMENT);
    ID3D11DeviceContext_RSSetState(
        context, make_rasterizer((D3D11_RASTERIZER_DESC){
                     .CullMode = settings->culls ? D3D11_CULL_BACK : D3D11_CULL_NONE,
                     .FrontCounterClockwise = TRUE,
                     .DepthClipEnable = TRUE,
                     .MultisampleEnable = TRUE}));
    D3D11_DEPTH_STENCIL_DESC depth = {settings->tests_depth,
                                      .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL};
    ID3D11DeviceContext_OMSetDepthStencilState(context, make_depth_stencil(depth), 0);
    draw_update(tint, settings->tint);
    ID3D11DeviceContext_DrawInstanced(context, draw.count, draw.instances, draw.first,
                                      draw.first_instance);
}

void shade_dispatch(const struct settings *settings, const int groups[3])
{
    BIND(CS, compute, STAGE_COMPUTE);
    draw_update(tint, settings->tint);
    ID3D11DeviceContext_Dispatch(context, groups[0], groups[1], groups[2]);
}

void shade_finish(void)
{
    stage_wait();
}
