#include "replay/vulkan/blueprint.h"

#include "replay/vulkan/invent.h"
#include "replay/vulkan/parts.h"

#define TAKE(to, from) ((from) ? (void)((to) = *(from)) : (void)0)

static void take_chain(struct blueprint *blueprint, const void *chain, unsigned parts)
{
    for (struct chain_link *link = (void *)chain, *next; link; link = next) {
        next = link->next;
        if (link->tag == VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT ||
            link->tag == VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR ||
            link->tag == VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO ||
            (link->tag == VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO &&
             !(parts & PART_OUTPUT) &&
             (!(parts & PART_GEOMETRY) || chain_find(blueprint->info.pNext, link->tag))))
            continue;
        blueprint_unchain(&blueprint->info, link->tag);
        link->next = (void *)blueprint->info.pNext;
        blueprint->info.pNext = link;
    }
}

// The description is the blueprint's own copy.
static void take_parts(struct blueprint *blueprint, const VkGraphicsPipelineCreateInfo *given,
                       unsigned parts)
{
    VkGraphicsPipelineCreateInfo *info = &blueprint->info;
    info->layout = given->layout ?: info->layout;
    info->flags |= given->flags;
    if (parts & PART_INPUT) {
        info->pVertexInputState = given->pVertexInputState;
        info->pInputAssemblyState = given->pInputAssemblyState;
    }
    if (parts & PART_GEOMETRY) {
        info->pTessellationState = given->pTessellationState;
        TAKE(blueprint->viewport, given->pViewportState);
        TAKE(blueprint->raster, given->pRasterizationState);
    }
    if (parts & PART_FRAGMENT)
        TAKE(blueprint->depth, given->pDepthStencilState);
    if (parts & PART_OUTPUT)
        TAKE(blueprint->blend, given->pColorBlendState);
    if (parts & (PART_FRAGMENT | PART_OUTPUT))
        TAKE(blueprint->multisample, given->pMultisampleState);
    if (parts & ~PART_INPUT && given->renderPass) {
        info->renderPass = given->renderPass;
        info->subpass = given->subpass;
    }
    for (uint32_t i = 0; given->pStages && i < given->stageCount; i++)
        if (parts & parts_of_stage(given->pStages[i].stage) &&
            info->stageCount < BLUEPRINT_STAGE_LIMIT - 1)
            blueprint->stages[info->stageCount++] = given->pStages[i];
    const VkPipelineDynamicStateCreateInfo *dynamic = given->pDynamicState;
    for (uint32_t i = 0; dynamic && dynamic->pDynamicStates && i < dynamic->dynamicStateCount; i++)
        if (parts & parts_of_state(dynamic->pDynamicStates[i]) &&
            !blueprint_is_dynamic(blueprint, dynamic->pDynamicStates[i]))
            VECTOR_PUSH(&blueprint->dynamic, dynamic->pDynamicStates[i]);
    take_chain(blueprint, given->pNext, parts);
}

static void take(const VkGraphicsPipelineCreateInfo *info, unsigned parts, void *blueprint)
{
    struct copier copier = {.arena = &((struct blueprint *)blueprint)->arena, .borrows = true};
    take_parts(blueprint, shape_copy(&shape_VkGraphicsPipelineCreateInfo, info, &copier), parts);
}

void blueprint_init(struct blueprint *blueprint, const struct object *pipeline)
{
    *blueprint = (struct blueprint){
        .original = pipeline,
        .info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, .pStages = blueprint->stages,
                 .pViewportState = &blueprint->viewport, .pRasterizationState = &blueprint->raster,
                 .pMultisampleState = &blueprint->multisample,
                 .pDepthStencilState = &blueprint->depth, .pColorBlendState = &blueprint->blend},
        .viewport.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .multisample = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .depth.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .blend.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    };
    parts_visit(pipeline, take, blueprint);
    blueprint->info.flags &=
        ~(VK_PIPELINE_CREATE_LIBRARY_BIT_KHR | VK_PIPELINE_CREATE_LINK_TIME_OPTIMIZATION_BIT_EXT |
          VK_PIPELINE_CREATE_RETAIN_LINK_TIME_OPTIMIZATION_INFO_BIT_EXT);
}

void blueprint_release(struct blueprint *blueprint)
{
    VECTOR_RELEASE(&blueprint->dynamic);
    arena_release(&blueprint->arena);
}

bool blueprint_is_dynamic(const struct blueprint *blueprint, VkDynamicState state)
{
    VECTOR_EACH(each, &blueprint->dynamic)
        if (*each == state)
            return true;
    return false;
}

void blueprint_fix(struct blueprint *blueprint, VkDynamicState state)
{
    for (size_t i = blueprint->dynamic.count; i--;)
        if (blueprint->dynamic.items[i] == state)
            VECTOR_SWAP_REMOVE(&blueprint->dynamic, &blueprint->dynamic.items[i]);
}

enum command_id blueprint_free_scissors(struct blueprint *blueprint)
{
    if (blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT))
        return COMMAND_vkCmdSetScissorWithCount;
    if (!blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_SCISSOR))
        VECTOR_PUSH(&blueprint->dynamic, VK_DYNAMIC_STATE_SCISSOR);
    blueprint->viewport.pScissors = NULL;
    return COMMAND_vkCmdSetScissor;
}

void blueprint_unchain(void *part, VkStructureType type)
{
    for (struct chain_link *link = part; link->next;)
        if (link->next->tag == (uint32_t)type)
            link->next = link->next->next;
        else
            link = link->next;
}

VkPipelineShaderStageCreateInfo *blueprint_stage(struct blueprint *blueprint,
                                                 VkShaderStageFlagBits stage)
{
    for (uint32_t i = 0; i < blueprint->info.stageCount; i++)
        if (blueprint->stages[i].stage == stage)
            return &blueprint->stages[i];
    return NULL;
}

VkPipelineShaderStageCreateInfo *blueprint_set_module(struct blueprint *blueprint,
                                                      VkShaderStageFlagBits stage,
                                                      struct object *module)
{
    VkPipelineShaderStageCreateInfo *found = blueprint_stage(blueprint, stage);
    if (!found) {
        blueprint->info.stageCount = MINIMUM(blueprint->info.stageCount + 1, BLUEPRINT_STAGE_LIMIT);
        found = &blueprint->stages[blueprint->info.stageCount - 1];
        *found = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
    }
    blueprint_unchain(found, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    found->module = LINKED(VkShaderModule, module);
    return found;
}

const VkShaderModuleCreateInfo *blueprint_code(const VkPipelineShaderStageCreateInfo *stage)
{
    const VkShaderModuleCreateInfo *code = !stage ? NULL
                                           : stage->module
                                               ? OBJECT(stage->module)->info
                                               : CHAINED(stage->pNext, SHADER_MODULE_CREATE_INFO);
    return code && code->pCode ? code : NULL;
}

struct object *blueprint_invent(struct replay *replay, struct blueprint *blueprint)
{
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = (uint32_t)blueprint->dynamic.count,
        .pDynamicStates = blueprint->dynamic.items};
    VkGraphicsPipelineCreateInfo info = blueprint->info;
    info.pDynamicState = dynamic.dynamicStateCount ? &dynamic : NULL;
    struct object *pipeline =
        invent_object(replay, KIND_PIPELINE, COMMAND_vkCreateGraphicsPipelines,
                      &(struct vkCreateGraphicsPipelines){
                          LINKED(VkDevice, blueprint->original->device), .createInfoCount = 1,
                          .pCreateInfos = &info, .pPipelines = &(VkPipeline){0}});
    pipeline->id = blueprint->original->id;
    return pipeline;
}
