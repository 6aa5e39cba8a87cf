/* Objects, with the usual settings filled in. */

#include "scene.h"

#include <string.h>

#define DEFAULT(member, value) ((member) = (member) ? (member) : (value))

/* Returns what a method of the device makes from the given arguments. */
#define RETURN_MADE(method, ...)                                       \
    void *made;                                                        \
    CHECK(device->lpVtbl->method(device, __VA_ARGS__, (void *)&made)); \
    return made

void *make_name(void *object, const char *name)
{
    static const GUID debug_name = {
        0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}};
    CHECK(ID3D11DeviceChild_SetPrivateData((ID3D11DeviceChild *)object, &debug_name, strlen(name),
                                           name));
    return object;
}

void *make_described_buffer(D3D11_BUFFER_DESC description, const void *contents)
{
    D3D11_SUBRESOURCE_DATA data = {.pSysMem = contents};
    RETURN_MADE(CreateBuffer, &description, contents ? &data : NULL);
}

void *make_structures(UINT count, UINT stride, const void *contents)
{
    D3D11_BUFFER_DESC description = {.ByteWidth = count * stride,
                                     .BindFlags = D3D11_BIND_UNORDERED_ACCESS,
                                     .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
                                     .StructureByteStride = stride};
    return make_described_buffer(description, contents);
}

ID3D11Buffer *make_buffer(UINT bind, UINT size, const void *contents)
{
    return make_described_buffer((D3D11_BUFFER_DESC){size, .BindFlags = bind}, contents);
}

ID3D11Texture2D *make_texture(D3D11_TEXTURE2D_DESC description, const void *texels, UINT pitch)
{
    DEFAULT(description.Width, (UINT)stage.width);
    DEFAULT(description.Height, (UINT)stage.height);
    DEFAULT(description.MipLevels, 1);
    DEFAULT(description.ArraySize, 1);
    DEFAULT(description.Format, DXGI_FORMAT_R8G8B8A8_UNORM);
    DEFAULT(description.SampleDesc.Count, 1);
    REQUIRE(!texels || description.MipLevels * description.ArraySize == 1);
    D3D11_SUBRESOURCE_DATA data = {.pSysMem = texels, .SysMemPitch = pitch};
    RETURN_MADE(CreateTexture2D, &description, texels ? &data : NULL);
}

ID3D11ShaderResourceView *make_resource_view(void *resource)
{
    RETURN_MADE(CreateShaderResourceView, resource, NULL);
}

ID3D11RenderTargetView *make_target_view(void *resource)
{
    RETURN_MADE(CreateRenderTargetView, resource, NULL);
}

ID3D11DepthStencilView *make_depth_view(void *resource)
{
    RETURN_MADE(CreateDepthStencilView, resource, NULL);
}

ID3D11UnorderedAccessView *make_unordered_view(void *resource)
{
    RETURN_MADE(CreateUnorderedAccessView, resource, NULL);
}

ID3D11Asynchronous *make_query(D3D11_QUERY kind)
{
    RETURN_MADE(CreateQuery, &(D3D11_QUERY_DESC){.Query = kind});
}

ID3D11SamplerState *make_sampler(D3D11_FILTER filter)
{
    D3D11_SAMPLER_DESC description = {
        .Filter = filter,
        .AddressU = D3D11_TEXTURE_ADDRESS_CLAMP,
        .AddressV = D3D11_TEXTURE_ADDRESS_CLAMP,
        .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
        .MaxAnisotropy = 1,
        .ComparisonFunc = D3D11_COMPARISON_LESS,
        .MaxLOD = D3D11_FLOAT32_MAX,
    };
    RETURN_MADE(CreateSamplerState, &description);
}

ID3D11RasterizerState *make_rasterizer(D3D11_RASTERIZER_DESC description)
{
    DEFAULT(description.FillMode, D3D11_FILL_SOLID);
    DEFAULT(description.CullMode, D3D11_CULL_NONE);
    RETURN_MADE(CreateRasterizerState, &description);
}

static void fill_face(D3D11_DEPTH_STENCILOP_DESC *face)
{
    DEFAULT(face->StencilFailOp, D3D11_STENCIL_OP_KEEP);
    DEFAULT(face->StencilDepthFailOp, D3D11_STENCIL_OP_KEEP);
    DEFAULT(face->StencilPassOp, D3D11_STENCIL_OP_KEEP);
    DEFAULT(face->StencilFunc, D3D11_COMPARISON_ALWAYS);
}

ID3D11DepthStencilState *make_depth_stencil(D3D11_DEPTH_STENCIL_DESC description)
{
    DEFAULT(description.DepthFunc, D3D11_COMPARISON_LESS);
    fill_face(&description.FrontFace);
    fill_face(&description.BackFace);
    RETURN_MADE(CreateDepthStencilState, &description);
}

ID3D11BlendState *make_blend(D3D11_RENDER_TARGET_BLEND_DESC target)
{
    DEFAULT(target.SrcBlend, D3D11_BLEND_ONE);
    DEFAULT(target.DestBlend, D3D11_BLEND_ZERO);
    DEFAULT(target.BlendOp, D3D11_BLEND_OP_ADD);
    DEFAULT(target.SrcBlendAlpha, D3D11_BLEND_ONE);
    DEFAULT(target.DestBlendAlpha, D3D11_BLEND_ZERO);
    DEFAULT(target.BlendOpAlpha, D3D11_BLEND_OP_ADD);
    D3D11_BLEND_DESC description = {.RenderTarget = {target}};
    RETURN_MADE(CreateBlendState, &description);
}

ID3D11InputLayout *make_layout(const uint32_t *code, const D3D11_INPUT_ELEMENT_DESC *elements,
                               UINT count)
{
    RETURN_MADE(CreateInputLayout, elements, count, code, shader_size(code));
}

#define MAKE_SHADER(name, kind)                                           \
    ID3D11##kind##Shader *make_##name##_shader(const uint32_t *code)      \
    {                                                                     \
        RETURN_MADE(Create##kind##Shader, code, shader_size(code), NULL); \
    }
MAKE_SHADER(vertex, Vertex)
MAKE_SHADER(hull, Hull)
MAKE_SHADER(domain, Domain)
MAKE_SHADER(geometry, Geometry)
MAKE_SHADER(pixel, Pixel)
MAKE_SHADER(compute, Compute)
