// The state of the stages that have no shader, and what analyses need of it.
#include <stdio.h>

#include "calls/enums.h"
#include "replay/d3d/pipeline/sections.h"

static void read_fixed(struct replay *replay, struct fixed_state *fixed)
{
    ID3D11DeviceContext *context = replay->context;
    fixed->targets = bound_targets(replay);
    fixed->rasterizer = bound_rasterizer_state(replay);
    fixed->blend = bound_blend_state(replay);

    ID3D11RasterizerState *rasterizer = NULL;
    ID3D11DeviceContext_RSGetState(context, &rasterizer);
    fixed->rasterizer_state = objects_take(replay, rasterizer);
    ID3D11BlendState *blend = NULL;
    ID3D11DeviceContext_OMGetBlendState(context, &blend, fixed->blend_factor, &fixed->sample_mask);
    fixed->blend_state = objects_take(replay, blend);
    ID3D11Predicate *predicate = NULL;
    ID3D11DeviceContext_GetPredication(context, &predicate, &fixed->predicate_value);
    fixed->predicate = objects_take(replay, predicate);
    if (fixed->predicate)
        fixed->predicate_value = !fixed->predicate_value == fixed->predicate->is_inverted;

    UINT count = 0;
    ID3D11DeviceContext_RSGetViewports(context, &count, NULL);
    count = fixed->viewport_count = MINIMUM(count, ARRAY_COUNT(fixed->viewports));
    ID3D11DeviceContext_RSGetViewports(context, &count, fixed->viewports);
    count = ARRAY_COUNT(fixed->scissors);
    ID3D11DeviceContext_RSGetScissorRects(context, &count, fixed->scissors);
}

static void measure(const struct object *view, struct pipeline_summary *summary)
{
    if (!view)
        return;
    const struct resource_shape *whole = &view->view.resource->storage;
    uint32_t width = object_side(whole->width, view->view.first_level);
    uint32_t height = object_side(whole->height, view->view.first_level);
    summary->width = MINIMUM(summary->width ?: width, width);
    summary->height = MINIMUM(summary->height ?: height, height);
    summary->samples = whole->samples;
}

static void read_targets(const struct bound_targets *targets, struct pipeline_summary *summary)
{
    summary->samples = 1;
    for (unsigned i = 0; i < PIPELINE_COLOR_TARGETS; i++) {
        measure(targets->colors[i], summary);
        summary->colors[i].place = object_view_place(targets->colors[i]);
    }
    measure(targets->depth, summary);
    summary->depth_target = object_view_place(targets->depth);
    const struct dxgi_format *format =
        targets->depth ? dxgi_format_get(targets->depth->view.format) : NULL;
    if (format && format->channel_count > 1)
        summary->stencil_target = summary->depth_target;
}

// Without the prefix that all of the group have.
static const char *words_of(const char *group, uint32_t value)
{
    const char *name = enum_name(group, VALUE_ENUM, value);
    return name ? name + strlen(group) + 1 : "?";
}

static void read_color(const D3D11_RENDER_TARGET_BLEND_DESC *given,
                       struct pipeline_color_target *color)
{
    color->write_mask = given->RenderTargetWriteMask & D3D11_COLOR_WRITE_ENABLE_ALL;
    color->blends = given->BlendEnable != 0;
    if (color->blends)
        (void)snprintf(color->blend, sizeof(color->blend), "colour %s(%s, %s), alpha %s(%s, %s)",
                       words_of("D3D11_BLEND_OP", given->BlendOp),
                       words_of("D3D11_BLEND", given->SrcBlend),
                       words_of("D3D11_BLEND", given->DestBlend),
                       words_of("D3D11_BLEND_OP", given->BlendOpAlpha),
                       words_of("D3D11_BLEND", given->SrcBlendAlpha),
                       words_of("D3D11_BLEND", given->DestBlendAlpha));
}

// Direct3D has its comparisons and stencil operations in our order, and counts them from 1.
static uint32_t from_one(uint32_t value)
{
    return (value - 1) & 7;
}

