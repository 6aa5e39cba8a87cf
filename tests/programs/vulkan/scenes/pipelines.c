/* Pipelines that are specialised, left open to dynamic state, or linked from libraries. */

#include "scene.h"
#include "shader.h"

#include <stddef.h>

static struct pipeline pipelines[2];
static struct buffer vertices;

struct constants {
    float shade;
    int32_t unused;
    VkBool32 upright;
    int32_t bands;
};

static struct pipeline create_specialized(struct constants constants)
{
    const VkSpecializationMapEntry entries[] = {
        {0, offsetof(struct constants, bands), sizeof constants.bands},
        {3, offsetof(struct constants, upright), sizeof constants.upright},
        {7, offsetof(struct constants, shade), sizeof constants.shade},
    };
    VkSpecializationInfo info = {COUNT(entries), entries, sizeof constants, &constants};
    struct pipeline_draft draft;
    pipeline_draft(&draft, (struct pipeline_description){"specialized.frag", .pass = window.pass});
    draft.stages[1].pSpecializationInfo = &info;
    return pipeline_finish(&draft);
}

static void set_up_constants(void)
{
    pipelines[0] = create_specialized((struct constants){0.25f, .bands = 6});
    pipelines[1] = create_specialized((struct constants){0.5f, .upright = VK_TRUE, .bands = 10});
}

static void draw_constants(int frame)
{
    /* The tint is pushed before the pass and before any pipeline, and lasts through both. */
    pipeline_push(frame_commands(), &pipelines[0], (struct push){.tint = pattern_color(frame)});
    VkCommandBuffer commands = draw_begin(frame);
    for (int tile = 0; tile < 4; tile++) {
        const struct pipeline *pipeline = &pipelines[tile % 2];
        int32_t shift = frame + tile;
        pipeline_bind(commands, pipeline, VK_NULL_HANDLE);
        vkCmdPushConstants(commands, pipeline->layout, PUSH_STAGES, offsetof(struct push, number),
                           sizeof shift, &shift);
        draw_tile(commands, tile, 2);
    }
    vkCmdEndRenderPass(commands);
}

static void set_up_dynamic_state(void)
{
    const VkDynamicState states[] = {
        VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT,
        VK_DYNAMIC_STATE_CULL_MODE,           VK_DYNAMIC_STATE_FRONT_FACE,
        VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY,  VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE,
        VK_DYNAMIC_STATE_BLEND_CONSTANTS,     VK_DYNAMIC_STATE_VERTEX_INPUT_EXT,
    };
    struct pipeline_draft draft;
    pipeline_draft(&draft, draw_describe_colored(
                               (struct pipeline_description){.pass = window.pass, .blends = true}));
    draft.dynamic.dynamicStateCount = COUNT(states);
    draft.dynamic.pDynamicStates = states;
    draft.viewport.viewportCount = draft.viewport.scissorCount = 0;
    draft.info.pVertexInputState = NULL;
    pipelines[0] = pipeline_finish(&draft);
    vertices = pattern_pinwheel_buffer(1);
}

static void set_vertex_input(VkCommandBuffer commands, VkFormat color_format)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_VERTEX_INPUT_ATTRIBUTE_DESCRIPTION_2_EXT;
    const VkVertexInputAttributeDescription2EXT attributes[] = {
        {type, NULL, 0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(struct vertex, x)},
        {type, NULL, 1, 0, color_format, offsetof(struct vertex, color)},
    };
    VkVertexInputBindingDescription2EXT binding = {
        .sType = VK_STRUCTURE_TYPE_VERTEX_INPUT_BINDING_DESCRIPTION_2_EXT,
        .stride = sizeof(struct vertex),
        .divisor = 1,
    };
    device.vkCmdSetVertexInputEXT(commands, 1, &binding, COUNT(attributes), attributes);
}

static void draw_dynamic_state(int frame)
{
    VkCommandBuffer commands = frame_commands();
    vkCmdSetCullMode(commands, VK_CULL_MODE_BACK_BIT);
    vkCmdSetRasterizerDiscardEnable(commands, VK_FALSE);
    vkCmdSetBlendConstants(commands, (const float[]){1, 0.75f, 0.5f, 1});
    vkCmdSetScissorWithCount(commands, 1, &(VkRect2D){{0, 12}, {WINDOW_SIZE, WINDOW_SIZE - 24}});
    draw_begin(frame);
    for (int tile = 0; tile < 4; tile++) {
        int half = WINDOW_SIZE / 2, left = tile % 2 * half, top = tile / 2 * half;
        vkCmdSetViewportWithCount(commands, 1, &(VkViewport){left, top, half, half, 0, 1});
        vkCmdSetPrimitiveTopology(commands, tile < 2 ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                                                     : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP);
        vkCmdSetFrontFace(commands,
                          tile < 3 ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        set_vertex_input(commands, tile % 2 ? VK_FORMAT_R32G32_SFLOAT : VK_FORMAT_R32G32B32_SFLOAT);
        draw_pinwheel(commands, &pipelines[0], vertices.handle, frame, 0);
    }
    vkCmdEndRenderPass(commands);
}

/* Each library is given the whole draft, and takes the state that belongs to its part. */
static VkPipeline create_library(const struct pipeline_draft *draft,
                                 VkGraphicsPipelineLibraryFlagsEXT part,
                                 const VkPipelineShaderStageCreateInfo *stage)
{
    VkGraphicsPipelineLibraryCreateInfoEXT library_info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
        .flags = part,
    };
    VkGraphicsPipelineCreateInfo info = draft->info;
    info.pNext = &library_info;
    info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    info.stageCount = stage ? 1 : 0;
    info.pStages = stage;
    VkPipeline library;
    CHECK(vkCreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &info, NULL, &library));
    return library;
}

static void set_up_libraries(void)
{
    struct pipeline_draft draft;
    pipeline_draft(&draft,
                   draw_describe_colored((struct pipeline_description){.pass = window.pass}));
    /* The extension also lets a stage carry its code in place of a module. */
    VkShaderModuleCreateInfo code = shader_describe("colored.frag");
    VkPipelineShaderStageCreateInfo fragment = draft.stages[1];
    fragment.pNext = &code;
    fragment.module = VK_NULL_HANDLE;

    const VkPipeline libraries[] = {
        create_library(&draft, VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT, NULL),
        create_library(&draft, VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
                       &draft.stages[0]),
        create_library(&draft, VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT, &fragment),
        create_library(&draft, VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
                       NULL),
    };
    VkPipelineLibraryCreateInfoKHR link = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
        .libraryCount = COUNT(libraries),
        .pLibraries = libraries,
    };
    draft.info = (VkGraphicsPipelineCreateInfo){
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &link,
        .layout = draft.pipeline.layout,
    };
    pipelines[0] = pipeline_finish(&draft);
    vertices = pattern_pinwheel_buffer(1);
}

static void draw_libraries(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    draw_select_tile(commands, 0, 1);
    draw_pinwheel(commands, &pipelines[0], vertices.handle, frame, 0);
    vkCmdEndRenderPass(commands);
}

const struct scene pipelines_scenes[] = {
    {"constants", 0, set_up_constants, .draw = draw_constants},
    {"dynamic_state", NEED_DYNAMIC_STATE, set_up_dynamic_state, .draw = draw_dynamic_state},
    {"pipeline_libraries", NEED_PIPELINE_LIBRARIES, set_up_libraries, .draw = draw_libraries},
    {0},
};
