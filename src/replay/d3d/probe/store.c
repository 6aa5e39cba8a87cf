#include "replay/d3d/probe/store.h"

#include <string.h>

#include "d3d/context_state.h"
#include "replay/d3d/probe/variants.h"

// Of one texture. Only a layered target can need more.
static const uint64_t SCRATCH_LIMIT = (uint64_t)4 << 30;

extern const uint32_t probe_cover[], probe_fetch[];

static void release_scratch(struct scratch *scratch)
{
    RELEASE(scratch->source);
    RELEASE(scratch->depth);
    RELEASE(scratch->target);
    RELEASE(scratch->texture);
    *scratch = (struct scratch){0};
}

static void release(void *data)
{
    struct probe_store *store = data;
    MAP_EACH(entry, &store->shaders)
        IUnknown_Release((IUnknown *)entry->value);
    ARRAY_EACH(scratch, store->scratches)
        release_scratch(scratch);
    map_release(&store->shaders);
}

struct probe_store *store_of(struct replay *replay)
{
    return replay_annex(replay, ANNEX_PROBE, sizeof(struct probe_store), release);
}

static HRESULT make_views(struct scratch *scratch)
{
    const struct resource_shape *shape = &scratch->shape;
    ID3D11Device *device = scratch->device;
    if (shape->bind_flags & D3D11_BIND_DEPTH_STENCIL) {
        D3D11_DEPTH_STENCIL_VIEW_DESC view = {scratch->format, D3D11_DSV_DIMENSION_TEXTURE2DARRAY,
                                              .Texture2DArray.ArraySize = shape->layers};
        if (shape->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
            view.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE1DARRAY;
        else if (shape->samples > 1)
            view = (D3D11_DEPTH_STENCIL_VIEW_DESC){scratch->format,
                                                   D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY,
                                                   .Texture2DMSArray.ArraySize = shape->layers};
        return ID3D11Device_CreateDepthStencilView(device, scratch->texture, &view,
                                                   &scratch->depth);
    }
    if (!shape->bind_flags)
        return S_OK;
    HRESULT result =
        ID3D11Device_CreateRenderTargetView(device, scratch->texture, NULL, &scratch->target);
    D3D11_SHADER_RESOURCE_VIEW_DESC view = {scratch->format, D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY,
                                            .Texture2DMSArray.ArraySize = shape->layers};
    return FAILED(result) || shape->samples == 1
               ? result
               : ID3D11Device_CreateShaderResourceView(device, scratch->texture, &view,
                                                       &scratch->source);
}

struct scratch *store_scratch(struct replay *replay, enum scratch_use use,
                              struct resource_shape shape, DXGI_FORMAT format)
{
    struct scratch *scratch = &store_of(replay)->scratches[use];
    shape.dimension = shape.dimension ?: D3D11_RESOURCE_DIMENSION_TEXTURE2D;
    shape.format = shape.format ?: format;
    shape.depth = shape.levels = 1;
    shape.layers = shape.layers ?: 1;
    shape.samples = shape.samples ?: 1;
    if (shape.bind_flags & D3D11_BIND_RENDER_TARGET && shape.samples > 1)
        shape.bind_flags |= D3D11_BIND_SHADER_RESOURCE;
    if (scratch->device == replay->device && scratch->format == format &&
        !memcmp(&scratch->shape, &shape, sizeof(shape)))
        return scratch;
    release_scratch(scratch);
    if (resource_shape_size(&shape) > SCRATCH_LIMIT) {
        error_set(replay->error, ERROR_LIMIT, "A copy of the draw's target needs over %d GiB.",
                  (int)(SCRATCH_LIMIT >> 30));
        return NULL;
    }
    *scratch = (struct scratch){shape, format, .device = replay->device};
    const char *doing = "making a copy of the draw's target";
    if (replay_check(replay, resource_shape_create(&shape, replay->device, NULL, &scratch->texture),
                     doing) &&
        replay_check(replay, make_views(scratch), doing))
        return scratch;
    release_scratch(scratch);
    return NULL;
}

static bool draw_sample(struct replay *replay, const struct scratch *from, const struct scratch *to,
                        const uint32_t constants[4])
{
    ID3D11DeviceContext *context = replay->context;
    void *vertex = variants_make(replay, probe_cover, dxbc_size(probe_cover), 0);
    void *pixel = vertex ? variants_make(replay, probe_fetch, dxbc_size(probe_fetch), 0) : NULL;
    D3D11_BUFFER_DESC description = {16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    D3D11_SUBRESOURCE_DATA data = {.pSysMem = constants};
    ID3D11Buffer *buffer = NULL;
    if (!pixel ||
        !replay_check(replay,
                      ID3D11Device_CreateBuffer(replay->device, &description, &data, &buffer),
                      "making a constant buffer"))
        return false;
    for (enum context_stage stage = 0; stage < CONTEXT_STAGE_COMPUTE; stage++)
        context_set_shader(context, stage,
                           stage == CONTEXT_STAGE_VERTEX  ? vertex
                           : stage == CONTEXT_STAGE_PIXEL ? pixel
                                                          : NULL);
    ID3D11DeviceContext_IASetInputLayout(context, NULL);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_RSSetState(context, NULL);
    D3D11_VIEWPORT viewport = {0, 0, (float)to->shape.width, (float)to->shape.height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, UINT_MAX);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &to->target, NULL);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &buffer);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &from->source);
    ID3D11DeviceContext_Draw(context, 3, 0);
    RELEASE(buffer);
    return true;
}

bool store_read(struct replay *replay, const struct scratch *scratch, uint32_t layer,
                uint32_t sample, struct region region, struct bytes *out)
{
    ID3D11DeviceContext *context = replay->context;
    struct resource_shape shape = {.width = region.width, .height = region.height};
    ID3D11DeviceContext_SetPredication(context, NULL, FALSE);
    if (scratch->shape.samples > 1) {
        shape.bind_flags = D3D11_BIND_RENDER_TARGET;
        struct scratch *plain = store_scratch(replay, SCRATCH_SAMPLE, shape, scratch->format);
        if (!plain ||
            !draw_sample(replay, scratch, plain, (uint32_t[]){region.x, region.y, layer, sample}))
            return false;
        scratch = plain;
        region.x = region.y = layer = shape.bind_flags = 0;
    }
    shape.usage = D3D11_USAGE_STAGING;
    shape.access_flags = D3D11_CPU_ACCESS_READ;
    struct scratch *staging = store_scratch(replay, SCRATCH_STAGING, shape, scratch->format);
    if (!staging)
        return false;
    D3D11_BOX box = {region.x, region.y, 0, region.x + region.width, region.y + region.height, 1};
    ID3D11DeviceContext_CopySubresourceRegion(context, staging->texture, 0, 0, 0, 0,
                                              scratch->texture, layer, &box);
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!replay_check(
            replay,
            ID3D11DeviceContext_Map(context, staging->texture, 0, D3D11_MAP_READ, 0, &mapped),
            "reading what a draw covers"))
        return false;
    struct subresource part = subresource_at(&staging->shape, 0);
    subresource_pack(&part, &mapped, bytes_extend(out, part.size));
    ID3D11DeviceContext_Unmap(context, staging->texture, 0);
    return true;
}
