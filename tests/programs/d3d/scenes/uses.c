/* A frame with one use of each kind. */

#include "scene.h"

#include <string.h>

enum {
    PARTICLES = 4,
    SIDE = 4,
    SAMPLES = 4,
};

struct particle {
    float place[3];
    uint32_t age;
    float history[2];
};

static struct {
    ID3D11Buffer *world, *rules, *vertices, *indices, *arguments, *block, *fed;
    void *trail, *paint, *samples, *canvas;
    ID3D11UnorderedAccessView *outputs[2];
    ID3D11ShaderResourceView *paint_view;
    ID3D11RenderTargetView *samples_view;
    ID3D11DepthStencilView *depths_view;
    ID3D11DepthStencilState *testing;
    ID3D11GeometryShader *feeder;
    ID3D11CommandList *list;
    ID3D11Predicate *seen;
} made;

static void *named_buffer(const char *name, D3D11_BUFFER_DESC description, const void *contents)
{
    return make_name(make_described_buffer(description, contents), name);
}

static void set_up_computing(void)
{
    static const float rules[12] = {0.5f, [8] = 2, [9] = -1};
    made.world = make_name(
        make_structures(PARTICLES, sizeof(struct particle), (struct particle[PARTICLES]){0}),
        "world");
    made.rules = make_name(make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof rules, rules), "rules");
    D3D11_TEXTURE2D_DESC trail = {SIDE, SIDE, .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
                                  .BindFlags = D3D11_BIND_UNORDERED_ACCESS};
    made.trail = make_name(make_texture(trail, NULL, 0), "trail");
    made.outputs[0] = make_unordered_view(made.world);
    made.outputs[1] = make_unordered_view(made.trail);
    ID3D11DeviceContext_CSSetShader(
        context, make_name(make_compute_shader(SHADER(particles_compute)), "computer"), NULL, 0);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &made.rules);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 2, made.outputs, NULL);
}

static void make_inputs(void)
{
    struct vertex triangle[3];
    draw_make_triangle(triangle, 1);
    made.vertices =
        make_name(make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof triangle, triangle), "vertices");
    made.indices =
        make_name(make_buffer(D3D11_BIND_INDEX_BUFFER, 6, (uint16_t[]){0, 1, 2}), "indices");
    made.arguments = named_buffer(
        "arguments", (D3D11_BUFFER_DESC){16, .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS},
        (UINT[]){3, 1, 0, 0});
    made.block =
        named_buffer("block",
                     (D3D11_BUFFER_DESC){16, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER,
                                         .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE},
                     NULL);
    D3D11_TEXTURE2D_DESC paint = {
        SIDE, SIDE, 3, .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET,
        .MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS};
    made.paint = make_name(make_texture(paint, NULL, 0), "paint");
    made.paint_view = make_name(make_resource_view(made.paint), "paint view");

    draw_use_colored();
    ID3D11DeviceContext_PSSetShader(
        context, make_name(make_pixel_shader(SHADER(uses_pixel)), "drawer"), NULL, 0);
    draw_bind_vertices(made.vertices, sizeof *triangle);
    ID3D11DeviceContext_IASetIndexBuffer(context, made.indices, DXGI_FORMAT_R16_UINT, 0);
    ID3D11Buffer *blocks[] = {
        made.block, make_name(make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, NULL), "idle block")};
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, COUNT(blocks), blocks);
    ID3D11SamplerState *filter = make_name(make_sampler(D3D11_FILTER_MIN_MAG_MIP_POINT), "filter");
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &filter);
}

/* It fills the top left of the canvas with white. */
static void record_list(void)
{
    ID3D11DeviceContext *deferred;
    CHECK(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    ID3D11RenderTargetView *canvas = make_target_view(made.canvas);
    ID3D11Buffer *white = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, (float[]){1, 1, 1, 1});
    ID3D11DeviceContext_OMSetRenderTargets(deferred, 1, &canvas, NULL);
    ID3D11DeviceContext_RSSetViewports(deferred, 1, (&(D3D11_VIEWPORT){0, 0, 8, 8, 0, 1}));
    ID3D11DeviceContext_IASetPrimitiveTopology(deferred, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(deferred, make_vertex_shader(SHADER(cover_vertex)), NULL, 0);
    ID3D11DeviceContext_PSSetShader(deferred, make_pixel_shader(SHADER(tint_pixel)), NULL, 0);
    ID3D11DeviceContext_PSSetConstantBuffers(deferred, 0, 1, &white);
    ID3D11DeviceContext_Draw(deferred, 3, 0);
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &made.list));
    RELEASE(deferred);
}

