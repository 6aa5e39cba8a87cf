#include "counters/d3d/adapter.h"

#include <stdio.h>
#include <string.h>

#include "counters/renderer.h"

enum {
    GL_RENDERER = 0x1F01
};

static char gl_renderer[256];

#define FIND(library, name) ((__typeof__(&(name)))(void *)GetProcAddress(library, #name))

const char *WINAPI glGetString(unsigned name);

static void ask_gl(HMODULE gl, HDC surface)
{
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof(format),
                                    .nVersion = 1,
                                    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                    .iPixelType = PFD_TYPE_RGBA};
    HGLRC context = SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format)
                        ? FIND(gl, wglCreateContext)(surface)
                        : NULL;
    if (!context)
        return;
    if (FIND(gl, wglMakeCurrent)(surface, context))
        (void)snprintf(gl_renderer, sizeof(gl_renderer), "%s",
                       FIND(gl, glGetString)(GL_RENDERER) ?: "");
    FIND(gl, wglMakeCurrent)(NULL, NULL);
    FIND(gl, wglDeleteContext)(context);
}

// Only a GL context can be asked for its renderer, and Direct3D's own is out of reach. Ours is made
// on a window that is never shown, and the thread gets back the context that it had.
static BOOL CALLBACK find_gl_renderer(INIT_ONCE *once, void *parameter, void **result)
{
    (void)once, (void)parameter, (void)result;
    HMODULE gl = GetModuleHandleW(L"opengl32.dll");
    HWND window =
        gl ? CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL) : NULL;
    if (!window)
        return TRUE;
    HGLRC old_context = FIND(gl, wglGetCurrentContext)();
    HDC old_surface = FIND(gl, wglGetCurrentDC)(), surface = GetDC(window);
    ask_gl(gl, surface);
    if (old_context)
        FIND(gl, wglMakeCurrent)(old_surface, old_context);
    ReleaseDC(window, surface);
    DestroyWindow(window);
    return TRUE;
}

static DXGI_ADAPTER_DESC describe(ID3D11Device *device)
{
    DXGI_ADAPTER_DESC description = {0};
    IDXGIDevice *dxgi;
    IDXGIAdapter *adapter;
    if (FAILED(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice, (void **)&dxgi)))
        return description;
    if (SUCCEEDED(IDXGIDevice_GetAdapter(dxgi, &adapter))) {
        IDXGIAdapter_GetDesc(adapter, &description);
        IDXGIAdapter_Release(adapter);
    }
    IDXGIDevice_Release(dxgi);
    return description;
}

struct d3d_adapter d3d_adapter_of(ID3D11Device *device)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    DXGI_ADAPTER_DESC description = describe(device);
    struct d3d_adapter adapter = {.device_id = description.DeviceId,
                                  .is_on_gl = GetModuleHandleW(L"wined3d.dll")};
    WideCharToMultiByte(CP_UTF8, 0, description.Description, -1, adapter.description,
                        sizeof(adapter.description) - 1, NULL, NULL);
    if (adapter.is_on_gl)
        InitOnceExecuteOnce(&once, find_gl_renderer, NULL, NULL);
    memcpy(adapter.renderer, adapter.is_on_gl && *gl_renderer ? gl_renderer : adapter.description,
           sizeof(adapter.renderer));
    adapter.is_software = renderer_is_software(adapter.renderer);
    return adapter;
}
