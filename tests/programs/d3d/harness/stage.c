/* The device and its window. */

#include "options.h"
#include "scene.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

ID3D11Device *device;
ID3D11DeviceContext *context;
struct surroundings stage;

static DXGI_SWAP_CHAIN_DESC chain = {
    .BufferDesc = {WINDOW_SIZE, WINDOW_SIZE, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
    .SampleDesc.Count = 1,
    .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
    .BufferCount = 1,
    .Windowed = TRUE,
};

static void *find_function(const char *module, const char *name)
{
    void *function = GetProcAddress(LoadLibraryA(module), name);
    REQUIRE(function);
    return function;
}

static void open_device(void)
{
    DXGI_SWAP_CHAIN_DESC *wanted = stage.window ? &chain : NULL;
    IDXGISwapChain **made = stage.window ? &stage.chain : NULL;
    if (stage.api == API_D3D10 && wanted) {
        CHECK(D3D10CreateDeviceAndSwapChain(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0,
                                            D3D10_SDK_VERSION, wanted, made,
                                            (ID3D10Device **)&stage.real_device));
    } else if (stage.api == API_D3D10) {
        CHECK(D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION,
                                (ID3D10Device **)&stage.real_device));
    } else if (stage.api == API_D3D10_1) {
        /* mingw has no import library for it. */
        __typeof__(D3D10CreateDeviceAndSwapChain1) *create =
            find_function("d3d10_1.dll", "D3D10CreateDeviceAndSwapChain1");
        CHECK(create(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_FEATURE_LEVEL_10_1,
                     D3D10_1_SDK_VERSION, wanted, made, (ID3D10Device1 **)&stage.real_device));
    } else {
        D3D_FEATURE_LEVEL level =
            stage.api == API_D3D11 ? D3D_FEATURE_LEVEL_11_0 : D3D_FEATURE_LEVEL_10_0;
        if (wanted)
            CHECK(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1,
                                                D3D11_SDK_VERSION, wanted, made, &device, NULL,
                                                &context));
        else
            CHECK(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1,
                                    D3D11_SDK_VERSION, &device, NULL, &context));
        stage.real_device = (IUnknown *)device;
    }
    if (stage_is_d3d10())
        d3d10_stand_in((ID3D10Device *)stage.real_device);
}

static void make_views(int width, int height)
{
    stage.width = width;
    stage.height = height;
    const IID *kind = stage_is_d3d10() ? &IID_ID3D10Texture2D : &IID_ID3D11Texture2D;
    CHECK(IDXGISwapChain_GetBuffer(stage.chain, 0, kind, (void **)&stage.back_buffer));
    stage.target = make_target_view(stage.back_buffer);
    D3D11_TEXTURE2D_DESC depth = {
        .Format = DXGI_FORMAT_D24_UNORM_S8_UINT,
        .SampleDesc = chain.SampleDesc,
        .BindFlags = D3D11_BIND_DEPTH_STENCIL,
    };
    stage.depth_buffer = make_texture(depth, NULL, 0);
    make_name(stage.depth_buffer, "depth");
    stage.depth = make_depth_view(stage.depth_buffer);
    stage_bind_window();
}

