/* Only d3d11.dll is imported, and that with a delay, so a run loads only the API that it uses. */

#include "painters.h"

#include "require.h"

#include <initguid.h>

#include <GL/gl.h>
#include <d3d11_1.h>
#include <d3d12.h>
#include <d3d9.h>
#include <dxgi1_4.h>
#include <stdint.h>

#define CHECK(call) REQUIRE(SUCCEEDED(call))
#define FUNCTION(module, name) ((__typeof__(name) *)find_function(module, #name))

/* A swap chain that is kept is cleared only once for each buffer. */
enum variant {
    PLAIN,
    KEPT_SAMPLES,
    KEPT_PAIR
};

static HDC painted;
static IDXGISwapChain *chain;
static DXGI_SWAP_CHAIN_DESC description;
static ID3D11DeviceContext *context;
static ID3D11RenderTargetView *target;
static ID3D10Device *device_10;
static ID3D10RenderTargetView *target_10;
static IDirect3DDevice9 *device_9;
static UINT clears_left = UINT_MAX;

static void *find_function(const char *module, const char *name)
{
    void *function = GetProcAddress(LoadLibraryA(module), name);
    REQUIRE(function);
    return function;
}

static void describe_chain(HWND window, enum variant variant)
{
    description = (DXGI_SWAP_CHAIN_DESC){
        .BufferDesc = {WINDOW_SIZE, WINDOW_SIZE,
                       .Format = variant == KEPT_PAIR ? DXGI_FORMAT_B8G8R8A8_UNORM
                                                      : DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc.Count = variant == KEPT_SAMPLES ? 4 : 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = variant == KEPT_PAIR ? 2 : 1,
        .OutputWindow = window,
        .Windowed = TRUE,
        .SwapEffect = variant == KEPT_PAIR ? DXGI_SWAP_EFFECT_SEQUENTIAL : DXGI_SWAP_EFFECT_DISCARD,
    };
    if (variant != PLAIN)
        clears_left = description.BufferCount;
}

static void open_d3d11_on(IDXGIAdapter *adapter, HWND window, int variant)
{
    ID3D11Device *device;
    ID3D11Resource *buffer;
    describe_chain(window, variant);
    D3D_DRIVER_TYPE type = adapter ? D3D_DRIVER_TYPE_UNKNOWN : D3D_DRIVER_TYPE_HARDWARE;
    CHECK(D3D11CreateDeviceAndSwapChain(adapter, type, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                                        &description, &chain, &device, NULL, &context));
    CHECK(IDXGISwapChain_GetBuffer(chain, 0, &IID_ID3D11Texture2D, (void **)&buffer));
    CHECK(ID3D11Device_CreateRenderTargetView(device, buffer, NULL, &target));
}

static void open_d3d11(HWND window, int variant)
{
    open_d3d11_on(NULL, window, variant);
}

static void present_d3d11(const float color[4])
{
    if (clears_left) {
        ID3D11DeviceContext_ClearRenderTargetView(context, target, color); /* the clear */
        clears_left--;
    }
    CHECK(IDXGISwapChain_Present(chain, 0, 0));
}

static void open_d3d10(HWND window, int variant)
{
    ID3D10Resource *buffer;
    describe_chain(window, variant);
    CHECK(FUNCTION("d3d10.dll", D3D10CreateDeviceAndSwapChain)(NULL, D3D10_DRIVER_TYPE_HARDWARE,
                                                               NULL, 0, D3D10_SDK_VERSION,
                                                               &description, &chain, &device_10));
    CHECK(IDXGISwapChain_GetBuffer(chain, 0, &IID_ID3D10Texture2D, (void **)&buffer));
    CHECK(ID3D10Device_CreateRenderTargetView(device_10, buffer, NULL, &target_10));
}

static void present_d3d10(const float color[4])
{
    ID3D10Device_ClearRenderTargetView(device_10, target_10, color);
    CHECK(IDXGISwapChain_Present(chain, 0, 0));
}

static void open_d3d9(HWND window, int variant)
{
    (void)variant;
    IDirect3D9 *direct3d = FUNCTION("d3d9.dll", Direct3DCreate9)(D3D_SDK_VERSION);
    D3DPRESENT_PARAMETERS parameters = {.SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    CHECK(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window,
                                  D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device_9));
}

static void present_d3d9(const float color[4])
{
    D3DCOLOR packed = D3DCOLOR_COLORVALUE(color[0], color[1], color[2], color[3]);
    CHECK(IDirect3DDevice9_Clear(device_9, 0, NULL, D3DCLEAR_TARGET, packed, 0, 0));
    CHECK(IDirect3DDevice9_Present(device_9, NULL, NULL, NULL, NULL));
}

static IDXGIFactory4 *make_factory(void)
{
    IDXGIFactory4 *factory;
    CHECK(FUNCTION("dxgi.dll", CreateDXGIFactory1)(&IID_IDXGIFactory4, (void **)&factory));
    return factory;
}

static void open_d3d12(HWND window, int variant)
{
    (void)variant;
    IDXGIFactory4 *factory = make_factory();
    IDXGIAdapter *adapter;
    ID3D12Device *device;
    IUnknown *queue;
    CHECK(IDXGIFactory4_EnumAdapters(factory, 0, &adapter));
    CHECK(FUNCTION("d3d12.dll", D3D12CreateDevice)((IUnknown *)adapter, D3D_FEATURE_LEVEL_11_0,
                                                   &IID_ID3D12Device, (void **)&device));
    CHECK(ID3D12Device_CreateCommandQueue(device, &(D3D12_COMMAND_QUEUE_DESC){0},
                                          &IID_ID3D12CommandQueue, (void **)&queue));
    describe_chain(window, KEPT_PAIR);
    description.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
    CHECK(IDXGIFactory4_CreateSwapChain(factory, queue, &description, &chain));
}

static void present_d3d12(const float color[4])
{
    (void)color;
    CHECK(IDXGISwapChain_Present(chain, 0, 0));
}

static void open_context(HWND window)
{
    HDC device = painted = GetDC(window);
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1,
                                    PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    .cColorBits = 24};
    REQUIRE(SetPixelFormat(device, ChoosePixelFormat(device, &format), &format));
    HGLRC made = FUNCTION("opengl32.dll", wglCreateContext)(device);
    REQUIRE(made && FUNCTION("opengl32.dll", wglMakeCurrent)(device, made));
}

