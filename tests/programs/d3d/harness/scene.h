#pragma once

/*
 * A scene sets state up once and then draws frames whose picture depends on that state and on the
 * frame number. It avoids setting state again, so a capture that loses any of it looks different.
 *
 * It is written in Direct3D 11. Under Direct3D 10, `device` and `context` are stand-ins (d3d10.c)
 * that make each call's twin, and every other object is Direct3D 10's own under Direct3D 11's type.
 * Of such an object, call only what both have alike: IUnknown, private data, a view's GetResource.
 */

#include "report.h"
#include "require.h"

#include <d3d11_1.h>
#include <stdbool.h>
#include <stdint.h>

#define WINDOW_SIZE 128

#define CHECK(call) REQUIRE(SUCCEEDED(call))
#define RELEASE(object) IUnknown_Release((IUnknown *)(object))
/* The bytecode of a shader in any .dxasm file of the program. */
#define SHADER(name)                  \
    ({                                \
        extern const uint32_t name[]; \
        name;                         \
    })

enum api {
    API_D3D11 = 1 << 0,      /* at feature level 11_0 */
    API_D3D11_10_0 = 1 << 1, /* at feature level 10_0 */
    API_D3D10 = 1 << 2,
    API_D3D10_1 = 1 << 3,
    API_BOTH = API_D3D11 | API_D3D10,
    API_ALL = API_BOTH | API_D3D11_10_0 | API_D3D10_1,
};

/* Frames count from 1. The harness calls the hooks in the order in which they stand here. */
struct scene {
    const char *name;
    unsigned apis;
    void (*describe_chain)(DXGI_SWAP_CHAIN_DESC *description); /* to change what is usual */
    void (*set_up)(void);
    void (*draw)(int frame);
    void (*before_present)(int frame);
    void (*after_present)(int frame);

    int variant;     /* tells apart the scenes that share their hooks */
    bool windowless; /* it has no swap chain, and so nothing is read back or presented */
    bool special;    /* has tests of its own, and is left out of --list */
};

extern ID3D11Device *device;
extern ID3D11DeviceContext *context;

/* What is running now. Before `set_up`, both views are bound, with a viewport and triangles. */
extern struct surroundings {
    const struct scene *scene;
    enum api api;
    IUnknown *real_device; /* for what the stand-ins do not offer */
    HWND window;
    IDXGISwapChain *chain;
    ID3D11Texture2D *back_buffer, *depth_buffer; /* R8G8B8A8_UNORM and D24_UNORM_S8_UINT */
    ID3D11RenderTargetView *target;
    ID3D11DepthStencilView *depth;
    int width, height;
} stage;

static inline bool stage_is_d3d10(void)
{
    return stage.api & (API_D3D10 | API_D3D10_1);
}

/* stage.c */

void stage_open(void);
/* For a program with a `main` of its own: Direct3D 11, with no scene. */
void stage_open_windowless(void);
/* Returns when the device has done all its work. */
void stage_wait(void);
/* Ends the program by an access violation. */
void stage_crash(void);
/* Binds the window's views and its whole viewport. */
void stage_bind_window(void);
/* Resizes the swap chain's buffers, and makes and binds the views anew. */
void stage_resize(int width, int height);
/* Reads the back buffer and reports it as NAME-NUMBER, unless read-backs are off. */
void stage_read_back(const char *name, int number);
/* By ID3DUserDefinedAnnotation, or under Direct3D 10 by D3DPERF_BeginEvent. */
void stage_begin_marker(const char *name);
void stage_end_marker(void);

/* d3d10.c: points `device` and `context` at the stand-ins. */
void d3d10_stand_in(ID3D10Device *real);

/* make.c. Each ends the program if it fails. A resource is any buffer or texture. */

/* Returns the object. */
void *make_name(void *object, const char *name);
void *make_described_buffer(D3D11_BUFFER_DESC description, const void *contents);
/* A structured buffer for unordered access. */
void *make_structures(UINT count, UINT stride, const void *contents);
ID3D11Buffer *make_buffer(UINT bind, UINT size, const void *contents);
/* Zeros stand for the window's size, one level, layer and sample, and R8G8B8A8_UNORM. */
ID3D11Texture2D *make_texture(D3D11_TEXTURE2D_DESC description, const void *texels, UINT pitch);
ID3D11ShaderResourceView *make_resource_view(void *resource);
ID3D11RenderTargetView *make_target_view(void *resource);
ID3D11DepthStencilView *make_depth_view(void *resource);
ID3D11UnorderedAccessView *make_unordered_view(void *resource);
ID3D11Asynchronous *make_query(D3D11_QUERY kind);
/* Clamped at the edges. */
ID3D11SamplerState *make_sampler(D3D11_FILTER filter);
/* A fill mode or cull mode of zero is solid or none. */
ID3D11RasterizerState *make_rasterizer(D3D11_RASTERIZER_DESC description);
/* Zeros stand for LESS, and in the stencil faces for KEEP and ALWAYS. */
ID3D11DepthStencilState *make_depth_stencil(D3D11_DEPTH_STENCIL_DESC description);
/* For all targets. Zeros stand for ONE, ZERO and ADD, but the write mask is taken as it is. */
ID3D11BlendState *make_blend(D3D11_RENDER_TARGET_BLEND_DESC target);
ID3D11InputLayout *make_layout(const uint32_t *code, const D3D11_INPUT_ELEMENT_DESC *elements,
                               UINT count);
ID3D11VertexShader *make_vertex_shader(const uint32_t *code);
ID3D11HullShader *make_hull_shader(const uint32_t *code);
ID3D11DomainShader *make_domain_shader(const uint32_t *code);
ID3D11GeometryShader *make_geometry_shader(const uint32_t *code);
ID3D11PixelShader *make_pixel_shader(const uint32_t *code);
ID3D11ComputeShader *make_compute_shader(const uint32_t *code);

static inline size_t shader_size(const uint32_t *code)
{
    return code[6];
}

/* draw.c, with the shaders of common.dxasm */

/* A vertex for `colored_vertex`. */
struct vertex {
    float position[2];
    uint8_t color[4];
};

#define PATTERN_BYTES 8192

/* Noise that is the same in every run. It lasts until the thread's next call. */
const uint8_t *pattern_bytes(unsigned seed);
/* Clears colour, depth and stencil; the colour tells which frame it is. */
void draw_background(int frame);
void draw_select_rectangle(int x, int y, int width, int height);
/* Sets the viewport to one cell of a square grid. The background shows between the cells. */
void draw_select_tile(int index, int columns);
/* Draws the three vertices that `cover_vertex` needs, into one cell. */
void draw_tile(int index, int columns);
/* Makes and binds both shaders. */
void draw_use_shaders(const uint32_t *vertex, const uint32_t *pixel);
/* Makes and binds `colored_vertex`, `colored_pixel` and the layout of `struct vertex`. */
void draw_use_colored(void);
void draw_bind_vertices(ID3D11Buffer *buffer, UINT stride);
/* Fills in a clockwise triangle whose shape and colours are noise from `seed`. */
void draw_make_triangle(struct vertex triangle[3], unsigned seed);
/* Replaces all that a buffer holds, by UpdateSubresource. */
void draw_update(ID3D11Buffer *buffer, const void *contents);
/* Copies the start of a buffer out through a staging one. */
void draw_read_buffer(ID3D11Buffer *buffer, void *out, UINT size);
/* Waits for a query's result. */
void draw_read_query(ID3D11Asynchronous *query, void *out, UINT size);
