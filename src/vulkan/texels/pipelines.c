#include "vulkan/texels/pipelines.h"

static const uint32_t cover[] = {
#include "cover.inc"
};
static const uint32_t fetch_integer[] = {
#include "fetch_integer.inc"
};
static const uint32_t fetch_depth[] = {
#include "fetch_depth.inc"
};
static const uint32_t refine[] = {
#include "refine.inc"
};
static const uint32_t store_colour[] = {
#include "store_colour.inc"
};
static const uint32_t store_depth[] = {
#include "store_depth.inc"
};
static const uint32_t store_stencil[] = {
#include "store_stencil.inc"
};

struct code {
    const uint32_t *words;
    size_t size;
};

#define CODE(array) ((struct code){(array), sizeof(array)})

static VkResult make_layouts(struct pipelines *pipelines, struct batch *batch)
{
    VkDevice device = batch->setup.device;
    VkDescriptorSetLayoutBinding bindings[] = {
        {PIPELINE_STAGING_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, PIPELINE_STAGES, NULL},
        {PIPELINE_TILE_BINDING, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT,
         NULL},
    };
    VkDescriptorSetLayoutCreateInfo set_layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = ARRAY_COUNT(bindings),
        .pBindings = bindings};
    TRY(MAKE(&pipelines->set_layout, batch->vk.CreateDescriptorSetLayout, device, &set_layout));

    VkPushConstantRange constants = {PIPELINE_STAGES, 0, sizeof(struct pipeline_constants)};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &pipelines->set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &constants};
    TRY(MAKE(&pipelines->layout, batch->vk.CreatePipelineLayout, device, &layout));

    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1},
                                    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1}};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = ARRAY_COUNT(sizes),
                                       .pPoolSizes = sizes};
    TRY(MAKE(&pipelines->pool, batch->vk.CreateDescriptorPool, device, &pool));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = pipelines->pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &pipelines->set_layout};
    return batch->vk.AllocateDescriptorSets(device, &set, &pipelines->set);
}

// The caller destroys the stage's module.
static VkResult make_stage(struct batch *batch, VkShaderStageFlagBits kind, struct code code,
                           VkPipelineShaderStageCreateInfo *stage)
{
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main"};
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size,
                                     .pCode = code.words};
    return MAKE(&stage->module, batch->vk.CreateShaderModule, batch->setup.device, &info);
}

static VkResult make_fetching(struct batch *batch, VkPipelineLayout layout,
                              struct pipeline *pipeline)
{
    VkDevice device = batch->setup.device;
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .layout = layout};
    bool is_depth = pipeline->aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
    TRY(make_stage(batch, VK_SHADER_STAGE_COMPUTE_BIT,
                   is_depth ? CODE(fetch_depth) : CODE(fetch_integer), &info.stage));
    VkResult result =
        MAKE(&pipeline->handle, batch->vk.CreateComputePipelines, device, VK_NULL_HANDLE, 1, &info);
    batch->vk.DestroyShaderModule(device, info.stage.module, NULL);
    return result;
}

static VkResult make_pass(struct batch *batch, struct pipeline *pipeline)
{
    bool is_colour = pipeline->aspect == VK_IMAGE_ASPECT_COLOR_BIT;
    bool is_stencil = pipeline->aspect == VK_IMAGE_ASPECT_STENCIL_BIT;
    VkAttachmentDescription attachment = {
        .format = pipeline->format,
        .samples = pipeline->samples,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = is_stencil ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
        .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
        .finalLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
    VkAttachmentDescription attachments[] = {attachment, attachment};
    attachments[1].format = PIPELINE_NUMBER_FORMAT;
    bool refines = pipeline->task == PIPELINE_REFINE;
    VkAttachmentReference first = {0, VK_IMAGE_LAYOUT_GENERAL},
                          second = {1, VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = is_colour || refines,
                                    .pColorAttachments = refines ? &second : &first,
                                    .pDepthStencilAttachment = is_colour ? NULL : &first};
    VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = refines ? 2 : 1,
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass};
    return MAKE(&pipeline->pass, batch->vk.CreateRenderPass, batch->setup.device, &info);
}

