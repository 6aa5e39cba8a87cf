/*
 * Draws that show nothing, each for one cause, and some that are right: see common/gallery.c.
 * Wine is slow to start, so the scene `gallery` has them all, one in each frame.
 */

#include "gallery.h"
#include "scene.h"

#include <stddef.h>

#define NAME_ALL(name) #name,
#define NAME_SHADERS NAME_ALL
#define NAME_GL(name)
#define NAME_FIXED_FUNCTION(name)
#define NAME(name, where) NAME_##where(name)

static const char *const names[] = {GALLERY_SCENES(NAME)};

static ID3D11Buffer *vertices;
static ID3D11PixelShader *colored, *cut_out, *textured;
static ID3D11GeometryShader *streaming;

static void set_up(void)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT},
        {"COLOR", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
         .AlignedByteOffset = offsetof(struct gallery_vertex, color)},
    };
    const uint32_t *vertex = SHADER(colored_vertex);
    ID3D11DeviceContext_VSSetShader(context, make_vertex_shader(vertex), NULL, 0);
    ID3D11DeviceContext_IASetInputLayout(context, make_layout(vertex, elements, COUNT(elements)));
    vertices =
        make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof(struct gallery_scene){0}.vertices, NULL);
    draw_bind_vertices(vertices, sizeof(struct gallery_vertex));
    colored = make_pixel_shader(SHADER(colored_pixel));
    cut_out = make_pixel_shader(SHADER(gallery_cut_out));
    textured = make_pixel_shader(SHADER(gallery_textured));
    ID3D11DeviceContext_RSSetScissorRects(context, 1, &((D3D11_RECT){0, 0, 8, 8}));
    if (stage.api != API_D3D11)
        return;
    const uint32_t *passing = SHADER(probed_passing);
    D3D11_SO_DECLARATION_ENTRY position = {.SemanticName = "SV_Position", .ComponentCount = 4};
    CHECK(ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device, passing, shader_size(passing), &position, 1, NULL, 0, D3D11_SO_NO_RASTERIZED_STREAM,
        NULL, &streaming));
    ID3D11Buffer *streamed = make_buffer(D3D11_BIND_STREAM_OUTPUT, 256, NULL);
    ID3D11DeviceContext_SOSetTargets(context, 1, &streamed, &(UINT){0});
}

static void apply_twist(enum twist twist)
{
    const D3D11_DEPTH_STENCILOP_DESC equal = {.StencilFunc = D3D11_COMPARISON_EQUAL};
    bool is_masked = twist == TWIST_MASKED || twist == TWIST_DEPTH_ONLY;
    ID3D11RasterizerState *rasterizer = make_rasterizer((D3D11_RASTERIZER_DESC){
        .CullMode = D3D11_CULL_BACK,
        .FrontCounterClockwise = TRUE,
        .DepthClipEnable = TRUE,
        .ScissorEnable = twist == TWIST_SCISSORED,
    });
    ID3D11DepthStencilState *tests = make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){
        .DepthEnable = TRUE,
        .DepthWriteMask = twist != TWIST_MASKED,
        .StencilEnable = twist == TWIST_STENCIL,
        .StencilReadMask = 0xff,
        .FrontFace = equal,
        .BackFace = equal,
    });
    ID3D11BlendState *blend = make_blend((D3D11_RENDER_TARGET_BLEND_DESC){
        .BlendEnable = twist == TWIST_BLENDED,
        .SrcBlend = D3D11_BLEND_SRC_ALPHA,
        .DestBlend = D3D11_BLEND_INV_SRC_ALPHA,
        .DestBlendAlpha = D3D11_BLEND_INV_SRC_ALPHA,
        .RenderTargetWriteMask = is_masked ? 0 : D3D11_COLOR_WRITE_ENABLE_ALL,
    });
    ID3D11DeviceContext_RSSetState(context, rasterizer);
    ID3D11DeviceContext_OMSetDepthStencilState(context, tests, 1);
    ID3D11DeviceContext_OMSetBlendState(context, blend, NULL, UINT_MAX);
    ID3D11DeviceContext_GSSetShader(context, twist == TWIST_RASTERIZER_DISCARD ? streaming : NULL,
                                    NULL, 0);
    ID3D11DeviceContext_PSSetShader(context,
                                    twist == TWIST_DISCARDED            ? cut_out
                                    : twist == TWIST_INCOMPLETE_TEXTURE ? textured
                                                                        : colored,
                                    NULL, 0);
    draw_select_rectangle(0, 0, WINDOW_SIZE, twist == TWIST_EMPTY_VIEWPORT ? 0 : WINDOW_SIZE);
}

static void draw_plan(const char *name)
{
    struct gallery_scene gallery;
    /* Depth is as in Vulkan, and y is up as in GL. */
    gallery_prepare(&gallery, name, true);
    for (int i = 0; i < COUNT(gallery.vertices); i++)
        gallery.vertices[i].position[1] *= -1;
    draw_update(vertices, gallery.vertices);
    ID3D11DeviceContext_ClearRenderTargetView(context, stage.target, gallery.background);
    ID3D11DeviceContext_ClearDepthStencilView(context, stage.depth,
                                              D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
    for (int i = 0; i < gallery.step_count; i++) {
        stage_begin_marker(gallery.steps[i].marker);
        if (gallery.steps[i].twist == TWIST_CLEAR) {
            ID3D11DeviceContext_ClearRenderTargetView(context, stage.target, gallery.background);
        } else {
            apply_twist(gallery.steps[i].twist);
            ID3D11DeviceContext_Draw(context, gallery.vertex_counts[i], i * GALLERY_STEP_VERTICES);
        }
        stage_end_marker();
    }
}

static void draw_each(int frame)
{
    const char *name = names[(frame - 1) % COUNT(names)];
    stage_begin_marker(name);
    draw_plan(name);
    stage_end_marker();
}

static void draw_named(int frame)
{
    (void)frame;
    draw_plan(stage.scene->name);
}

#define ROW_ALL(name) {#name, API_ALL, .set_up = set_up, .draw = draw_named, .special = true},
#define ROW_SHADERS ROW_ALL
#define ROW_GL(name)
#define ROW_FIXED_FUNCTION(name)
#define ROW(name, where) ROW_##where(name)

const struct scene gallery_scenes[] = {
    {"gallery", API_ALL, .set_up = set_up, .draw = draw_each, .special = true},
    GALLERY_SCENES(ROW){0}};
