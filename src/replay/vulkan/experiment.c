#include "replay/vulkan/experiment.h"

#include "replay/vulkan/device.h"

static const uint32_t plain_code[] = {
#include "plain.inc"
};

static void *zeros(struct replay *replay, uint32_t count, size_t size)
{
    return arena_allocate(&replay->scratch, count * size);
}

static bool use_plain_fragments(struct replay *replay, struct device *device,
                                const VkGraphicsPipelineCreateInfo *info)
{
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = sizeof(plain_code), .pCode = plain_code};
    if (!device->plain_module &&
        !replay_check(
            replay,
            MAKE(&device->plain_module, device->call.vkCreateShaderModule, device->handle, &module),
            "making a plain shader"))
        return false;
    for (uint32_t i = 0; info->pStages && i < info->stageCount; i++) {
        VkPipelineShaderStageCreateInfo *stage = (void *)&info->pStages[i];
        if (stage->stage == VK_SHADER_STAGE_FRAGMENT_BIT)
            *stage =
                (VkPipelineShaderStageCreateInfo){stage->sType, .stage = stage->stage,
                                                  .module = device->plain_module, .pName = "main"};
    }
    return true;
}

static bool adapt_pipeline(struct replay *replay, struct device *device,
                           const VkGraphicsPipelineCreateInfo *info)
{
    VkPipelineViewportStateCreateInfo *viewport = (void *)info->pViewportState;
    VkPipelineColorBlendStateCreateInfo *blend = (void *)info->pColorBlendState;
    if (replay->experiment & EXPERIMENT_NO_PIXELS && viewport && viewport->pScissors)
        viewport->pScissors = zeros(replay, viewport->scissorCount, sizeof(VkRect2D));
    if (replay->experiment & EXPERIMENT_NO_BLENDING && blend && blend->pAttachments) {
        VkPipelineColorBlendAttachmentState *all = arena_copy(
            &replay->scratch, blend->pAttachments, blend->attachmentCount * sizeof(*all));
        for (uint32_t i = 0; i < blend->attachmentCount; i++)
            all[i].blendEnable = VK_FALSE;
        blend->pAttachments = all;
    }
    return !(replay->experiment & EXPERIMENT_PLAIN_FRAGMENTS) ||
           use_plain_fragments(replay, device, info);
}

bool experiment_adapt_object(struct replay *replay, const struct object *object, void *real_info)
{
    VkSamplerCreateInfo *sampler = real_info;
    if (object->kind == KIND_SAMPLER && replay->experiment & EXPERIMENT_TINY_TEXTURES &&
        !CHAINED(sampler->pNext, SAMPLER_YCBCR_CONVERSION_INFO)) {
        sampler->minFilter = sampler->magFilter = VK_FILTER_NEAREST;
        sampler->mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST;
        sampler->anisotropyEnable = VK_FALSE;
        sampler->minLod = sampler->maxLod = 0;
    }
    return object->created_by != COMMAND_vkCreateGraphicsPipelines ||
           adapt_pipeline(replay, ENTITY(object->device)->device, real_info);
}

bool experiment_adapt_writes(struct replay *replay, uint32_t count,
                             const VkWriteDescriptorSet *linked, const VkWriteDescriptorSet *real)
{
    for (uint32_t i = 0; replay->experiment & EXPERIMENT_TINY_TEXTURES && i < count; i++) {
        if (!descriptor_is_sampled(linked[i].descriptorType) || !linked[i].pImageInfo)
            continue;
        for (uint32_t element = 0; element < linked[i].descriptorCount; element++)
            if (!tiny_replace(replay, OBJECT(linked[i].pImageInfo[element].imageView),
                              (VkDescriptorImageInfo *)&real[i].pImageInfo[element]))
                return false;
    }
    return true;
}

bool experiment_adapt_command(struct replay *replay, enum command_id id, const void *linked,
                              void *real)
{
    union any_arguments *given = real;
    uint32_t experiment = replay->experiment;
    id = command_table[id].canonical;
    if (id == COMMAND_vkCmdSetScissor && experiment & EXPERIMENT_NO_PIXELS)
        given->vkCmdSetScissor.pScissors =
            zeros(replay, given->vkCmdSetScissor.scissorCount, sizeof(VkRect2D));
    if (id == COMMAND_vkCmdSetScissorWithCount && experiment & EXPERIMENT_NO_PIXELS)
        given->vkCmdSetScissorWithCount.pScissors =
            zeros(replay, given->vkCmdSetScissorWithCount.scissorCount, sizeof(VkRect2D));
    if (id == COMMAND_vkCmdSetColorBlendEnableEXT && experiment & EXPERIMENT_NO_BLENDING)
        given->vkCmdSetColorBlendEnableEXT.pColorBlendEnables =
            zeros(replay, given->vkCmdSetColorBlendEnableEXT.attachmentCount, sizeof(VkBool32));
    // Both commands begin with a count and the instances.
    if ((id == COMMAND_vkCmdDraw || id == COMMAND_vkCmdDrawIndexed) &&
        experiment & EXPERIMENT_ONE_PRIMITIVE) {
        given->vkCmdDraw.vertexCount = MINIMUM(given->vkCmdDraw.vertexCount, 3);
        given->vkCmdDraw.instanceCount = MINIMUM(given->vkCmdDraw.instanceCount, 1);
    }
    const struct vkCmdPushDescriptorSetKHR *push = linked;
    return id != COMMAND_vkCmdPushDescriptorSetKHR || !push->pDescriptorWrites ||
           experiment_adapt_writes(replay, push->descriptorWriteCount, push->pDescriptorWrites,
                                   given->vkCmdPushDescriptorSetKHR.pDescriptorWrites);
}

bool experiment_suits(const struct replay *replay, enum command_id id)
{
    if (replay->experiment & EXPERIMENT_ONE_PRIMITIVE)
        return id == COMMAND_vkCmdDraw || id == COMMAND_vkCmdDrawIndexed;
    return !replay->experiment || command_table[id].action == ACTION_DRAW;
}