static VkResult link_drawing(struct batch *batch, VkPipelineLayout layout,
                             const VkPipelineShaderStageCreateInfo stages[2],
                             struct pipeline *pipeline)
{
    bool refines = pipeline->task == PIPELINE_REFINE;
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = pipeline->samples};
    VkStencilOpState set_bits = {
        .passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .reference = 0xff};
    VkPipelineDepthStencilStateCreateInfo depth_stencil = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = pipeline->aspect == VK_IMAGE_ASPECT_DEPTH_BIT,
        .depthWriteEnable = pipeline->aspect == VK_IMAGE_ASPECT_DEPTH_BIT && !refines,
        .depthCompareOp = refines ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_ALWAYS,
        .stencilTestEnable = pipeline->aspect == VK_IMAGE_ASPECT_STENCIL_BIT,
        .front = set_bits,
        .back = set_bits};
    VkPipelineColorBlendAttachmentState every_channel = {.colorWriteMask = 0xf};
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = pipeline->aspect == VK_IMAGE_ASPECT_COLOR_BIT || refines,
        .pAttachments = &every_channel};
    VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                               VK_DYNAMIC_STATE_STENCIL_WRITE_MASK};
    VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = ARRAY_COUNT(states),
        .pDynamicStates = states};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth_stencil,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout,
        .renderPass = pipeline->pass,
    };
    return MAKE(&pipeline->handle, batch->vk.CreateGraphicsPipelines, batch->setup.device,
                VK_NULL_HANDLE, 1, &info);
}

static VkResult make_drawing(struct batch *batch, VkPipelineLayout layout,
                             struct pipeline *pipeline)
{
    struct code code = pipeline->task == PIPELINE_REFINE               ? CODE(refine)
                       : pipeline->aspect == VK_IMAGE_ASPECT_COLOR_BIT ? CODE(store_colour)
                       : pipeline->aspect == VK_IMAGE_ASPECT_DEPTH_BIT ? CODE(store_depth)
                                                                       : CODE(store_stencil);
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkResult result = make_pass(batch, pipeline);
    result = result ?: make_stage(batch, VK_SHADER_STAGE_VERTEX_BIT, CODE(cover), &stages[0]);
    result = result ?: make_stage(batch, VK_SHADER_STAGE_FRAGMENT_BIT, code, &stages[1]);
    result = result ?: link_drawing(batch, layout, stages, pipeline);
    ARRAY_EACH(stage, stages)
        batch->vk.DestroyShaderModule(batch->setup.device, stage->module, NULL);
    if (result != VK_SUCCESS)
        batch->vk.DestroyRenderPass(batch->setup.device, pipeline->pass, NULL);
    return result;
}

VkResult pipelines_get(struct pipelines *pipelines, struct batch *batch, struct pipeline *pipeline)
{
    VECTOR_EACH(known, &pipelines->made) {
        if (known->task == pipeline->task && known->aspect == pipeline->aspect &&
            known->format == pipeline->format && known->samples == pipeline->samples) {
            *pipeline = *known;
            return VK_SUCCESS;
        }
    }
    VkResult result = pipelines->set ? VK_SUCCESS : make_layouts(pipelines, batch);
    if (result != VK_SUCCESS) {
        pipelines_release(pipelines, batch);
        return result;
    }
    TRY(pipeline->task == PIPELINE_FETCH ? make_fetching(batch, pipelines->layout, pipeline)
                                         : make_drawing(batch, pipelines->layout, pipeline));
    VECTOR_PUSH(&pipelines->made, *pipeline);
    return VK_SUCCESS;
}

void pipelines_release(struct pipelines *pipelines, struct batch *batch)
{
    VkDevice device = batch->setup.device;
    if (!pipelines->set_layout)
        return;
    VECTOR_EACH(pipeline, &pipelines->made) {
        batch->vk.DestroyPipeline(device, pipeline->handle, NULL);
        batch->vk.DestroyRenderPass(device, pipeline->pass, NULL);
    }
    VECTOR_RELEASE(&pipelines->made);
    batch->vk.DestroyDescriptorPool(device, pipelines->pool, NULL);
    batch->vk.DestroyPipelineLayout(device, pipelines->layout, NULL);
    batch->vk.DestroyDescriptorSetLayout(device, pipelines->set_layout, NULL);
    *pipelines = (struct pipelines){0};
}
