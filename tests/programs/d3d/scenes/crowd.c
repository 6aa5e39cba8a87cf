/* Threads that record command lists, and threads that make and destroy objects all the while. */

#include "scene.h"

#include <stdatomic.h>

enum {
    PAINTERS = 3,
    LOADERS = 2,
    COLUMNS = 3
};

static ID3D11VertexShader *vertex_shader;
static ID3D11PixelShader *pixel_shader;
static ID3D11CommandList *lasting;

static struct painter {
    ID3D11DeviceContext *context;
    ID3D11CommandList *list;
    int index, frame;
} painters[PAINTERS];

static HANDLE loaders[LOADERS], loader_has_run[LOADERS];
static atomic_bool stops;

/* Only the list keeps its buffer alive. */
static void record_tile(ID3D11DeviceContext *deferred, int tile, int frame)
{
    ID3D11Buffer *tint = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, NULL);
    float color[] = {tile / 8.0f, frame % 8 / 8.0f, 1, 1};
    ID3D11DeviceContext_UpdateSubresource(deferred, (ID3D11Resource *)tint, 0, NULL, color, 0, 0);
    color[0] = color[1] = color[2] = 0;
    ID3D11DeviceContext_PSSetConstantBuffers(deferred, 0, 1, &tint);
    RELEASE(tint);
    int row = tile / COLUMNS;
    D3D11_VIEWPORT cell = {tile % COLUMNS * 40, row * 40, 32, 32, 0, 1};
    ID3D11DeviceContext_RSSetViewports(deferred, 1, &cell);
    ID3D11DeviceContext_OMSetRenderTargets(deferred, 1, &stage.target, NULL);
    ID3D11DeviceContext_IASetPrimitiveTopology(deferred, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(deferred, vertex_shader, NULL, 0);
    ID3D11DeviceContext_PSSetShader(deferred, pixel_shader, NULL, 0);
    ID3D11DeviceContext_DrawInstanced(deferred, 3, 1, 0, (UINT)tile);
}

static void mark(ID3D11DeviceContext *deferred, const WCHAR *name)
{
    ID3DUserDefinedAnnotation *annotation;
    CHECK(ID3D11DeviceContext_QueryInterface(deferred, &IID_ID3DUserDefinedAnnotation,
                                             (void **)&annotation));
    if (name)
        ID3DUserDefinedAnnotation_BeginEvent(annotation, name);
    else
        ID3DUserDefinedAnnotation_EndEvent(annotation);
    RELEASE(annotation);
}

/* A list that executes another, which has been released, as has the context of both. */
static void record_lasting(void)
{
    ID3D11DeviceContext *deferred;
    ID3D11CommandList *inner;
    CHECK(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    record_tile(deferred, PAINTERS, 0);
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &inner));
    mark(deferred, L"Lasting");
    ID3D11DeviceContext_ExecuteCommandList(deferred, inner, FALSE);
    RELEASE(inner);
    record_tile(deferred, PAINTERS + 1, 0);
    mark(deferred, NULL);
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &lasting));
    record_tile(deferred, 8, 0); /* never finished */
    REQUIRE(RELEASE(deferred) == 0);
}

static DWORD WINAPI paint(void *given)
{
    struct painter *painter = given;
    record_tile(painter->context, painter->index, painter->frame);
    CHECK(ID3D11DeviceContext_FinishCommandList(painter->context, FALSE, &painter->list));
    return 0;
}

/* The first does its work inside the runtime's own lock. */
static DWORD WINAPI load(void *has_run)
{
    ID3D10Multithread *lock = NULL;
    if (has_run == loader_has_run[0])
        CHECK(ID3D11Device_QueryInterface(device, &IID_ID3D10Multithread, (void **)&lock));
    while (!stops) {
        if (lock)
            ID3D10Multithread_Enter(lock);
        ID3D11Texture2D *texture = make_texture(
            (D3D11_TEXTURE2D_DESC){4, 4, .BindFlags = D3D11_BIND_SHADER_RESOURCE}, NULL, 0);
        ID3D11ShaderResourceView *view = make_resource_view(texture);
        ID3D11SamplerState *sampler = make_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR);
        RELEASE(sampler);
        RELEASE(texture);
        RELEASE(view);
        if (lock)
            ID3D10Multithread_Leave(lock);
        SetEvent(has_run);
        Sleep(1);
    }
    return 0;
}

static void stop_loaders(void)
{
    stops = true;
    WaitForMultipleObjects(LOADERS, loaders, TRUE, INFINITE);
}

static void set_up_crowd(void)
{
    vertex_shader = make_vertex_shader(SHADER(cover_vertex));
    pixel_shader = make_pixel_shader(SHADER(tint_pixel));
    record_lasting();
    for (int i = 0; i < PAINTERS; i++)
        CHECK(ID3D11Device_CreateDeferredContext(device, 0, &painters[i].context));
    for (int i = 0; i < LOADERS; i++) {
        loader_has_run[i] = CreateEventA(NULL, FALSE, FALSE, NULL);
        loaders[i] = CreateThread(NULL, 0, load, loader_has_run[i], 0, NULL);
    }
    REQUIRE(!atexit(stop_loaders));
}

static void draw_crowd(int frame)
{
    draw_background(frame);
    /* One after another, so that each has the system's id of the one before. */
    for (int i = 0; i < PAINTERS; i++) {
        painters[i].index = i;
        painters[i].frame = frame;
        HANDLE thread = CreateThread(NULL, 0, paint, &painters[i], 0, NULL);
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
    for (int i = PAINTERS; i-- > 0;) {
        ID3D11DeviceContext_ExecuteCommandList(context, painters[i].list, TRUE);
        RELEASE(painters[i].list);
    }
    ID3D11DeviceContext_ExecuteCommandList(context, lasting, TRUE);
    /* Three signals, since the first two may be of work from before this frame. */
    for (int i = 0; i < 3; i++)
        WaitForMultipleObjects(LOADERS, loader_has_run, TRUE, INFINITE);
}

const struct scene crowd_scenes[] = {
    {"crowd", API_D3D11, .set_up = set_up_crowd, .draw = draw_crowd, .special = true},
    {0},
};
