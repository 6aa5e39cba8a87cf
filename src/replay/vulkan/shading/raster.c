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

static bool provokes_last(const struct merged *merged)
{
    const struct vkCmdSetProvokingVertexModeEXT *set =
        DYNAMIC(merged, PROVOKING_VERTEX_MODE_EXT, vkCmdSetProvokingVertexModeEXT);
    const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT *fixed = CHAINED(
        merged->rasterizer_chain, PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT);
    return set ? set->provokingVertexMode : fixed && fixed->provokingVertexMode;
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
        .depth_starts_at_zero = merged_depth_starts_at_zero(merged),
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
    shading_place_samples(raster);
}
