/*
 * Command lists: one that is recorded once, from objects that only it holds; one that is begun in
 * the frame before, on another thread, and inherits its state; and one within another.
 * Also a context state that is bound once, and swapped in for one draw.
 */

#include "tour.h"

static ID3D11DeviceContext *deferred;
static ID3D11CommandList *once, *inner;
static ID3D11Buffer *ring;
static ID3D11DeviceContext1 *swapper;
static ID3DDeviceContextState *other_state;

static void prepare(ID3D11DeviceContext *any, ID3D11Buffer *vertices)
{
    ID3D11DeviceContext_OMSetRenderTargets(any, 1, &stage.target, NULL);
    ID3D11DeviceContext_IASetPrimitiveTopology(any, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_IASetVertexBuffers(any, 0, 1, &vertices, &(UINT){sizeof(struct vertex)},
                                           &(UINT){0});
    tour_use_colored(any);
}

static void select_part(ID3D11DeviceContext *any, int tile, int quarter)
{
    int side = WINDOW_SIZE / TOUR_COLUMNS;
    int x = tile % TOUR_COLUMNS * side + quarter % 2 * side / 2;
    int y = tile / TOUR_COLUMNS * side + quarter / 2 * side / 2;
    D3D11_VIEWPORT viewport = {x, y, side / 2.0f, side / 2.0f, 0, 1};
    ID3D11DeviceContext_RSSetViewports(any, 1, &viewport);
}

static ID3D11CommandList *record_triangle(int tile, unsigned seed)
{
    struct vertex triangle[3];
    draw_make_triangle(triangle, seed);
    ID3D11Buffer *vertices = make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof triangle, triangle);
    ID3D11CommandList *list;
    prepare(deferred, vertices);
    select_part(deferred, tile, 0);
    ID3D11DeviceContext_Draw(deferred, 3, 0);
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &list));
    RELEASE(vertices);
    return list;
}

static void swap_state(void)
{
    ID3DDeviceContextState *given = other_state;
    ID3D11DeviceContext1_SwapDeviceContextState(swapper, given, &other_state);
    RELEASE(given);
}

static void set_up_other_state(void)
{
    ID3D11Device1 *newer;
    D3D_FEATURE_LEVEL level = ID3D11Device_GetFeatureLevel(device);
    CHECK(ID3D11Device_QueryInterface(device, &IID_ID3D11Device1, (void **)&newer));
    CHECK(
        ID3D11DeviceContext_QueryInterface(context, &IID_ID3D11DeviceContext1, (void **)&swapper));
    CHECK(ID3D11Device1_CreateDeviceContextState(newer, 0, &level, 1, D3D11_SDK_VERSION,
                                                 &IID_ID3D11Device, NULL, &other_state));
    struct vertex triangle[3];
    draw_make_triangle(triangle, 23);
    swap_state();
    prepare(context, make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof triangle, triangle));
    select_part(context, TILE_LISTS + 3, 3);
    swap_state();
}

static void set_up(void)
{
    set_up_other_state();
    CHECK(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    once = record_triangle(TILE_LISTS, 21);
    inner = record_triangle(TILE_LISTS + 1, 22);
    ring = make_described_buffer((D3D11_BUFFER_DESC){1024, D3D11_USAGE_DYNAMIC,
                                                     D3D11_BIND_VERTEX_BUFFER,
                                                     .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE},
                                 NULL);
    prepare(deferred, ring);
}

static void add_triangle(int place, int quarter, unsigned seed)
{
    D3D11_MAP how = place ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD;
    draw_make_triangle((struct vertex *)tour_map(deferred, ring, 0, how).pData + (size_t)3 * place,
                       seed);
    tour_unmap(deferred, ring, 0);
    select_part(deferred, TILE_LISTS + 2, quarter);
    ID3D11DeviceContext_Draw(deferred, 3, 3 * place);
}

static DWORD WINAPI begin_list(void *frame)
{
    add_triangle(0, 0, *(int *)frame + 30);
    return 0;
}

static void leave(int frame)
{
    HANDLE thread = CreateThread(NULL, 0, begin_list, &frame, 0, NULL);
    REQUIRE(thread && WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0);
    CloseHandle(thread);
}

static void draw(int frame)
{
    add_triangle(1, 1, frame + 40);
    ID3D11DeviceContext_ExecuteCommandList(deferred, inner, TRUE);
    add_triangle(0, 2, frame + 50);
    add_triangle(1, 3, frame + 60);
    ID3D11CommandList *list;
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, TRUE, &list));

    /* The last draw has the state from before the first list, and the bytes of the second. */
    prepare(context, ring);
    select_part(context, TILE_LISTS + 3, 0);
    ID3D11DeviceContext_ExecuteCommandList(context, once, TRUE);
    ID3D11DeviceContext_ExecuteCommandList(context, list, TRUE);
    ID3D11DeviceContext_Draw(context, 3, 3);
    ID3D11DeviceContext_ExecuteCommandList(context, once, FALSE);
    /* With its state cleared, this draws nothing. */
    ID3D11DeviceContext_Draw(context, 3, 0);
    RELEASE(list);

    swap_state();
    ID3D11DeviceContext_Draw(context, 3, 0);
    swap_state();
}

const struct part lists_part = {API_D3D11 | API_D3D11_10_0, set_up, draw, leave};
