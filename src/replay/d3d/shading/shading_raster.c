// The state that decides which pixels a primitive has, and what they are given.
#include <math.h>

#include "d3d/dxgi_format.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/shading/shading.h"

// Targets may differ in size, and drawing then stays within the least.
static void take_target(const struct object *view, struct shading_raster *raster)
{
    if (!view)
        return;
    const struct resource_shape *shape = &view->view.resource->storage;
    raster->width =
        MINIMUM(raster->width ?: UINT32_MAX, object_side(shape->width, view->view.first_level));
    raster->height =
        MINIMUM(raster->height ?: UINT32_MAX, object_side(shape->height, view->view.first_level));
    raster->samples = MINIMUM(shape->samples, SHADING_SAMPLE_LIMIT);
}

static int32_t within(double place, uint32_t side)
{
    return (int32_t)fmin(fmax(place, 0), side);
}

static void read_viewports(struct replay *replay, bool has_scissor, struct shading_raster *raster)
{
    D3D11_VIEWPORT viewports[SHADING_VIEWPORT_LIMIT] = {0};
    D3D11_RECT scissors[SHADING_VIEWPORT_LIMIT] = {0};
    ID3D11DeviceContext_RSGetViewports(replay->context, &(UINT){SHADING_VIEWPORT_LIMIT}, viewports);
    ID3D11DeviceContext_RSGetScissorRects(replay->context, &(UINT){SHADING_VIEWPORT_LIMIT},
                                          scissors);
    // A draw that only writes unordered views is as large as its viewport.
    if (!raster->width) {
        raster->width = (uint32_t)within(ceilf(viewports->TopLeftX + viewports->Width),
                                         D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION);
        raster->height = (uint32_t)within(ceilf(viewports->TopLeftY + viewports->Height),
                                          D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION);
    }
    for (size_t i = 0; i < SHADING_VIEWPORT_LIMIT; i++) {
        const D3D11_VIEWPORT *given = &viewports[i];
        D3D11_RECT box = has_scissor ? scissors[i] : (D3D11_RECT){0, 0, INT32_MAX, INT32_MAX};
        int32_t left = within(box.left, raster->width), top = within(box.top, raster->height);
        // Clip space has y rising, and the target has it falling.
        raster->viewports[i] = (struct shading_viewport){
            given->TopLeftX,
            given->TopLeftY + given->Height,
            given->Width,
            -given->Height,
            given->MinDepth,
            given->MaxDepth,
            {left, top, MAXIMUM(within(box.right, raster->width) - left, 0),
             MAXIMUM(within(box.bottom, raster->height) - top, 0)}};
    }
}

static bool rasterizes(struct replay *replay)
{
    const struct object *geometry = bound_shader(replay, EDIT_STAGE_GEOMETRY);
    return !geometry || !geometry->shader.streams_out ||
           geometry->shader.rasterized_stream != D3D11_SO_NO_RASTERIZED_STREAM;
}

void shading_read_raster(struct replay *replay, struct shading_raster *raster)
{
    struct bound_targets targets = bound_targets(replay);
    D3D11_RASTERIZER_DESC state = bound_rasterizer_state(replay);
    bool is_coarse = targets.depth && targets.depth->view.format == DXGI_FORMAT_D16_UNORM;
    uint32_t mode = state.FillMode == D3D11_FILL_WIREFRAME ? POLYGON_LINE : POLYGON_FILL;
    *raster = (struct shading_raster){
        .samples = 1,
        .discards_primitives = !rasterizes(replay),
        .cull = state.CullMode == D3D11_CULL_FRONT  ? CULL_FRONT
                : state.CullMode == D3D11_CULL_BACK ? CULL_BACK
                                                    : CULL_NONE,
        .front_area_is_negative = state.FrontCounterClockwise != 0,
        .polygon_modes = {mode, mode},
        .depth_starts_at_zero = true,
        .clamps_depth = !state.DepthClipEnable,
        .clip_distances = UINT32_MAX,
        .bias = {(float)state.DepthBias * (is_coarse ? 0x1p-16F : 0x1p-24F),
                 state.SlopeScaledDepthBias, state.DepthBiasClamp},
        .biased_modes = UINT32_MAX,
        .line_width = 1,
        .point_size = 1,
        .point_size_range = {1, 1},
    };
    ID3D11DeviceContext_OMGetBlendState(replay->context, NULL, NULL, &raster->sample_mask);
    ARRAY_EACH(view, targets.colors)
        take_target(*view, raster);
    take_target(targets.depth, raster);
    read_viewports(replay, state.ScissorEnable, raster);
    shading_place_samples(raster);
}
