/*
 * Makes its device before its entry point, while DLLs are starting, and presents until its input
 * ends. Its counts of references must never change, and its last Release must end the device,
 * though the swap chain's buffer is still bound.
 */

#include "require.h"

#include <initguid.h>

#include <d3d11.h>
#include <stdatomic.h>
#include <stdbool.h>

static const GUID witness_key = {0x12345678, 0x9abc, 0xdef0, {1, 2, 3, 4, 5, 6, 7, 8}};

static IDXGISwapChain *chain;
static ID3D11Device *device;
static ID3D11DeviceContext *context;
static atomic_bool has_ended;
static ULONG witness_references;

static void NTAPI open_early(void *module, DWORD reason, void *reserved)
{
    (void)module, (void)reserved;
    if (reason != DLL_PROCESS_ATTACH)
        return;
    DXGI_SWAP_CHAIN_DESC description = {
        .BufferDesc = {256, 256, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc.Count = 4,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 256, 256, 0, 0, 0, 0),
        .Windowed = TRUE,
    };
    D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                  D3D11_SDK_VERSION, &description, &chain, &device, NULL, &context);
}

__attribute__((section(".CRT$XLY"), used)) static const PIMAGE_TLS_CALLBACK callback = open_early;

static ULONG WINAPI witness_add(IUnknown *self)
{
    (void)self;
    return ++witness_references;
}

static ULONG WINAPI witness_release(IUnknown *self)
{
    (void)self;
    return --witness_references;
}

static IUnknown witness = {&(IUnknownVtbl){NULL, witness_add, witness_release}};

static DWORD WINAPI await_end(void *unused)
{
    (void)unused;
    while (getchar() != EOF)
        continue;
    has_ended = true;
    return 0;
}

static ULONG references(void *object)
{
    ULONG count = IUnknown_AddRef((IUnknown *)object) - 1;
    REQUIRE(IUnknown_Release((IUnknown *)object) == count);
    return count;
}

int main(void)
{
    ID3D11Resource *buffer;
    ID3D11RenderTargetView *target;
    ID3D11Query *query;
    D3D11_QUERY_DESC occlusion = {.Query = D3D11_QUERY_OCCLUSION};
    REQUIRE(device && CreateThread(NULL, 0, await_end, NULL, 0, NULL));
    REQUIRE(!IDXGISwapChain_GetBuffer(chain, 0, &IID_ID3D11Texture2D, (void **)&buffer));
    REQUIRE(!ID3D11Device_CreateRenderTargetView(device, buffer, NULL, &target));
    REQUIRE(!ID3D11Device_CreateQuery(device, &occlusion, &query));
    REQUIRE(!ID3D11Device_SetPrivateDataInterface(device, &witness_key, &witness));
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);

    for (ULONG count = references(device); !has_ended; Sleep(10)) {
        ID3D11DeviceContext_Begin(context, (ID3D11Asynchronous *)query);
        ID3D11DeviceContext_ClearRenderTargetView(context, target, ((const float[]){0, 1, 0, 1}));
        ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)query);
        REQUIRE(SUCCEEDED(IDXGISwapChain_Present(chain, 0, 0)));
        REQUIRE(references(device) == count && references(context) == 1);
    }

    ID3D11Query_Release(query);
    IDXGISwapChain_Release(chain);
    ID3D11Resource_Release(buffer);
    ID3D11RenderTargetView_Release(target);
    ID3D11DeviceContext_Release(context);
    REQUIRE(witness_references == 1);
    REQUIRE(ID3D11Device_Release(device) == 0 && witness_references == 0);
    return 0;
}
