// The state of a command buffer at an event: that of its pipeline, the pipeline's libraries, and
// the commands that set dynamic state. It needs no driver.
#pragma once

#include "replay/pipeline.h"
#include "replay/vulkan/state.h"

enum {
    MERGED_VERTEX_LIMIT = 64,
    MERGED_VIEWPORT_LIMIT = 16,
    MERGED_STAGE_LIMIT = 8,
    MERGED_FEEDBACK_LIMIT = 4,
    MERGED_CONSTANT_BYTES = 4096,
};

struct merged_input {
    uint32_t attribute_count;
    VkVertexInputAttributeDescription attributes[MERGED_VERTEX_LIMIT];
    uint32_t divisors[MERGED_VERTEX_LIMIT];
    bool is_per_instance[MERGED_VERTEX_LIMIT];
};

struct merged_stencil_operations {
    VkStencilOp fail, pass, depth_fail;
    VkCompareOp compare;
};

// What a pipeline fixes, unless it leaves that to commands.
struct merged_settings {
    struct merged_input input;
    uint32_t strides[MERGED_VERTEX_LIMIT];
    uint32_t topology, restarts, patch_points;
    uint32_t viewport_count, scissor_count;
    VkViewport viewports[MERGED_VIEWPORT_LIMIT];
    VkRect2D scissors[MERGED_VIEWPORT_LIMIT];
    uint32_t clamps_depth, discards, polygon_mode, cull, front_face, has_bias;
    float bias[3], line_width; // constant, clamp and slope
    uint32_t samples, sample_mask, shades_samples, alpha_to_coverage, alpha_to_one;
    float least_shading;
    uint32_t tests_depth, writes_depth, depth_compare, tests_bounds, tests_stencil;
    float bounds[2];
    struct merged_stencil_operations stencil[2];
    uint32_t compare_masks[2], write_masks[2], references[2];
    uint32_t has_logic, logic;
    uint32_t blends[PIPELINE_COLOR_TARGETS], color_masks[PIPELINE_COLOR_TARGETS];
    uint32_t writes_color[PIPELINE_COLOR_TARGETS];
    VkColorBlendEquationEXT equations[PIPELINE_COLOR_TARGETS];
    float blend_constants[4];
};

struct merged_buffer {
    struct object *buffer;
    uint64_t offset, size;
};

struct merged_stage {
    const VkPipelineShaderStageCreateInfo *info;
    const VkShaderModuleCreateInfo *code;
};

// What only commands set.
struct merged_bindings {
    struct object *graphics, *compute;
    struct merged_buffer vertices[MERGED_VERTEX_LIMIT], indices, feedback[MERGED_FEEDBACK_LIMIT];
    uint32_t index_type;
    bool feeds_back;
    // The latest of each command that sets state which is not merged here.
    const void *others[COMMAND_COUNT];
    // For graphics stages and compute alike, by the number of the stage's bit.
    uint8_t constants[MERGED_STAGE_LIMIT][MERGED_CONSTANT_BYTES];
};

struct merged {
    const struct step *step; // the event's, or NULL if a replay has no need of it
    size_t steps_before;
    const struct merged_bindings *bindings; // until the next call
    bool is_conditional;
    struct merged_settings settings;
    struct merged_stage stages[MERGED_STAGE_LIMIT]; // by the number of the stage's bit
    struct object *layout;                          // of the graphics pipeline
    // Chains of extensions to the pipeline's state.
    const void *tessellation_chain, *viewport_chain, *rasterizer_chain, *multisample_chain,
        *blend_chain;
};

// Going forward from the last call costs only the steps between.
void merged_find(struct replay *replay, uint64_t event, struct merged *merged);
// For a draw that has a pipeline.
bool merged_depth_starts_at_zero(const struct merged *merged);
