/*
 * Unordered access views that build on the frame before: a counter, raw bytes and a texture's
 * layer. The first dispatch has only inherited state, and the indirect calls have the counter's
 * value.
 */

#include "tour.h"

enum {
    ITEMS = 256,
    SIDE = 4,
};

static ID3D11Buffer *items, *totals, *arguments;
static ID3D11UnorderedAccessView *views[3];
static ID3D11ShaderResourceView *picture;
static ID3D11ComputeShader *step;
static ID3D11CommandList *list;

static ID3D11UnorderedAccessView *view_of(void *resource, D3D11_UNORDERED_ACCESS_VIEW_DESC view)
{
    ID3D11UnorderedAccessView *made;
    CHECK(ID3D11Device_CreateUnorderedAccessView(device, resource, &view, &made));
    return made;
}

static void bind(ID3D11DeviceContext *any, UINT count)
{
    const UINT counts[] = {count, UINT32_MAX, UINT32_MAX};
    ID3D11DeviceContext_CSSetShader(any, step, NULL, 0);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(any, 5, COUNT(views), views, counts);
}

static void make_views(void)
{
    const UINT unordered = D3D11_BIND_UNORDERED_ACCESS;
    items = make_described_buffer((D3D11_BUFFER_DESC){4 * ITEMS, D3D11_USAGE_DEFAULT, unordered, 0,
                                                      D3D11_RESOURCE_MISC_BUFFER_STRUCTURED, 4},
                                  pattern_bytes(1));
    totals =
        make_described_buffer((D3D11_BUFFER_DESC){64, D3D11_USAGE_DEFAULT, unordered, 0,
                                                  D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS, 0},
                              pattern_bytes(2));
    void *texture = make_texture(
        (D3D11_TEXTURE2D_DESC){SIDE, SIDE, .BindFlags = unordered | D3D11_BIND_SHADER_RESOURCE},
        pattern_bytes(3), 4 * SIDE);
    make_name(totals, "totals");
    picture = make_resource_view(texture);
    views[0] = view_of(items, (D3D11_UNORDERED_ACCESS_VIEW_DESC){
                                  DXGI_FORMAT_UNKNOWN, D3D11_UAV_DIMENSION_BUFFER,
                                  .Buffer = {0, ITEMS, D3D11_BUFFER_UAV_FLAG_APPEND}});
    views[1] = view_of(totals, (D3D11_UNORDERED_ACCESS_VIEW_DESC){
                                   DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER,
                                   .Buffer = {4, 8, D3D11_BUFFER_UAV_FLAG_RAW}});
    views[2] = view_of(
        texture, (D3D11_UNORDERED_ACCESS_VIEW_DESC){
                     DXGI_FORMAT_R8G8B8A8_UNORM, .ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2D});
}

static void set_up(void)
{
    /* One group, and then a triangle's three vertices. */
    static const UINT first[] = {1, 1, 1, 3, 0, 0, 0};
    make_views();
    step = make_compute_shader(SHADER(counting_compute));
    arguments = make_described_buffer(
        (D3D11_BUFFER_DESC){sizeof first, .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS},
        first);
    bind(context, 3);

    ID3D11DeviceContext *deferred;
    CHECK(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    bind(deferred, UINT32_MAX);
    ID3D11DeviceContext_DispatchIndirect(deferred, arguments, 0);
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &list));
    RELEASE(deferred);
}

static void draw(int frame)
{
    (void)frame;
    ID3D11DeviceContext_Dispatch(context, 1, 1, 1);
    ID3D11DeviceContext_ExecuteCommandList(context, list, FALSE);
    ID3D11DeviceContext_CopyStructureCount(context, arguments, 4 * sizeof(UINT), views[0]);
    tour_reset();
    tour_show(picture, TILE_UNORDERED);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &picture);
    draw_select_tile(TILE_UNORDERED + 1, TOUR_COLUMNS);
    ID3D11DeviceContext_DrawInstancedIndirect(context, arguments, 3 * sizeof(UINT));
    tour_report_buffer("items", items, 4 * ITEMS);
    tour_report_buffer("arguments", arguments, 7 * sizeof(UINT));
}

static void leave(int frame)
{
    (void)frame;
    bind(context, UINT32_MAX);
}

const struct part unordered_part = {API_D3D11, set_up, draw, leave};
