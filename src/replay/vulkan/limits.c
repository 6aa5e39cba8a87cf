#include "replay/vulkan/limits.h"

#include <inttypes.h>

#include "replay/vulkan/system.h"
#include "vulkan/descriptor_type.h"
#include "vulkan/operands.h"
#include "vulkan/texels/format.h"

static bool check_limit(struct replay *replay, bool is_met, const char *what, uint64_t value,
                        const char *name, uint64_t limit)
{
    return is_met || FAIL(replay->error, ERROR_NO_DRIVER,
                          "The capture has %s of %" PRIu64 ", and the %s of %s is %" PRIu64
                          ". Replay on a device like %s.",
                          what, value, name, vulkan.properties.deviceName, limit,
                          capture_property(replay->capture, "renderer"));
}

#define LIMIT(name) vulkan.properties.limits.name
#define AT_MOST(name, what, value) \
    check_limit(replay, (value) <= LIMIT(name), what, value, #name, LIMIT(name))
#define ALIGNED(name, value) \
    check_limit(replay, !((value) & (LIMIT(name) - 1)), "an offset", value, #name, LIMIT(name))

static bool check_format(struct replay *replay, VkFormat format, VkFormatFeatureFlags needed,
                         const char *use)
{
    const struct format *known = format_find(format);
    VkFormatProperties has = {0};
    if (known)
        vulkan.call.vkGetPhysicalDeviceFormatProperties(vulkan.physical, format, &has);
    return has.bufferFeatures & needed ||
           FAIL(replay->error, ERROR_NO_DRIVER,
                "The capture has %s in %s, which %s lacks. Replay on a device like %s.", use,
                known ? known->name : "an unknown format", vulkan.properties.deviceName,
                capture_property(replay->capture, "renderer"));
}

static bool check_attribute(struct replay *replay, VkFormat format)
{
    return check_format(replay, format, VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT, "vertices");
}

static bool check_layout(struct replay *replay, const VkPipelineLayoutCreateInfo *info)
{
    for (uint32_t i = 0; info->pPushConstantRanges && i < info->pushConstantRangeCount; i++) {
        const VkPushConstantRange *range = &info->pPushConstantRanges[i];
        if (!AT_MOST(maxPushConstantsSize, "push constants up to a size",
                     (uint64_t)range->offset + range->size))
            return false;
    }
    return AT_MOST(maxBoundDescriptorSets, "a count of sets", info->setLayoutCount);
}

bool limits_check_object(struct replay *replay, const struct object *object)
{
    if (!replay->is_elsewhere)
        return true;
    if (object->kind == KIND_PIPELINE_LAYOUT)
        return check_layout(replay, object->info);
    if (object->kind == KIND_BUFFER_VIEW)
        return check_format(replay, ((const VkBufferViewCreateInfo *)object->info)->format,
                            VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT |
                                VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT,
                            "a buffer view");
    const VkPipelineVertexInputStateCreateInfo *input =
        object->created_by == COMMAND_vkCreateGraphicsPipelines
            ? ((const VkGraphicsPipelineCreateInfo *)object->info)->pVertexInputState
            : NULL;
    for (uint32_t i = 0;
         input && input->pVertexAttributeDescriptions && i < input->vertexAttributeDescriptionCount;
         i++)
        if (!check_attribute(replay, input->pVertexAttributeDescriptions[i].format))
            return false;
    return true;
}

static bool is_uniform(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
           type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
}

static bool check_offset(struct replay *replay, VkDescriptorType type, uint64_t offset)
{
    return is_uniform(type) ? ALIGNED(minUniformBufferOffsetAlignment, offset)
                            : ALIGNED(minStorageBufferOffsetAlignment, offset);
}

static bool check_buffer(struct replay *replay, VkDescriptorType type,
                         const VkDescriptorBufferInfo *given)
{
    if (!given->buffer)
        return true;
    struct range range = operands_range(OBJECT(given->buffer), given->offset, given->range);
    uint64_t size = range.end - range.start;
    return check_offset(replay, type, given->offset) &&
           (is_uniform(type) ? AT_MOST(maxUniformBufferRange, "a range", size)
                             : AT_MOST(maxStorageBufferRange, "a range", size));
}

bool limits_check_writes(struct replay *replay, uint32_t count, const VkWriteDescriptorSet *writes)
{
    for (uint32_t i = 0; replay->is_elsewhere && writes && i < count; i++)
        for (uint32_t element = 0; writes[i].pBufferInfo && element < writes[i].descriptorCount;
             element++)
            if (!check_buffer(replay, writes[i].descriptorType, &writes[i].pBufferInfo[element]))
                return false;
    return true;
}

static bool check_dynamic_offsets(struct replay *replay,
                                  const struct vkCmdBindDescriptorSets *given)
{
    uint32_t next = 0, count = given->pDynamicOffsets ? given->dynamicOffsetCount : 0;
    for (uint32_t i = 0; next < count && i < given->descriptorSetCount; i++) {
        const struct descriptors *set = descriptors_of(OBJECT(given->pDescriptorSets[i]));
        if (!set)
            continue;
        VECTOR_EACH(binding, &set->bindings)
            for (uint32_t element = 0;
                 descriptor_is_dynamic(binding->type) && element < binding->count && next < count;
                 element++)
                if (!check_offset(replay, binding->type, given->pDynamicOffsets[next++]))
                    return false;
    }
    return true;
}

bool limits_check_command(struct replay *replay, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    const struct vkCmdSetVertexInputEXT *input = arguments;
    switch (replay->is_elsewhere ? command_table[id].canonical : COMMAND_COUNT) {
    case COMMAND_vkCmdBindDescriptorSets:
        return check_dynamic_offsets(replay, arguments);
    case COMMAND_vkCmdPushDescriptorSetKHR:
        return limits_check_writes(replay, given->vkCmdPushDescriptorSetKHR.descriptorWriteCount,
                                   given->vkCmdPushDescriptorSetKHR.pDescriptorWrites);
    case COMMAND_vkCmdPushDescriptorSetWithTemplateKHR:
        return limits_check_writes(replay, given->vkCmdPushDescriptorSetWithTemplateKHR.writeCount,
                                   given->vkCmdPushDescriptorSetWithTemplateKHR.pWrites);
    case COMMAND_vkCmdSetVertexInputEXT:
        for (uint32_t i = 0;
             input->pVertexAttributeDescriptions && i < input->vertexAttributeDescriptionCount; i++)
            if (!check_attribute(replay, input->pVertexAttributeDescriptions[i].format))
                return false;
        return true;
    default:
        return true;
    }
}