static void set_up_uses(void)
{
    set_up_computing();
    make_inputs();
    D3D11_TEXTURE2D_DESC target = {.BindFlags = D3D11_BIND_RENDER_TARGET};
    made.canvas = make_name(make_texture(target, NULL, 0), "canvas");
    target.SampleDesc.Count = SAMPLES;
    made.samples = make_name(make_texture(target, NULL, 0), "samples");
    made.samples_view = make_target_view(made.samples);
    ID3D11DeviceContext_ClearRenderTargetView(context, made.samples_view,
                                              ((float[]){0.2f, 0.4f, 0.6f, 1}));
    target.Format = DXGI_FORMAT_D32_FLOAT;
    target.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    made.depths_view = make_depth_view(make_name(make_texture(target, NULL, 0), "sample depths"));
    made.testing = make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){
        TRUE, D3D11_DEPTH_WRITE_MASK_ZERO, .DepthFunc = D3D11_COMPARISON_ALWAYS});
    D3D11_RENDER_TARGET_BLEND_DESC adding = {TRUE, .DestBlend = D3D11_BLEND_ONE,
                                             .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL};
    ID3D11DeviceContext_OMSetBlendState(context, make_blend(adding), NULL, UINT32_MAX);

    made.fed = make_name(make_buffer(D3D11_BIND_STREAM_OUTPUT, 256, NULL), "fed");
    const uint32_t *code = SHADER(colored_vertex);
    CHECK(ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device, code, shader_size(code), (&(D3D11_SO_DECLARATION_ENTRY){0, "COLOR", 0, 0, 4, 0}), 1,
        NULL, 0, D3D11_SO_NO_RASTERIZED_STREAM, NULL, &made.feeder));
    record_list();
    D3D11_QUERY_DESC occlusion = {.Query = D3D11_QUERY_OCCLUSION_PREDICATE};
    CHECK(ID3D11Device_CreatePredicate(device, &occlusion, &made.seen));
    make_name(made.seen, "seen");
}

static void fill_inputs(int frame)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(context, (void *)made.block, 0, D3D11_MAP_WRITE_DISCARD, 0,
                                  &mapped));
    memcpy(mapped.pData, (float[]){0.05f, 0.01f * (float)frame, 0.03f, 1}, 16);
    ID3D11DeviceContext_Unmap(context, (void *)made.block, 0);
    ID3D11DeviceContext_UpdateSubresource(context, made.paint, 0, (&(D3D11_BOX){1, 1, 0, 4, 3, 1}),
                                          pattern_bytes(frame), 20, 0);
    ID3D11DeviceContext_GenerateMips(context, made.paint_view);
}

static void feed(void)
{
    ID3D11DeviceContext_GSSetShader(context, made.feeder, NULL, 0);
    ID3D11DeviceContext_SOSetTargets(context, 1, &made.fed, &(UINT){0});
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
    ID3D11DeviceContext_DrawInstanced(context, 3, 1, 0, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_SOSetTargets(context, 0, NULL, NULL);
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
}

/* The samples are never cleared, so each frame builds on the last. */
static void draw_uses(int frame)
{
    ID3D11DeviceContext_Dispatch(context, 1, 1, 1);
    fill_inputs(frame);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &made.samples_view, made.depths_view);
    ID3D11DeviceContext_ClearDepthStencilView(context, made.depths_view, D3D11_CLEAR_DEPTH, 1, 0);

    /* The program lets go of this one while it is bound. */
    void *scratch =
        make_texture((D3D11_TEXTURE2D_DESC){1, 1, .BindFlags = D3D11_BIND_SHADER_RESOURCE},
                     (uint8_t[]){frame, 20, 30, 255}, 4);
    ID3D11ShaderResourceView *view = make_resource_view(make_name(scratch, "scratch"));
    RELEASE(scratch);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    RELEASE(view);
    ID3D11DeviceContext_OMSetDepthStencilState(context, NULL, 0);
    ID3D11DeviceContext_Begin(context, (void *)made.seen);
    ID3D11DeviceContext_DrawIndexed(context, 3, 0, 0);
    ID3D11DeviceContext_End(context, (void *)made.seen);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &made.paint_view);
    ID3D11DeviceContext_OMSetDepthStencilState(context, made.testing, 0);
    ID3D11DeviceContext_SetPredication(context, made.seen, FALSE);
    ID3D11DeviceContext_DrawInstancedIndirect(context, made.arguments, 0);
    ID3D11DeviceContext_SetPredication(context, NULL, FALSE);

    ID3D11DeviceContext_ResolveSubresource(context, made.canvas, 0, made.samples, 0,
                                           DXGI_FORMAT_R8G8B8A8_UNORM);
    /* Under Wine, a draw must come between this and the next dispatch. */
    feed();
    ID3D11DeviceContext_ExecuteCommandList(context, made.list, TRUE);
    ID3D11DeviceContext_CopySubresourceRegion(context, (void *)stage.back_buffer, 0, 0, 0, 0,
                                              made.canvas, 0, NULL);
}

const struct scene uses_scenes[] = {
    {"inspect_uses", API_D3D11, .set_up = set_up_uses, .draw = draw_uses, .special = true},
    {0},
};
