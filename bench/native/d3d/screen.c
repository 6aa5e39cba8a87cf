#include "screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ID3D11Device *device;
ID3D11DeviceContext *context;
static IDXGISwapChain *chain;
static ID3D11RenderTargetView *target;
static ID3D11Asynchronous *event;

void screen_require(HRESULT result, const char *call)
{
    if (SUCCEEDED(result))
        return;
    fprintf(stderr, "%s failed with 0x%08X.\n", call, (unsigned)result);
    exit(1);
}

void screen_open(int size)
{
    DXGI_SWAP_CHAIN_DESC description = {
        .BufferDesc = {size, size, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = CreateWindowA("STATIC", "", WS_POPUP | WS_VISIBLE, 0, 0, size, size, NULL,
                                      NULL, NULL, NULL),
        .Windowed = TRUE,
    };
    MUST(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                       D3D11_SDK_VERSION, &description, &chain, &device, NULL,
                                       &context));
    ID3D11Resource *back;
    ID3D11RasterizerState *no_culling;
    D3D11_RASTERIZER_DESC rasterizer = {D3D11_FILL_SOLID, D3D11_CULL_NONE, .DepthClipEnable = TRUE};
    D3D11_VIEWPORT viewport = {0, 0, size, size, 0, 1};
    MUST(IDXGISwapChain_GetBuffer(chain, 0, &IID_ID3D11Resource, (void **)&back));
    MUST(ID3D11Device_CreateRenderTargetView(device, back, NULL, &target));
    MUST(ID3D11Device_CreateRasterizerState(device, &rasterizer, &no_culling));
    MUST(ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = D3D11_QUERY_EVENT},
                                  (ID3D11Query **)&event));
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    ID3D11DeviceContext_RSSetState(context, no_culling);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

void screen_clear(void)
{
    ID3D11DeviceContext_ClearRenderTargetView(context, target, (const float[4]){0});
}

void screen_present(void)
{
    MUST(IDXGISwapChain_Present(chain, 0, 0));
    ID3D11DeviceContext_End(context, event);
    while (ID3D11DeviceContext_GetData(context, event, NULL, 0, 0) == S_FALSE)
        Sleep(1);
}

ID3D11Buffer *screen_buffer(UINT bind, UINT size)
{
    D3D11_BUFFER_DESC description = {size, .BindFlags = bind};
    if (bind == D3D11_BIND_CONSTANT_BUFFER) {
        description.Usage = D3D11_USAGE_DYNAMIC;
        description.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    }
    ID3D11Buffer *buffer;
    MUST(ID3D11Device_CreateBuffer(device, &description, NULL, &buffer));
    return buffer;
}

ID3D11ShaderResourceView *screen_texture(UINT size, const uint32_t *texels)
{
    D3D11_TEXTURE2D_DESC description = {size,
                                        size,
                                        1,
                                        1,
                                        DXGI_FORMAT_R8G8B8A8_UNORM,
                                        {1, 0},
                                        .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    D3D11_SUBRESOURCE_DATA data = {texels, size * sizeof *texels, 0};
    ID3D11Texture2D *texture;
    ID3D11ShaderResourceView *view;
    MUST(ID3D11Device_CreateTexture2D(device, &description, &data, &texture));
    MUST(ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, NULL, &view));
    return view;
}

void screen_write(ID3D11DeviceContext *writer, ID3D11Buffer *buffer, const void *contents,
                  size_t size)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    MUST(ID3D11DeviceContext_Map(writer, (ID3D11Resource *)buffer, 0, D3D11_MAP_WRITE_DISCARD, 0,
                                 &mapped));
    memcpy(mapped.pData, contents, size);
    ID3D11DeviceContext_Unmap(writer, (ID3D11Resource *)buffer, 0);
}