static void read_tests(struct sections *sections)
{
    struct pipeline_summary *summary = &sections->summary;
    const struct object *view = sections->fixed.targets.depth;
    D3D11_DEPTH_STENCIL_DESC given = bound_depth_state(sections->replay);
    ID3D11DepthStencilState *state = NULL;
    UINT reference = 0;
    ID3D11DeviceContext_OMGetDepthStencilState(sections->replay->context, &state, &reference);
    sections->fixed.depth_state = objects_take(sections->replay, state);

    uint32_t flags = view ? view->view.flags : 0;
    summary->tests_depth = view && given.DepthEnable;
    summary->writes_depth =
        summary->tests_depth && given.DepthWriteMask && !(flags & D3D11_DSV_READ_ONLY_DEPTH);
    summary->depth_compare = from_one(given.DepthFunc);
    summary->tests_stencil = summary->stencil_target.resource && given.StencilEnable;
    for (unsigned i = 0; i < 2; i++) {
        const D3D11_DEPTH_STENCILOP_DESC *face = i ? &given.BackFace : &given.FrontFace;
        summary->stencil[i] = (struct pipeline_stencil){
            .compare = from_one(face->StencilFunc),
            .reference = reference & UINT8_MAX,
            .compare_mask = given.StencilReadMask,
            .write_mask = flags & D3D11_DSV_READ_ONLY_STENCIL ? 0 : given.StencilWriteMask,
            .on_fail = from_one(face->StencilFailOp),
            .on_depth_fail = from_one(face->StencilDepthFailOp),
            .on_pass = from_one(face->StencilPassOp),
        };
    }
}

static int32_t extent(int32_t start, int32_t end)
{
    return end > start ? (int32_t)MINIMUM((int64_t)end - start, INT32_MAX) : 0;
}

void summary_read(struct sections *sections)
{
    struct fixed_state *fixed = &sections->fixed;
    struct pipeline_summary *summary = &sections->summary;
    read_fixed(sections->replay, fixed);
    read_targets(&fixed->targets, summary);
    for (unsigned i = 0; i < PIPELINE_COLOR_TARGETS; i++)
        if (fixed->targets.colors[i])
            read_color(&fixed->blend.RenderTarget[i], &summary->colors[i]);
    read_tests(sections);

    const D3D11_VIEWPORT *view = fixed->viewports;
    const D3D11_RECT *box = fixed->scissors;
    memcpy(summary->viewport, (float[]){view->TopLeftX, view->TopLeftY, view->Width, view->Height},
           sizeof(summary->viewport));
    summary->depth_range[0] = view->MinDepth;
    summary->depth_range[1] = view->MaxDepth;
    // With unordered access views alone, it is the viewport that bounds a draw.
    if (!summary->width) {
        const float most = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
        float right = view->TopLeftX + view->Width, bottom = view->TopLeftY + view->Height;
        summary->width = right > 0 ? (uint32_t)MINIMUM(right, most) : 0;
        summary->height = bottom > 0 ? (uint32_t)MINIMUM(bottom, most) : 0;
    }
    summary->has_scissor = fixed->rasterizer.ScissorEnable != 0;
    memcpy(summary->scissor,
           (int32_t[]){box->left, box->top, extent(box->left, box->right),
                       extent(box->top, box->bottom)},
           sizeof(summary->scissor));

    const struct object *geometry = bound_shader(sections->replay, EDIT_STAGE_GEOMETRY);
    summary->discards_primitives =
        geometry && geometry->shader.streams_out &&
        geometry->shader.rasterized_stream == D3D11_SO_NO_RASTERIZED_STREAM;
    summary->is_conditional = fixed->predicate != NULL;
    summary->cull = fixed->rasterizer.CullMode == D3D11_CULL_FRONT  ? CULL_FRONT
                    : fixed->rasterizer.CullMode == D3D11_CULL_BACK ? CULL_BACK
                                                                    : CULL_NONE;
    summary->front_is_clockwise = !fixed->rasterizer.FrontCounterClockwise;
    summary->has_alpha_test = fixed->blend.AlphaToCoverageEnable != 0;
}

void summary_read_clear(struct sections *sections)
{
    struct fixed_state *fixed = &sections->fixed;
    const struct step *step = sections->step;
    // Each kind of clear has its view just after `This`.
    const struct ID3D11DeviceContext_ClearDepthStencilView *given =
        step->given ? step_given(sections->replay, step) : NULL;
    sections->has_failed = step->given && !given;
    struct object *view = given ? step_object(sections->replay, given->pDepthStencilView) : NULL;
    if (view && view->kind == OBJECT_DEPTH_VIEW) {
        bool has_flags = step->method == METHOD_ID3D11DeviceContext_ClearDepthStencilView;
        fixed->targets.depth = view;
        fixed->clears_depth = !has_flags || given->ClearFlags & D3D11_CLEAR_DEPTH;
        fixed->clears_stencil = has_flags && given->ClearFlags & D3D11_CLEAR_STENCIL;
    } else if (view && view->kind == OBJECT_TARGET_VIEW) {
        fixed->targets.colors[0] = view;
        sections->summary.colors[0].write_mask = D3D11_COLOR_WRITE_ENABLE_ALL;
    }
    read_targets(&fixed->targets, &sections->summary);
}