void stage_open(void)
{
    /* Lines end as they do in the other APIs' programs. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    if (stage.scene->describe_chain)
        stage.scene->describe_chain(&chain);
    stage.width = chain.BufferDesc.Width;
    stage.height = chain.BufferDesc.Height;
    if (!stage.scene->windowless) {
        WNDCLASSA class = {.lpfnWndProc = DefWindowProcA, .lpszClassName = "scene"};
        REQUIRE(RegisterClassA(&class));
        stage.window = CreateWindowA(class.lpszClassName, stage.scene->name, WS_POPUP | WS_VISIBLE,
                                     0, 0, stage.width, stage.height, NULL, NULL, NULL, NULL);
        REQUIRE(stage.window);
        chain.OutputWindow = stage.window;
    }
    open_device();
    if (stage.chain)
        make_views(stage.width, stage.height);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

void stage_open_windowless(void)
{
    static const struct scene bare = {.windowless = true};
    stage = (struct surroundings){.scene = &bare, .api = API_D3D11};
    stage_open();
}

void stage_wait(void)
{
    ID3D11Asynchronous *event = make_query(D3D11_QUERY_EVENT);
    ID3D11DeviceContext_End(context, event);
    draw_read_query(event, &(BOOL){0}, sizeof(BOOL));
    RELEASE(event);
}

void stage_crash(void)
{
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
}

void stage_bind_window(void)
{
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &stage.target, stage.depth);
    draw_select_rectangle(0, 0, stage.width, stage.height);
}

void stage_resize(int width, int height)
{
    ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, NULL);
    RELEASE(stage.target);
    RELEASE(stage.back_buffer);
    RELEASE(stage.depth);
    RELEASE(stage.depth_buffer);
    CHECK(IDXGISwapChain_ResizeBuffers(stage.chain, 0, width, height, DXGI_FORMAT_UNKNOWN, 0));
    make_views(width, height);
}

static ID3D11Resource *stage_copy(void)
{
    DXGI_FORMAT format = chain.BufferDesc.Format;
    D3D11_TEXTURE2D_DESC staging = {
        .Format = format, .Usage = D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    ID3D11Resource *copy = (ID3D11Resource *)make_texture(staging, NULL, 0);
    ID3D11Resource *back = (ID3D11Resource *)stage.back_buffer;
    if (chain.SampleDesc.Count == 1) {
        ID3D11DeviceContext_CopyResource(context, copy, back);
        return copy;
    }
    D3D11_TEXTURE2D_DESC plain = {.Format = format, .BindFlags = D3D11_BIND_RENDER_TARGET};
    ID3D11Resource *resolved = (ID3D11Resource *)make_texture(plain, NULL, 0);
    ID3D11DeviceContext_ResolveSubresource(context, resolved, 0, back, 0, format);
    ID3D11DeviceContext_CopyResource(context, copy, resolved);
    RELEASE(resolved);
    return copy;
}

void stage_read_back(const char *name, int number)
{
    if (options.no_read_back)
        return;
    ID3D11Resource *copy = stage_copy();
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(context, copy, 0, D3D11_MAP_READ, 0, &mapped));
    bool starts_with_blue = chain.BufferDesc.Format == DXGI_FORMAT_B8G8R8A8_UNORM ||
                            chain.BufferDesc.Format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB;
    uint8_t *pixels = calloc(stage.width * stage.height, 4), *out = pixels;
    REQUIRE(pixels);
    /* The report takes the bottom row first. */
    for (int y = stage.height - 1; y >= 0; y--) {
        const uint8_t *row = (const uint8_t *)mapped.pData + y * mapped.RowPitch;
        for (int i = 0; i < 4 * stage.width; i++)
            *out++ = row[starts_with_blue && i % 2 == 0 ? i ^ 2 : i];
    }
    ID3D11DeviceContext_Unmap(context, copy, 0);
    RELEASE(copy);
    report_pixels(name, number, stage.width, stage.height, pixels);
    free(pixels);
}

static ID3DUserDefinedAnnotation *annotation(void)
{
    static ID3DUserDefinedAnnotation *found;
    if (!found)
        CHECK(ID3D11DeviceContext_QueryInterface(context, &IID_ID3DUserDefinedAnnotation,
                                                 (void **)&found));
    return found;
}

/* Direct3D 10 has no markers of its own, and its programs use those of Direct3D 9. */
void stage_begin_marker(const char *name)
{
    WCHAR wide[256];
    REQUIRE(MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, COUNT(wide)));
    if (stage_is_d3d10())
        ((int(WINAPI *)(DWORD, const WCHAR *))find_function("d3d9.dll", "D3DPERF_BeginEvent"))(
            0, wide);
    else
        ID3DUserDefinedAnnotation_BeginEvent(annotation(), wide);
}

void stage_end_marker(void)
{
    if (stage_is_d3d10())
        ((int(WINAPI *)(void))find_function("d3d9.dll", "D3DPERF_EndEvent"))();
    else
        ID3DUserDefinedAnnotation_EndEvent(annotation());
}