/* Like many, it asks DXGI about the GPU first. */
static void open_opengl(HWND window, int variant)
{
    (void)variant;
    IDXGIFactory4_Release(make_factory());
    open_context(window);
}

/* It tries OpenGL after DXGI has, and then settles on Direct3D. */
static void open_d3d11_at_last(HWND window, int variant)
{
    IDXGIAdapter *adapter;
    CHECK(IDXGIFactory4_EnumAdapters(make_factory(), 0, &adapter));
    open_context(CreateWindowA("metronome", "", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    open_d3d11_on(adapter, window, variant);
}

static void present_opengl(const float color[4])
{
    FUNCTION("opengl32.dll", glClearColor)(color[0], color[1], color[2], color[3]);
    FUNCTION("opengl32.dll", glClear)(GL_COLOR_BUFFER_BIT);
    REQUIRE(SwapBuffers(painted));
}

/* It makes an instance and shows nothing. mingw has no headers for Vulkan. */
static void open_vulkan(HWND window, int variant)
{
    (void)window;
    (void)variant;
    uint64_t info[8] = {1 /* VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO */};
    int(WINAPI * create)(const void *, const void *, void **) =
        find_function("vulkan-1.dll", "vkCreateInstance");
    REQUIRE(create(info, NULL, &(void *){0}) == 0);
}

static void present_nothing(const float color[4])
{
    (void)color;
}

const struct painter painters[] = {
    {"d3d11", open_d3d11, present_d3d11, PLAIN},
    {"kept_samples", open_d3d11, present_d3d11, KEPT_SAMPLES},
    {"kept_pair", open_d3d11, present_d3d11, KEPT_PAIR},
    {"undecided", open_d3d11_at_last, present_d3d11, PLAIN},
    {"d3d10", open_d3d10, present_d3d10, PLAIN},
    {"d3d9", open_d3d9, present_d3d9, PLAIN},
    {"d3d12", open_d3d12, present_d3d12, PLAIN},
    {"opengl", open_opengl, present_opengl, PLAIN},
    {"vulkan", open_vulkan, present_nothing, PLAIN},
    {0},
};
