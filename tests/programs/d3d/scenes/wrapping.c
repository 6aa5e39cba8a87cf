/* What a program can notice of its objects, and calls whose arguments are hard to read. Each frame
 * does it all again, so that one run does it before, during and after a capture. */

#include "scene.h"

#include <d3d11_4.h>
#include <string.h>

enum {
    PAGE = 4096,
    CHURN = 40
};

static const GUID own_key = {0x12345678, 0x9abc, 0xdef0, {1, 2, 3, 4, 5, 6, 7, 8}};

/* With no new reference. */
static void *as(void *object, const IID *kind)
{
    IUnknown *found;
    CHECK(IUnknown_QueryInterface((IUnknown *)object, kind, (void **)&found));
    RELEASE(found);
    return found;
}

static bool is_same(void *first, void *second)
{
    return as(first, &IID_IUnknown) == as(second, &IID_IUnknown);
}

static unsigned references(void *object)
{
    IUnknown_AddRef((IUnknown *)object);
    return RELEASE(object);
}

/* Private data that tells when its owner is destroyed. */
static ULONG witness_references;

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

static ID3D11Texture2D *make_picture(void)
{
    return make_texture((D3D11_TEXTURE2D_DESC){4, 4, .BindFlags = D3D11_BIND_SHADER_RESOURCE},
                        pattern_bytes(1), 16);
}

static void check_family_tree(void)
{
    IUnknown *found;
    CHECK(IDXGISwapChain_GetDevice(stage.chain, &IID_IUnknown, (void **)&found));
    REQUIRE(found == as(stage.real_device, &IID_IUnknown));
    RELEASE(found);

    IDXGIAdapter *adapter;
    IDXGIFactory *factory;
    CHECK(IDXGIDevice_GetAdapter((IDXGIDevice *)as(stage.real_device, &IID_IDXGIDevice), &adapter));
    CHECK(IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory, (void **)&factory));
    CHECK(IDXGISwapChain_GetParent(stage.chain, &IID_IUnknown, (void **)&found));
    REQUIRE(is_same(found, factory));
    DXGI_ADAPTER_DESC description;
    CHECK(IDXGIAdapter_GetDesc(adapter, &description));
    report_line("adapter: %ls", description.Description);
    report_line("adapter and factory: %u %u", references(adapter), references(factory));
    RELEASE(found);
    RELEASE(factory);
    RELEASE(adapter);

    IDXGISurface *surface;
    CHECK(IDXGISwapChain_GetBuffer(stage.chain, 0, &IID_IDXGISurface, (void **)&surface));
    REQUIRE(is_same(surface, stage.back_buffer));
    REQUIRE(as(surface, stage_is_d3d10() ? &IID_ID3D10Texture2D : &IID_ID3D11Texture2D) ==
            stage.back_buffer);
    report_line("back buffer: %u", references(surface));
    RELEASE(surface);

    found = &witness;
    REQUIRE(IUnknown_QueryInterface(stage.real_device, &own_key, (void **)&found) == E_NOINTERFACE);
    REQUIRE(!found);
}

static ID3D11ShaderResourceView *bound_view(void)
{
    void *view;
    if (stage_is_d3d10())
        ID3D10Device_PSGetShaderResources((ID3D10Device *)stage.real_device, 0, 1,
                                          (ID3D10ShaderResourceView **)&view);
    else
        ID3D11DeviceContext_PSGetShaderResources(context, 0, 1, (ID3D11ShaderResourceView **)&view);
    return view;
}

/* It is drawn in the frame after the one in which the program let go of it. */
static void bind_orphan(int frame)
{
    ID3D11Texture2D *texture = make_picture();
    ID3D11ShaderResourceView *view = make_resource_view(texture);
    char name[32];
    snprintf(name, sizeof name, "orphan %d", frame);
    make_name(texture, name);
    CHECK(ID3D11Texture2D_SetPrivateDataInterface(texture, &own_key, &witness));
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    REQUIRE(witness_references == 1); /* so the one before has gone */
    report_line("texture: %u", (unsigned)RELEASE(texture));
    report_line("view: %u", (unsigned)RELEASE(view));
    REQUIRE(witness_references == 1);

    ID3D11Resource *resource;
    REQUIRE(bound_view() == view);
    ID3D11ShaderResourceView_GetResource(view, &resource);
    REQUIRE((void *)resource == texture);
    RELEASE(resource);
    RELEASE(view);
}

