#include "replay/vulkan/parts.h"

enum {
    PIPELINE_LIMIT = 64 // in all: a capture's libraries may name each other over and over
};

static void visit_from(const struct object *pipeline, parts_visitor *visit, void *context,
                       unsigned *visited)
{
    if (!pipeline || !pipeline->info || pipeline->created_by != COMMAND_vkCreateGraphicsPipelines ||
        ++*visited > PIPELINE_LIMIT)
        return;
    const VkGraphicsPipelineCreateInfo *info = pipeline->info;
    const VkPipelineLibraryCreateInfoKHR *libraries =
        CHAINED(info->pNext, PIPELINE_LIBRARY_CREATE_INFO_KHR);
    const VkGraphicsPipelineLibraryCreateInfoEXT *own =
        CHAINED(info->pNext, GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    uint32_t count = libraries && libraries->pLibraries ? libraries->libraryCount : 0;
    for (uint32_t i = 0; i < count; i++)
        visit_from(OBJECT(libraries->pLibraries[i]), visit, context, visited);
    bool is_partial = count || info->flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    visit(info, own ? own->flags : is_partial ? 0 : ~0U, context);
}

void parts_visit(const struct object *pipeline, parts_visitor *visit, void *context)
{
    visit_from(pipeline, visit, context, &(unsigned){0});
}

unsigned parts_of_state(VkDynamicState state)
{
    switch (state) {
    case VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY:
    case VK_DYNAMIC_STATE_PRIMITIVE_RESTART_ENABLE:
    case VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE:
    case VK_DYNAMIC_STATE_VERTEX_INPUT_EXT:
        return PART_INPUT;
    case VK_DYNAMIC_STATE_DEPTH_BOUNDS:
    case VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK:
    case VK_DYNAMIC_STATE_STENCIL_WRITE_MASK:
    case VK_DYNAMIC_STATE_STENCIL_REFERENCE:
    case VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE:
    case VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE:
    case VK_DYNAMIC_STATE_DEPTH_COMPARE_OP:
    case VK_DYNAMIC_STATE_DEPTH_BOUNDS_TEST_ENABLE:
    case VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE:
    case VK_DYNAMIC_STATE_STENCIL_OP:
        return PART_FRAGMENT;
    case VK_DYNAMIC_STATE_BLEND_CONSTANTS:
    case VK_DYNAMIC_STATE_LOGIC_OP_EXT:
    case VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT:
    case VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT:
    case VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT:
    case VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT:
    case VK_DYNAMIC_STATE_COLOR_BLEND_ADVANCED_EXT:
    case VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT:
        return PART_OUTPUT;
    case VK_DYNAMIC_STATE_RASTERIZATION_SAMPLES_EXT:
    case VK_DYNAMIC_STATE_SAMPLE_MASK_EXT:
    case VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT:
    case VK_DYNAMIC_STATE_ALPHA_TO_ONE_ENABLE_EXT:
    case VK_DYNAMIC_STATE_SAMPLE_LOCATIONS_EXT:
    case VK_DYNAMIC_STATE_SAMPLE_LOCATIONS_ENABLE_EXT:
        return PART_FRAGMENT | PART_OUTPUT;
    case VK_DYNAMIC_STATE_FRAGMENT_SHADING_RATE_KHR:
        return PART_GEOMETRY | PART_FRAGMENT;
    default:
        return PART_GEOMETRY;
    }
}

unsigned parts_of_stage(VkShaderStageFlagBits stage)
{
    return stage == VK_SHADER_STAGE_FRAGMENT_BIT ? PART_FRAGMENT : PART_GEOMETRY;
}
