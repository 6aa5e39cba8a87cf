#include "replay/d3d/bound.h"

// Calls the Get method of whichever stage it is.
#define GET_FOR_STAGE(context, stage, method, ...)                                                 \
    ((stage) == EDIT_STAGE_VERTEX            ? (context)->lpVtbl->VS##method(context, __VA_ARGS__) \
     : (stage) == EDIT_STAGE_TESS_CONTROL    ? (context)->lpVtbl->HS##method(context, __VA_ARGS__) \
     : (stage) == EDIT_STAGE_TESS_EVALUATION ? (context)->lpVtbl->DS##method(context, __VA_ARGS__) \
     : (stage) == EDIT_STAGE_GEOMETRY        ? (context)->lpVtbl->GS##method(context, __VA_ARGS__) \
     : (stage) == EDIT_STAGE_FRAGMENT        ? (context)->lpVtbl->PS##method(context, __VA_ARGS__) \
                                             : (context)->lpVtbl->CS##method(context, __VA_ARGS__))

enum {
    CONSTANT_SIZE = 16
};

struct object *bound_shader(struct replay *replay, uint32_t stage)
{
    void *shader = NULL;
    GET_FOR_STAGE(replay->context, stage, GetShader, (void *)&shader, NULL, NULL);
    return objects_take(replay, shader);
}

struct object *bound_shader_view(struct replay *replay, uint32_t stage, uint32_t slot)
{
    ID3D11ShaderResourceView *view = NULL;
    if (slot < D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT)
        GET_FOR_STAGE(replay->context, stage, GetShaderResources, slot, 1, &view);
    return objects_take(replay, view);
}

struct object *bound_sampler(struct replay *replay, uint32_t stage, uint32_t slot)
{
    ID3D11SamplerState *sampler = NULL;
    if (slot < D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT)
        GET_FOR_STAGE(replay->context, stage, GetSamplers, slot, 1, &sampler);
    return objects_take(replay, sampler);
}

struct object *bound_unordered_view(struct replay *replay, uint32_t stage, uint32_t slot)
{
    ID3D11UnorderedAccessView *view = NULL;
    if (slot >= (replay->current_device->own.level >= D3D_FEATURE_LEVEL_11_1
                     ? D3D11_1_UAV_SLOT_COUNT
                     : D3D11_PS_CS_UAV_REGISTER_COUNT))
        return NULL;
    if (stage == EDIT_STAGE_COMPUTE)
        ID3D11DeviceContext_CSGetUnorderedAccessViews(replay->context, slot, 1, &view);
    else
        ID3D11DeviceContext_OMGetRenderTargetsAndUnorderedAccessViews(replay->context, 0, NULL,
                                                                      NULL, slot, 1, &view);
    return objects_take(replay, view);
}

static struct bound_range range_of(struct object *buffer, uint64_t offset, uint64_t size,
                                   uint32_t stride)
{
    uint64_t whole = buffer ? buffer->storage.width : 0;
    offset = MINIMUM(offset, whole);
    return (struct bound_range){buffer, offset, MINIMUM(size, whole - offset), stride};
}

struct bound_range bound_constants(struct replay *replay, uint32_t stage, uint32_t slot)
{
    ID3D11DeviceContext1 *later = replay->current_device->own.later_context;
    ID3D11Buffer *buffer = NULL;
    UINT first = 0, count = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT;
    if (slot >= D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT)
        return (struct bound_range){0};
    if (later)
        GET_FOR_STAGE(later, stage, GetConstantBuffers1, slot, 1, &buffer, &first, &count);
    else
        GET_FOR_STAGE(replay->context, stage, GetConstantBuffers, slot, 1, &buffer);
    return range_of(objects_take(replay, buffer), (uint64_t)first * CONSTANT_SIZE,
                    (uint64_t)count * CONSTANT_SIZE, 0);
}

struct bound_range bound_vertices(struct replay *replay, uint32_t slot)
{
    ID3D11Buffer *buffer = NULL;
    UINT stride = 0, offset = 0;
    if (slot < D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT)
        ID3D11DeviceContext_IAGetVertexBuffers(replay->context, slot, 1, &buffer, &stride, &offset);
    return range_of(objects_take(replay, buffer), offset, UINT64_MAX, stride);
}

struct bound_range bound_indices(struct replay *replay)
{
    ID3D11Buffer *buffer = NULL;
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    UINT offset = 0;
    ID3D11DeviceContext_IAGetIndexBuffer(replay->context, &buffer, &format, &offset);
    return range_of(objects_take(replay, buffer), offset, UINT64_MAX,
                    format == DXGI_FORMAT_R16_UINT ? 2 : 4);
}

struct bound_targets bound_targets(struct replay *replay)
{
    ID3D11RenderTargetView *colors[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT] = {0};
    ID3D11DepthStencilView *depth = NULL;
    ID3D11DeviceContext_OMGetRenderTargets(replay->context, ARRAY_COUNT(colors), colors, &depth);
    struct bound_targets targets = {.depth = objects_take(replay, depth)};
    for (size_t i = 0; i < ARRAY_COUNT(colors); i++)
        targets.colors[i] = objects_take(replay, colors[i]);
    return targets;
}

D3D11_DEPTH_STENCIL_DESC bound_depth_state(struct replay *replay)
{
    D3D11_DEPTH_STENCILOP_DESC face = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                                       D3D11_STENCIL_OP_KEEP, D3D11_COMPARISON_ALWAYS};
    D3D11_DEPTH_STENCIL_DESC description = {
        .DepthEnable = TRUE,
        .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
        .DepthFunc = D3D11_COMPARISON_LESS,
        .StencilReadMask = D3D11_DEFAULT_STENCIL_READ_MASK,
        .StencilWriteMask = D3D11_DEFAULT_STENCIL_WRITE_MASK,
        .FrontFace = face,
        .BackFace = face,
    };
    ID3D11DepthStencilState *state = NULL;
    UINT reference;
    ID3D11DeviceContext_OMGetDepthStencilState(replay->context, &state, &reference);
    if (state)
        ID3D11DepthStencilState_GetDesc(state, &description);
    RELEASE(state);
    return description;
}

D3D11_RASTERIZER_DESC bound_rasterizer_state(struct replay *replay)
{
    D3D11_RASTERIZER_DESC description = {
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_BACK, .DepthClipEnable = TRUE};
    ID3D11RasterizerState *state = NULL;
    ID3D11DeviceContext_RSGetState(replay->context, &state);
    if (state)
        ID3D11RasterizerState_GetDesc(state, &description);
    RELEASE(state);
    return description;
}

D3D11_BLEND_DESC bound_blend_state(struct replay *replay)
{
    D3D11_BLEND_DESC description = {0};
    description.RenderTarget[0] = (D3D11_RENDER_TARGET_BLEND_DESC){
        FALSE,           D3D11_BLEND_ONE,  D3D11_BLEND_ZERO,   D3D11_BLEND_OP_ADD,
        D3D11_BLEND_ONE, D3D11_BLEND_ZERO, D3D11_BLEND_OP_ADD, D3D11_COLOR_WRITE_ENABLE_ALL};
    ID3D11BlendState *state = NULL;
    FLOAT factor[4];
    UINT mask;
    ID3D11DeviceContext_OMGetBlendState(replay->context, &state, factor, &mask);
    if (state)
        ID3D11BlendState_GetDesc(state, &description);
    RELEASE(state);
    ARRAY_EACH(target, description.RenderTarget)
        if (!description.IndependentBlendEnable)
            *target = description.RenderTarget[0];
    return description;
}