/* A surface that is first seen as a plain resource, and then taken for a texture with no query. */
static void check_cast(void)
{
    IDXGISurface *surface;
    DXGI_SURFACE_DESC wanted = {24, 8, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}};
    CHECK(IDXGIDevice_CreateSurface((IDXGIDevice *)as(stage.real_device, &IID_IDXGIDevice), &wanted,
                                    1, DXGI_USAGE_SHADER_INPUT, NULL, &surface));
    D3D11_TEXTURE2D_DESC found;
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)as(surface, &IID_ID3D11Resource), &found);
    REQUIRE(found.Width == wanted.Width);
    RELEASE(surface);
}

static void set_up_objects(void)
{
    draw_use_shaders(SHADER(cover_vertex), SHADER(texture_pixel));
    ID3D11SamplerState *sampler = make_sampler(D3D11_FILTER_MIN_MAG_MIP_POINT);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
    bind_orphan(0);
}

static void draw_objects(int frame)
{
    draw_background(frame);
    draw_tile(0, 2);
    bind_orphan(frame);
    check_family_tree();
    check_cast();

    /* The runtime gives the same object for an equal state, and old addresses for new buffers. */
    ID3D11SamplerState *first = make_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR);
    REQUIRE(make_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR) == first);
    report_line("sampler: %u", (unsigned)RELEASE(first));
    RELEASE(first);
    for (int i = 1; i <= CHURN; i++) {
        ID3D11Buffer *buffer = make_buffer(D3D11_BIND_VERTEX_BUFFER, 16 * i, NULL);
        REQUIRE(RELEASE(buffer) == 0);
    }
    report_line("device: %u", references(stage.real_device));
}

/* Every other page of it cannot be read. Returns the end of the first that can. */
static uint8_t *striped_memory(void)
{
    enum {
        PAGES = 16
    };
    static uint8_t *pages;
    if (!pages) {
        pages = VirtualAlloc(NULL, PAGES * PAGE, MEM_RESERVE, PAGE_NOACCESS);
        for (int i = 0; i < PAGES; i += 2)
            memcpy(VirtualAlloc(pages + i * PAGE, PAGE, MEM_COMMIT, PAGE_READWRITE),
                   pattern_bytes(i), PAGE);
    }
    return pages + PAGE;
}

static void show(void *texture, int tile)
{
    ID3D11ShaderResourceView *view = make_resource_view(texture);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    draw_tile(tile, 2);
    RELEASE(view);
    RELEASE(texture);
}

/* Each row ends where its page does. */
static void upload_with_gaps(void)
{
    uint8_t *end = striped_memory();
    D3D11_TEXTURE2D_DESC plain = {8, 8, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    ID3D11Resource *texture = (ID3D11Resource *)make_texture(plain, end - 32, 2 * PAGE);
    ID3D11DeviceContext_UpdateSubresource(context, texture, 0, (&(D3D11_BOX){1, 2, 0, 4, 7, 1}),
                                          end - 12, 2 * PAGE, 0);
    ID3D11DeviceContext_UpdateSubresource(context, texture, 0, (&(D3D11_BOX){4, 0, 0, 4, 8, 1}),
                                          end, 32, 0);
    ID3D11DeviceContext_UpdateSubresource(context, texture, 1, NULL, end, 32, 0);
    show(texture, 0);

    plain.Format = DXGI_FORMAT_BC1_UNORM;
    texture = (ID3D11Resource *)make_texture(plain, end - 16, 2 * PAGE);
    ID3D11DeviceContext_UpdateSubresource(context, texture, 0, (&(D3D11_BOX){4, 0, 0, 8, 8, 1}),
                                          end - 8, 4 * PAGE, 0);
    show(texture, 1);
}

static void pass_what_is_ignored(void)
{
    void *nowhere = striped_memory();
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        context, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, nowhere, NULL, 0,
        D3D11_KEEP_UNORDERED_ACCESS_VIEWS, nowhere, nowhere);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1000, nowhere);

    /* Wine says how many there are, and not how many it wrote. */
    D3D11_RECT scissors[3] = {{0, 0, 1, 1}, {0, 0, 2, 2}, {0, 0, 3, 3}};
    ID3D11DeviceContext_RSSetScissorRects(context, COUNT(scissors), scissors);
    ID3D11DeviceContext_RSGetScissorRects(context, &(UINT){1}, (D3D11_RECT *)nowhere - 1);

    ID3D11Buffer *buffer;
    D3D11_BUFFER_DESC wrong = {64, D3D11_USAGE_STAGING, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    REQUIRE(ID3D11Device_CreateBuffer(device, &wrong, &(D3D11_SUBRESOURCE_DATA){.pSysMem = nowhere},
                                      &buffer) == E_INVALIDARG);
    CHECK(IDXGISwapChain_Present(stage.chain, 0, DXGI_PRESENT_TEST));
}

