#include "replay/d3d/mesh/tap.h"

#include "d3d/transfer.h"
#include "replay/d3d/execute.h"

static UINT stride_of(const struct tap *tap)
{
    return (UINT)__builtin_popcount(tap->registers) * TAP_REGISTER_BYTES;
}

static HRESULT make_shader(ID3D11Device *device, const struct tap *tap,
                           ID3D11GeometryShader **shader)
{
    D3D11_SO_DECLARATION_ENTRY entries[REWRITE_REGISTERS];
    UINT count = 0, stride = stride_of(tap);
    for (UINT place = 0; place < REWRITE_REGISTERS; place++)
        if (tap->registers >> place & 1)
            entries[count++] = (D3D11_SO_DECLARATION_ENTRY){0, REWRITE_REGISTER, place, 0, 4, 0};
    struct bytes code = {0};
    rewrite_whole_outputs(&code, tap->geometry);
    // Below that level, it is for the lack of a pixel shader and targets that nothing is drawn.
    bool can_skip = ID3D11Device_GetFeatureLevel(device) >= D3D_FEATURE_LEVEL_11_0;
    HRESULT result = ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device, code.data, code.size, entries, count, &stride, 1,
        can_skip ? D3D11_SO_NO_RASTERIZED_STREAM : 0, NULL, shader);
    bytes_release(&code);
    return result;
}

static bool draw(struct replay *replay, const struct tap *tap)
{
    const struct step_work *work = &tap->work;
    if (work->is_automatic)
        return execute_again(replay, tap->step);
    if (work->is_indexed)
        ID3D11DeviceContext_DrawIndexedInstanced(replay->context, work->count, work->instances,
                                                 work->first, work->base_vertex,
                                                 work->first_instance);
    else
        ID3D11DeviceContext_DrawInstanced(replay->context, work->count, work->instances,
                                          work->first, work->first_instance);
    return true;
}

static bool stream_out(struct replay *replay, const struct tap *tap, ID3D11GeometryShader *shader,
                       ID3D11Buffer *buffer, ID3D11Query *query,
                       D3D11_QUERY_DATA_SO_STATISTICS *counts)
{
    static const D3D11_VIEWPORT corner = {0, 0, 1, 1, 0, 1};
    ID3D11DeviceContext *context = replay->context;
    ID3D11DeviceContext_SetPredication(context, NULL, FALSE);
    ID3D11DeviceContext_GSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, NULL, NULL, 0);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        context, 0, NULL, NULL, 0, D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL, NULL);
    ID3D11DeviceContext_RSSetViewports(context, 1, &corner);
    ID3D11DeviceContext_SOSetTargets(context, 1, &buffer, &(UINT){0});
    ID3D11DeviceContext_Begin(context, (ID3D11Asynchronous *)query);
    bool worked = draw(replay, tap);
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)query);
    ID3D11DeviceContext_SOSetTargets(context, 0, NULL, NULL);
    return worked && execute_await(replay, query, counts, sizeof(*counts));
}

static bool read_rows(struct replay *replay, ID3D11Buffer *buffer, uint64_t size,
                      struct bytes *rows)
{
    rows->size = 0;
    return !size || transfer_read_buffer(replay->current_device->own.transfer, buffer, 0, size,
                                         bytes_extend(rows, size), replay->error);
}

bool tap_run(struct replay *replay, const struct tap *tap, struct bytes *rows, uint64_t *made)
{
    ID3D11Device *device = replay->device;
    D3D11_BUFFER_DESC storage = {(UINT)MAXIMUM(tap->room, tap->corners) * stride_of(tap),
                                 .BindFlags = D3D11_BIND_STREAM_OUTPUT};
    D3D11_QUERY_DESC statistics = {.Query = D3D11_QUERY_SO_STATISTICS};
    D3D11_QUERY_DATA_SO_STATISTICS counts = {0};
    ID3D11GeometryShader *shader = NULL;
    ID3D11Buffer *buffer = NULL;
    ID3D11Query *query = NULL;
    bool worked =
        replay_check(replay, make_shader(device, tap, &shader),
                     "making a shader that streams a mesh out") &&
        replay_check(replay, ID3D11Device_CreateBuffer(device, &storage, NULL, &buffer),
                     "making a buffer for a mesh") &&
        replay_check(replay, ID3D11Device_CreateQuery(device, &statistics, &query),
                     "making a query") &&
        stream_out(replay, tap, shader, buffer, query, &counts) &&
        (!rows ||
         read_rows(replay, buffer,
                   MINIMUM(counts.NumPrimitivesWritten * tap->corners, tap->room) * stride_of(tap),
                   rows));
    *made = MAXIMUM(counts.NumPrimitivesWritten, counts.PrimitivesStorageNeeded) * tap->corners;
    RELEASE(query);
    RELEASE(buffer);
    RELEASE(shader);
    return worked;
}
