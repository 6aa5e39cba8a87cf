// The state that decides which fragments a primitive has, and what they are given.
#include "replay/vulkan/pipeline/summary.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/shading/parts.h"
#include "replay/vulkan/system.h"
#include "vulkan/pipeline.h"

// The latest command that set a state, if the pipeline leaves that to commands.
#define DYNAMIC(merged, state, command)                                                \
    (pipeline_is_dynamic((merged)->bindings->graphics->info, VK_DYNAMIC_STATE_##state) \
         ? (merged)->bindings->others[COMMAND_##command]                               \
         : NULL)

static bool depth_starts_at_zero(const struct merged *merged)
{
    const struct vkCmdSetDepthClipNegativeOneToOneEXT *set =
        DYNAMIC(merged, DEPTH_CLIP_NEGATIVE_ONE_TO_ONE_EXT, vkCmdSetDepthClipNegativeOneToOneEXT);
    const VkPipelineViewportDepthClipControlCreateInfoEXT *fixed =
        CHAINED(merged->viewport_chain, PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT);
    return set ? !set->negativeOneToOne : !fixed || !fixed->negativeOneToOne;
}

static bool provokes_last(const struct merged *merged)
{
    const struct vkCmdSetProvokingVertexModeEXT *set =
        DYNAMIC(merged, PROVOKING_VERTEX_MODE_EXT, vkCmdSetProvokingVertexModeEXT);
    const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT *fixed = CHAINED(
        merged->rasterizer_chain, PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT);
    return set ? set->provokingVertexMode : fixed && fixed->provokingVertexMode;
}

// The standard locations, in sixteenths of a pixel: x in the high digit, and y in the low.
static void place_samples(struct shading_raster *raster)
{
    static const uint8_t places[] = {
        0x88, 0xcc, 0x44, 0x62, 0xe6, 0x2a, 0xae, 0x95, 0x7b, 0xd9, 0x53,
        0x3d, 0x17, 0xbf, 0xf1, 0x99, 0x75, 0x5a, 0xc7, 0x36, 0xad, 0xdb,
        0xb3, 0x6e, 0x81, 0x42, 0x2c, 0x08, 0xf4, 0xef, 0x10,
    };
    for (uint32_t i = 0; i < raster->samples; i++) {
        uint32_t index = raster->samples - 1 + i;
        uint8_t place = places[raster->samples <= 16 && index < sizeof(places) ? index : 0];
        raster->sample_positions[i][0] = (float)(place >> 4) / 16;
        raster->sample_positions[i][1] = (float)(place & 15) / 16;
    }
}

static void read_viewports(const struct merged_settings *settings, VkRect2D area,
                           struct shading_raster *raster)
{
    for (uint32_t i = 0; i < SHADING_VIEWPORT_LIMIT; i++) {
        uint32_t index = i < settings->viewport_count ? i : 0;
        const VkViewport *given = &settings->viewports[index];
        VkRect2D scissor = settings->scissors[index];
        int32_t left = MAXIMUM(scissor.offset.x, area.offset.x);
        int32_t top = MAXIMUM(scissor.offset.y, area.offset.y);
        int64_t right = MINIMUM((int64_t)scissor.offset.x + scissor.extent.width, raster->width);
        int64_t bottom = MINIMUM((int64_t)scissor.offset.y + scissor.extent.height, raster->height);
        raster->viewports[i] = (struct shading_viewport){
            given->x,
            given->y,
            given->width,
            given->height,
            given->minDepth,
            given->maxDepth,
            {left, top, (int32_t)MAXIMUM(right - left, 0), (int32_t)MAXIMUM(bottom - top, 0)}};
    }
}

void raster_describe(const struct replay *replay, const struct merged *merged,
                     struct shading_raster *raster)
{
    const struct merged_settings *settings = &merged->settings;
    const float *sizes = vulkan.properties.limits.pointSizeRange;
    struct outputs outputs;
    struct pipeline_summary summary = {0};
    outputs_find(scope_rendering(replay->scope), &outputs);
    summary_read(merged, &outputs, &summary);
    VkFormat depth = outputs.depth ? image_info(view_image(outputs.depth))->format : 0;
    bool is_coarse = depth == VK_FORMAT_D16_UNORM || depth == VK_FORMAT_D16_UNORM_S8_UINT;
    uint32_t mode = settings->polygon_mode <= POLYGON_POINT ? settings->polygon_mode : POLYGON_FILL;
    *raster = (struct shading_raster){
        summary.width,
        summary.height,
        MINIMUM(summary.samples, SHADING_SAMPLE_LIMIT),
        .discards_primitives = summary.discards_primitives,
        .cull = summary.cull,
        .front_area_is_negative = !summary.front_is_clockwise,
        .polygon_modes = {mode, mode},
        .depth_starts_at_zero = depth_starts_at_zero(merged),
        .clamps_depth = settings->clamps_depth,
        .clip_distances = UINT32_MAX,
        .provokes_last = provokes_last(merged),
        .bias = {settings->bias[0] * (is_coarse ? 0x1p-16F : 0x1p-24F), settings->bias[2],
                 settings->bias[1]},
        .biased_modes = settings->has_bias ? UINT32_MAX : 0,
        .line_width = settings->line_width,
        .point_size = 1,
        .point_size_range = {sizes[0], sizes[1]},
        .shader_sizes_points = true,
        .shades_samples =
            settings->shades_samples && settings->least_shading * (float)summary.samples > 1,
        .sample_mask = settings->sample_mask,
        .view_mask = outputs.view_mask,
    };
    read_viewports(settings, outputs.area, raster);
    place_samples(raster);
}
