#include "painter.h"

#include <string.h>

#include "painter_frag.h"
#include "painter_vert.h"
#include "screen.h"

static void create_layouts(struct painter *painter)
{
    VkDescriptorSetLayoutBinding colors = {
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT,
    };
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &colors,
    };
    CHECK(vkCreateDescriptorSetLayout(gpu.device, &set, NULL, &painter->set_layout));
    VkPushConstantRange brightness = {VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(float)};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &painter->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &brightness,
    };
    CHECK(vkCreatePipelineLayout(gpu.device, &info, NULL, &painter->layout));
}

static VkPipelineShaderStageCreateInfo create_stage(VkShaderStageFlagBits kind,
                                                    const uint32_t *code, size_t size)
{
    VkShaderModuleCreateInfo module = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = size,
        .pCode = code,
    };
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main",
    };
    CHECK(vkCreateShaderModule(gpu.device, &module, NULL, &stage.module));
    return stage;
}

static void create_pipeline(struct painter *painter)
{
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(VK_SHADER_STAGE_VERTEX_BIT, painter_vert, sizeof painter_vert),
        create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, painter_frag, sizeof painter_frag),
    };
    VkVertexInputBindingDescription binding = {.stride = 2 * sizeof(float)};
    VkVertexInputAttributeDescription position = {.format = VK_FORMAT_R32G32_SFLOAT};
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = 1,
        .pVertexAttributeDescriptions = &position,
    };
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){0, 0, SCREEN_SIZE, SCREEN_SIZE, 0, 1},
        .scissorCount = 1,
        .pScissors = &(VkRect2D){.extent = {SCREEN_SIZE, SCREEN_SIZE}},
    };
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .lineWidth = 1,
    };
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf},
    };
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pColorBlendState = &blend,
        .layout = painter->layout,
        .renderPass = screen_pass(),
    };
    CHECK(
        vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &painter->pipeline));
    vkDestroyShaderModule(gpu.device, stages[0].module, NULL);
    vkDestroyShaderModule(gpu.device, stages[1].module, NULL);
}

struct painter painter_create(void)
{
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    struct painter painter = {.triangle = gpu_create_buffer(sizeof corners, 0, 0)};
    memcpy(painter.triangle.map, corners, sizeof corners);
    create_layouts(&painter);
    create_pipeline(&painter);
    return painter;
}

void painter_destroy(const struct painter *painter)
{
    vkDestroyPipeline(gpu.device, painter->pipeline, NULL);
    vkDestroyPipelineLayout(gpu.device, painter->layout, NULL);
    vkDestroyDescriptorSetLayout(gpu.device, painter->set_layout, NULL);
    gpu_destroy_buffer(&painter->triangle);
}

VkDescriptorPool painter_create_pool(uint32_t sets)
{
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
        .maxSets = sets,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, sets},
    };
    VkDescriptorPool pool;
    CHECK(vkCreateDescriptorPool(gpu.device, &info, NULL, &pool));
    return pool;
}

VkDescriptorSet painter_allocate_set(const struct painter *painter, VkDescriptorPool pool)
{
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &painter->set_layout,
    };
    VkDescriptorSet set;
    CHECK(vkAllocateDescriptorSets(gpu.device, &info, &set));
    return set;
}

void painter_write_set(VkDescriptorSet set, VkDescriptorBufferInfo colors)
{
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &colors,
    };
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
}

void painter_begin(const struct painter *painter, VkCommandBuffer commands)
{
    screen_begin_pass(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, painter->pipeline);
    vkCmdBindVertexBuffers(commands, 0, 1, &painter->triangle.handle, &(VkDeviceSize){0});
}
