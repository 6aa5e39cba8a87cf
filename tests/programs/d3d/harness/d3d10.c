/* A Direct3D 11 device and context that are only a way to call a Direct3D 10 device. */

#include "scene.h"

static ID3D10Device *real;

/*
 * Methods whose twins take the same arguments, or all but the last ones, or structures that begin
 * alike. Every argument is an integer or a pointer, and so is passed on as a word.
 */
// clang-format off
#define STAGE_METHODS(X, stage) \
    X(stage##SetShader) X(stage##SetConstantBuffers) X(stage##SetShaderResources) \
    X(stage##SetSamplers) X(stage##GetShader) X(stage##GetConstantBuffers) \
    X(stage##GetShaderResources) X(stage##GetSamplers)
#define CONTEXT_METHODS(X) \
    STAGE_METHODS(X, VS) STAGE_METHODS(X, GS) STAGE_METHODS(X, PS) \
    X(Draw) X(DrawIndexed) X(DrawInstanced) X(DrawIndexedInstanced) X(DrawAuto) \
    X(IASetInputLayout) X(IASetVertexBuffers) X(IASetIndexBuffer) X(IASetPrimitiveTopology) \
    X(IAGetInputLayout) X(IAGetVertexBuffers) X(IAGetIndexBuffer) X(IAGetPrimitiveTopology) \
    X(OMSetRenderTargets) X(OMSetBlendState) X(OMSetDepthStencilState) X(OMGetRenderTargets) \
    X(OMGetBlendState) X(OMGetDepthStencilState) X(RSSetState) X(RSSetScissorRects) X(RSGetState) \
    X(RSGetScissorRects) X(SOSetTargets) X(SetPredication) X(GetPredication) \
    X(CopySubresourceRegion) X(CopyResource) X(UpdateSubresource) X(ClearRenderTargetView) \
    X(GenerateMips) X(ResolveSubresource) X(ClearState) X(Flush)
#define DEVICE_METHODS(X) \
    X(QueryInterface) X(CreateBuffer) X(CreateTexture1D) X(CreateTexture2D) X(CreateTexture3D) \
    X(CreateShaderResourceView) X(CreateRenderTargetView) X(CreateInputLayout) \
    X(CreateDepthStencilState) X(CreateRasterizerState) X(CreateSamplerState) X(CreateQuery) \
    X(CreatePredicate) X(CheckFormatSupport) X(CheckMultisampleQualityLevels) \
    X(GetDeviceRemovedReason)
// clang-format on

typedef uintptr_t word;
typedef word WINAPI any_method(void *, word, word, word, word, word, word, word, word);

#define FORWARD(name)                                                                             \
    static word WINAPI forward_##name(void *self, word a, word b, word c, word d, word e, word f, \
                                      word g, word h)                                             \
    {                                                                                             \
        (void)self;                                                                               \
        return ((any_method *)(void *)real->lpVtbl->name)(real, a, b, c, d, e, f, g, h);          \
    }
CONTEXT_METHODS(FORWARD)
DEVICE_METHODS(FORWARD)

#define UNUSED __attribute__((unused))

#define CREATE_SHADER(kind)                                                               \
    static HRESULT WINAPI create_##kind(UNUSED void *self, const void *code, SIZE_T size, \
                                        UNUSED void *linkage, void *shader)               \
    {                                                                                     \
        return ID3D10Device_Create##kind(real, code, size, shader);                       \
    }
CREATE_SHADER(VertexShader)
CREATE_SHADER(GeometryShader)
CREATE_SHADER(PixelShader)

static HRESULT WINAPI create_streaming_shader(UNUSED void *self, const void *code, SIZE_T size,
                                              const D3D11_SO_DECLARATION_ENTRY *entries, UINT count,
                                              const UINT *strides, UINT stride_count,
                                              UNUSED UINT rasterized, UNUSED void *linkage,
                                              void *shader)
{
    D3D10_SO_DECLARATION_ENTRY twins[D3D10_SO_SINGLE_BUFFER_COMPONENT_LIMIT];
    REQUIRE(count <= COUNT(twins));
    for (UINT i = 0; i < count; i++)
        twins[i] = (D3D10_SO_DECLARATION_ENTRY){entries[i].SemanticName, entries[i].SemanticIndex,
                                                entries[i].StartComponent,
                                                entries[i].ComponentCount, entries[i].OutputSlot};
    return ID3D10Device_CreateGeometryShaderWithStreamOutput(
        real, code, size, twins, count, stride_count == 1 ? strides[0] : 0, shader);
}

static HRESULT WINAPI create_depth_view(UNUSED void *self, ID3D10Resource *resource,
                                        const D3D11_DEPTH_STENCIL_VIEW_DESC *view, void *made)
{
    if (!view)
        return ID3D10Device_CreateDepthStencilView(real, resource, NULL, made);
    REQUIRE(!view->Flags);
    D3D10_DEPTH_STENCIL_VIEW_DESC twin = {
        view->Format,
        (D3D10_DSV_DIMENSION)view->ViewDimension,
        .Texture2DArray = {view->Texture2DArray.MipSlice, view->Texture2DArray.FirstArraySlice,
                           view->Texture2DArray.ArraySize},
    };
    return ID3D10Device_CreateDepthStencilView(real, resource, &twin, made);
}

static HRESULT WINAPI create_blend(UNUSED void *self, const D3D11_BLEND_DESC *blend, void *made)
{
    if (stage.api == API_D3D10_1)
        return ID3D10Device1_CreateBlendState1((ID3D10Device1 *)real,
                                               (const D3D10_BLEND_DESC1 *)blend, made);
    const D3D10_RENDER_TARGET_BLEND_DESC1 *targets = (const void *)blend->RenderTarget;
    D3D10_BLEND_DESC twin = {
        .AlphaToCoverageEnable = blend->AlphaToCoverageEnable,
        .SrcBlend = targets->SrcBlend,
        .DestBlend = targets->DestBlend,
        .BlendOp = targets->BlendOp,
        .SrcBlendAlpha = targets->SrcBlendAlpha,
        .DestBlendAlpha = targets->DestBlendAlpha,
        .BlendOpAlpha = targets->BlendOpAlpha,
    };
    for (int i = 0; i < COUNT(twin.BlendEnable); i++) {
        int given = blend->IndependentBlendEnable ? i : 0;
        twin.BlendEnable[i] = targets[given].BlendEnable;
        twin.RenderTargetWriteMask[i] = targets[given].RenderTargetWriteMask;
    }
    return ID3D10Device_CreateBlendState(real, &twin, made);
}

static void WINAPI set_viewports(UNUSED void *self, UINT count, const D3D11_VIEWPORT *viewports)
{
    D3D10_VIEWPORT twins[D3D10_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE];
    REQUIRE(count <= COUNT(twins));
    for (UINT i = 0; i < count; i++) {
        D3D11_VIEWPORT one = viewports[i];
        twins[i] = (D3D10_VIEWPORT){one.TopLeftX, one.TopLeftY, one.Width,
                                    one.Height,   one.MinDepth, one.MaxDepth};
    }
    ID3D10Device_RSSetViewports(real, count, count ? twins : NULL);
}

static void WINAPI clear_depth(UNUSED void *self, void *view, UINT flags, FLOAT depth,
                               UINT8 stencil)
{
    ID3D10Device_ClearDepthStencilView(real, view, flags, depth, stencil);
}

static D3D10_RESOURCE_DIMENSION dimension_of(ID3D10Resource *resource)
{
    D3D10_RESOURCE_DIMENSION dimension;
    ID3D10Resource_GetType(resource, &dimension);
    return dimension;
}

static HRESULT WINAPI map(UNUSED void *self, void *resource, UINT part, D3D10_MAP how, UINT flags,
                          D3D11_MAPPED_SUBRESOURCE *mapped)
{
    *mapped = (D3D11_MAPPED_SUBRESOURCE){0};
    switch (dimension_of(resource)) {
    case D3D10_RESOURCE_DIMENSION_BUFFER:
        return ID3D10Buffer_Map((ID3D10Buffer *)resource, how, flags, &mapped->pData);
    case D3D10_RESOURCE_DIMENSION_TEXTURE1D:
        return ID3D10Texture1D_Map((ID3D10Texture1D *)resource, part, how, flags, &mapped->pData);
    case D3D10_RESOURCE_DIMENSION_TEXTURE2D:
        return ID3D10Texture2D_Map((ID3D10Texture2D *)resource, part, how, flags, (void *)mapped);
    default:
        return ID3D10Texture3D_Map((ID3D10Texture3D *)resource, part, how, flags, (void *)mapped);
    }
}

static void WINAPI unmap(UNUSED void *self, void *resource, UINT part)
{
    /* Textures of every dimension have it in the same place. */
    if (dimension_of(resource) == D3D10_RESOURCE_DIMENSION_BUFFER)
        ID3D10Buffer_Unmap((ID3D10Buffer *)resource);
    else
        ID3D10Texture2D_Unmap((ID3D10Texture2D *)resource, part);
}

static void WINAPI begin(UNUSED void *self, ID3D10Asynchronous *query)
{
    ID3D10Asynchronous_Begin(query);
}

static void WINAPI end(UNUSED void *self, ID3D10Asynchronous *query)
{
    ID3D10Asynchronous_End(query);
}

static HRESULT WINAPI get_data(UNUSED void *self, ID3D10Asynchronous *query, void *data, UINT size,
                               UINT flags)
{
    return ID3D10Asynchronous_GetData(query, data, size, flags);
}

static void refuse(void)
{
    REQUIRE(!"Direct3D 10 has a twin of this call");
}

static void refuse_the_rest(void *table, size_t size)
{
    for (void **method = table; size; size -= sizeof *method, method++)
        *method = *method ? *method : (void *)refuse;
}

void d3d10_stand_in(ID3D10Device *real_device)
{
#define ROW(name) .name = (void *)forward_##name,
    static ID3D11DeviceVtbl device_methods = {.CreateVertexShader = (void *)create_VertexShader,
                                              .CreateGeometryShader = (void *)create_GeometryShader,
                                              .CreatePixelShader = (void *)create_PixelShader,
                                              .CreateGeometryShaderWithStreamOutput =
                                                  (void *)create_streaming_shader,
                                              .CreateDepthStencilView = (void *)create_depth_view,
                                              .CreateBlendState = (void *)create_blend,
                                              DEVICE_METHODS(ROW)};
    static ID3D11DeviceContextVtbl context_methods = {.RSSetViewports = (void *)set_viewports,
                                                      .ClearDepthStencilView = (void *)clear_depth,
                                                      .Map = (void *)map,
                                                      .Unmap = (void *)unmap,
                                                      .Begin = (void *)begin,
                                                      .End = (void *)end,
                                                      .GetData = (void *)get_data,
                                                      CONTEXT_METHODS(ROW)};
    static ID3D11Device own_device = {&device_methods};
    static ID3D11DeviceContext own_context = {&context_methods};
    refuse_the_rest(&device_methods, sizeof device_methods);
    refuse_the_rest(&context_methods, sizeof context_methods);
    real = real_device;
    device = &own_device;
    context = &own_context;
}
