// The four parts of a graphics pipeline, which its libraries may give one by one.
#pragma once

#include "vulkan/object.h"

enum part {
    PART_INPUT = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
    PART_GEOMETRY = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
    PART_FRAGMENT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    PART_OUTPUT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
};

// Of a linked description, only the `parts` count.
typedef void parts_visitor(const VkGraphicsPipelineCreateInfo *info, unsigned parts, void *context);
// Each library comes before the pipeline that links it. NULL and compute pipelines have none.
void parts_visit(const struct object *pipeline, parts_visitor *visit, void *context);

// The parts in which these count.
unsigned parts_of_state(VkDynamicState state);
unsigned parts_of_stage(VkShaderStageFlagBits stage);
