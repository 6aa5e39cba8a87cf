#include "pipeline.h"

#include "image.h"
#include "shader.h"

#include <stddef.h>

static struct pipeline create_layout(VkPipelineBindPoint bind_point,
                                     VkDescriptorSetLayout set_layout)
{
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = set_layout ? 1 : 0,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){PUSH_STAGES, 0, sizeof(struct push)},
    };
    struct pipeline pipeline = {.bind_point = bind_point, .set_layout = set_layout};
    CHECK(vkCreatePipelineLayout(device.handle, &info, NULL, &pipeline.layout));
    return pipeline;
}

static void draft_geometry(struct pipeline_draft *draft, bool has_vertices)
{
    static const VkVertexInputBindingDescription binding = {.stride = sizeof(struct vertex)};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(struct vertex, x)},
        {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct vertex, color)},
    };
    static const VkRect2D scissor = {.extent = {WINDOW_SIZE, WINDOW_SIZE}};
    static const VkDynamicState dynamic_viewport = VK_DYNAMIC_STATE_VIEWPORT;

    draft->input = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = has_vertices ? 1 : 0,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = has_vertices ? COUNT(attributes) : 0,
        .pVertexAttributeDescriptions = attributes,
    };
    draft->assembly = (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
    draft->viewport = (VkPipelineViewportStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
        .pScissors = &scissor,
    };
    draft->rasterization = (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .lineWidth = 1,
    };
    draft->dynamic = (VkPipelineDynamicStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 1,
        .pDynamicStates = &dynamic_viewport,
    };
}

static void draft_output(struct pipeline_draft *draft, struct pipeline_description description)
{
    draft->multisample = (VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = description.samples ?: VK_SAMPLE_COUNT_1_BIT,
    };
    draft->depth_stencil = (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = description.tests_depth,
        .depthWriteEnable = description.tests_depth,
        .depthCompareOp = VK_COMPARE_OP_LESS,
    };
    draft->attachments[0] = draft->attachments[1] = (VkPipelineColorBlendAttachmentState){
        .blendEnable = description.blends,
        .srcColorBlendFactor = VK_BLEND_FACTOR_CONSTANT_COLOR,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
    draft->blend = (VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = draft->attachments,
        .blendConstants = {0.5f, 0.5f, 0.5f, 0.5f},
    };
}

void pipeline_draft(struct pipeline_draft *draft, struct pipeline_description description)
{
    draft->pipeline = create_layout(VK_PIPELINE_BIND_POINT_GRAPHICS, description.set_layout);
    draft->stages[0] =
        shader_create_stage(VK_SHADER_STAGE_VERTEX_BIT, description.vertex ?: "cover.vert");
    draft->stages[1] = shader_create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, description.fragment);
    draft_geometry(draft, description.has_vertices);
    draft_output(draft, description);
    draft->info = (VkGraphicsPipelineCreateInfo){
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = description.rendering,
        .stageCount = COUNT(draft->stages),
        .pStages = draft->stages,
        .pVertexInputState = &draft->input,
        .pInputAssemblyState = &draft->assembly,
        .pViewportState = &draft->viewport,
        .pRasterizationState = &draft->rasterization,
        .pMultisampleState = &draft->multisample,
        .pDepthStencilState = &draft->depth_stencil,
        .pColorBlendState = &draft->blend,
        .pDynamicState = &draft->dynamic,
        .layout = draft->pipeline.layout,
        .renderPass = description.pass,
    };
}

struct pipeline pipeline_finish(struct pipeline_draft *draft)
{
    CHECK(vkCreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &draft->info, NULL,
                                    &draft->pipeline.handle));
    for (int i = 0; i < COUNT(draft->stages); i++)
        vkDestroyShaderModule(device.handle, draft->stages[i].module, NULL);
    return draft->pipeline;
}

struct pipeline pipeline_create(struct pipeline_description description)
{
    struct pipeline_draft draft;
    pipeline_draft(&draft, description);
    return pipeline_finish(&draft);
}

struct pipeline pipeline_create_compute(const char *shader, VkDescriptorSetLayout set_layout)
{
    struct pipeline pipeline = create_layout(VK_PIPELINE_BIND_POINT_COMPUTE, set_layout);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = shader_create_stage(VK_SHADER_STAGE_COMPUTE_BIT, shader),
        .layout = pipeline.layout,
    };
    CHECK(
        vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));
    vkDestroyShaderModule(device.handle, info.stage.module, NULL);
    return pipeline;
}

void pipeline_destroy(const struct pipeline *pipeline)
{
    vkDestroyPipeline(device.handle, pipeline->handle, NULL);
    vkDestroyPipelineLayout(device.handle, pipeline->layout, NULL);
}

void pipeline_bind(VkCommandBuffer commands, const struct pipeline *pipeline, VkDescriptorSet set)
{
    vkCmdBindPipeline(commands, pipeline->bind_point, pipeline->handle);
    if (set)
        vkCmdBindDescriptorSets(commands, pipeline->bind_point, pipeline->layout, 0, 1, &set, 0,
                                NULL);
}

void pipeline_push(VkCommandBuffer commands, const struct pipeline *pipeline, struct push push)
{
    vkCmdPushConstants(commands, pipeline->layout, PUSH_STAGES, 0, sizeof push, &push);
}