static void view_one_layer(void)
{
    D3D11_TEXTURE2D_DESC layers = {
        4, 4, .ArraySize = 3, .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET};
    ID3D11Resource *texture = (ID3D11Resource *)make_texture(layers, NULL, 0);
    static const WCHAR name[] = L"Schichten \u00e4\u4e09";
    static const GUID wide_name = {
        0x4cca5fd8, 0x921f, 0x42c8, {0x85, 0x66, 0x70, 0xca, 0xf2, 0xa9, 0xb7, 0x41}};
    CHECK(ID3D11Resource_SetPrivateData(texture, &wide_name, sizeof name - sizeof *name, name));
    D3D11_RENDER_TARGET_VIEW_DESC description = {DXGI_FORMAT_R8G8B8A8_UNORM,
                                                 D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                                 .Texture2DArray = {0, 2, 1}};
    ID3D11RenderTargetView *view;
    CHECK(ID3D11Device_CreateRenderTargetView(device, texture, &description, &view));
    RELEASE(view);
    RELEASE(texture);
}

static void set_up_arguments(void)
{
    set_up_objects();
    stage_begin_marker("closed");
    stage_end_marker();
    stage_begin_marker("Level");
}

static void draw_arguments(int frame)
{
    ID3DUserDefinedAnnotation *annotation = as(context, &IID_ID3DUserDefinedAnnotation);
    draw_background(frame);
    ID3DUserDefinedAnnotation_BeginEvent(annotation, L"Gr\u00fc\u00dfe");
    upload_with_gaps();
    ID3DUserDefinedAnnotation_EndEvent(annotation);
    pass_what_is_ignored();
    view_one_layer();
}

static void draw_unrecordable(int frame)
{
    /* Wine's own, through which one can make a surface. */
    static const GUID wine_device = {
        0x3e1ff30b, 0xc951, 0x48c3, {0xb0, 0x10, 0x0f, 0xb4, 0x9f, 0x3d, 0xca, 0x71}};
    if (frame == 1)
        REQUIRE(as(device, &wine_device));
    D3D11_TEXTURE2D_DESC description = {
        .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
        .BindFlags = D3D11_BIND_RENDER_TARGET,
        .MiscFlags = D3D11_RESOURCE_MISC_GDI_COMPATIBLE,
    };
    IDXGISurface1 *surface = as(make_texture(description, NULL, 0), &IID_IDXGISurface1);
    HDC painter;
    CHECK(IDXGISurface1_GetDC(surface, FALSE, &painter));
    CHECK(IDXGISurface1_ReleaseDC(surface, NULL));
    RELEASE(surface);
    draw_background(frame);
}

const struct scene wrapping_scenes[] = {
    {"objects", API_BOTH, .set_up = set_up_objects, .draw = draw_objects, .special = true},
    {"arguments", API_D3D11, .set_up = set_up_arguments, .draw = draw_arguments, .special = true},
    {"unrecordable", API_D3D11, .set_up = set_up_objects, .draw = draw_unrecordable,
     .special = true},
    {0},
};
