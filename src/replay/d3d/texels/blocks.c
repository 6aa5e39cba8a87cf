#include "replay/d3d/texels/blocks.h"

#include "d3d/transfer.h"
#include "replay/d3d/devices.h"

extern const uint32_t blocks_vertex[], blocks_pixel[];

// A device of our own, so that the replay's state, queries and stream output are left alone.
struct bench {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    struct transfer *transfer;
};

struct job {
    ID3D11Resource *source, *target;
    ID3D11ShaderResourceView *source_view;
    ID3D11RenderTargetView *target_view;
};

static void release_bench(void *data)
{
    struct bench *bench = data;
    transfer_destroy(bench->transfer);
    RELEASE(bench->context);
    RELEASE(bench->device);
    bench->transfer = NULL;
}

static bool prepare(struct replay *replay, struct bench *bench)
{
    if (bench->transfer)
        return true;
    release_bench(bench);
    if (!devices_create("d3d11", &bench->device, replay->error))
        return false;
    ID3D11VertexShader *vertex = NULL;
    ID3D11PixelShader *pixel = NULL;
    HRESULT result = ID3D11Device_CreateVertexShader(bench->device, blocks_vertex,
                                                     dxbc_size(blocks_vertex), NULL, &vertex);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreatePixelShader(bench->device, blocks_pixel,
                                                dxbc_size(blocks_pixel), NULL, &pixel);
    ID3D11Device_GetImmediateContext(bench->device, &bench->context);
    ID3D11DeviceContext_VSSetShader(bench->context, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(bench->context, pixel, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(bench->context,
                                               D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    RELEASE(vertex);
    RELEASE(pixel);
    bench->transfer = SUCCEEDED(result) ? transfer_create(bench->context) : NULL;
    return replay_check(replay, result, "making a shader that decompresses");
}

static HRESULT draw(const struct bench *bench, struct job *job, struct resource_shape source,
                    const D3D11_SUBRESOURCE_DATA *blocks, DXGI_FORMAT format)
{
    struct resource_shape target = source;
    target.format = format;
    target.bind_flags = D3D11_BIND_RENDER_TARGET;
    HRESULT result = resource_shape_create(&source, bench->device, blocks, &job->source);
    if (SUCCEEDED(result))
        result = resource_shape_create(&target, bench->device, NULL, &job->target);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateShaderResourceView(bench->device, job->source, NULL,
                                                       &job->source_view);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateRenderTargetView(bench->device, job->target, NULL,
                                                     &job->target_view);
    if (FAILED(result))
        return result;
    D3D11_VIEWPORT all = {0, 0, (float)source.width, (float)source.height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(bench->context, 1, &all);
    ID3D11DeviceContext_PSSetShaderResources(bench->context, 0, 1, &job->source_view);
    ID3D11DeviceContext_OMSetRenderTargets(bench->context, 1, &job->target_view, NULL);
    ID3D11DeviceContext_Draw(bench->context, 3, 0);
    ID3D11DeviceContext_OMSetRenderTargets(bench->context, 0, NULL, NULL);
    ID3D11DeviceContext_PSSetShaderResources(bench->context, 0, 1,
                                             &(ID3D11ShaderResourceView *){NULL});
    return S_OK;
}

bool blocks_decode(struct replay *replay, const struct texel_rows *rows, struct region region,
                   struct image *image)
{
    struct bench *bench = replay_annex(replay, ANNEX_TEXELS, sizeof(*bench), release_bench);
    if (!prepare(replay, bench))
        return false;
    const struct dxgi_format *format = rows->format;
    uint32_t side = format->block_width;
    D3D11_SUBRESOURCE_DATA blocks = {rows->data + region.y / side * rows->pitch +
                                         (size_t)(region.x / side) * format->block_size,
                                     .SysMemPitch = (UINT)rows->pitch};
    region.x %= side;
    region.y %= side;
    bool is_srgb = format->number == DXGI_NUMBER_SRGB;
    struct resource_shape source = resource_shape_of_2d(&(D3D11_TEXTURE2D_DESC){
        (region.x + region.width + side - 1) / side * side,
        (region.y + region.height + side - 1) / side * side, 1, 1,
        is_srgb ? dxgi_format_relative(format->format, DXGI_NUMBER_UNORM) : format->format,
        .BindFlags = D3D11_BIND_SHADER_RESOURCE});
    const struct dxgi_format *plain = dxgi_format_get(is_srgb || format->number == DXGI_NUMBER_UNORM
                                                          ? DXGI_FORMAT_R8G8B8A8_UNORM
                                                          : DXGI_FORMAT_R32G32B32A32_FLOAT);
    size_t pitch = (size_t)source.width * plain->block_size;
    uint8_t *texels = memory_try_large(pitch * source.height);
    struct job job = {0};
    bool worked =
        replay_check(replay,
                     texels ? draw(bench, &job, source, &blocks, plain->format) : E_OUTOFMEMORY,
                     "decompressing a texture") &&
        transfer_read(bench->transfer, job.target, 0, texels, replay->error) &&
        (decode_region(&(struct texel_rows){plain, ASPECT_COLOR, texels, pitch, 0, 1}, region,
                       image) ||
         replay_check(replay, E_OUTOFMEMORY, "decompressing a texture"));
    RELEASE(job.source_view);
    RELEASE(job.target_view);
    RELEASE(job.source);
    RELEASE(job.target);
    free(texels);
    return worked;
}
