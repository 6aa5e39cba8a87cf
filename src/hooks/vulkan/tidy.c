#include "hooks/vulkan/tidy.h"

#include <string.h>

#include "hooks/vulkan/tracked.h"
#include "vulkan/descriptor_type.h"
#include "vulkan/pass.h"
#include "vulkan/pipeline.h"

#define COPY_OF(source, arena) arena_copy(arena, source, sizeof(*(source)))

enum {
    VERTEX_INPUT = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
    PRE_RASTERIZATION = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
    FRAGMENT_SHADER = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    FRAGMENT_OUTPUT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
};

// A pipeline whose rasterisation state is all dynamic need give none, and still has viewports.
static bool discards_all(const VkGraphicsPipelineCreateInfo *info)
{
    return info->pRasterizationState && info->pRasterizationState->rasterizerDiscardEnable &&
           !pipeline_is_dynamic(info, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE);
}

// Which parts of a pipeline's state this call gives, by "Graphics Pipelines" in the specification.
static VkFlags given_parts(const VkGraphicsPipelineCreateInfo *info)
{
    const VkGraphicsPipelineLibraryCreateInfoEXT *library =
        CHAINED(info->pNext, GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    const VkPipelineLibraryCreateInfoKHR *linked =
        CHAINED(info->pNext, PIPELINE_LIBRARY_CREATE_INFO_KHR);
    VkFlags parts = VERTEX_INPUT | PRE_RASTERIZATION | FRAGMENT_SHADER | FRAGMENT_OUTPUT;
    if (library)
        parts = library->flags;
    else if (info->flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR || (linked && linked->libraryCount))
        parts = 0;
    if (parts & PRE_RASTERIZATION && discards_all(info))
        parts &= ~(FRAGMENT_SHADER | FRAGMENT_OUTPUT);
    return parts;
}

// Copies the chain as far as its structure of this shape, if it has one, and returns that.
static void *own_link(VkGraphicsPipelineCreateInfo *info, const struct shape *wanted,
                      struct arena *arena)
{
    if (!chain_find(info->pNext, wanted->tag))
        return NULL;
    for (struct chain_link **next = (struct chain_link **)&info->pNext; *next;) {
        const struct shape *shape = shape_tagged((*next)->tag);
        *next = shape ? arena_copy(arena, *next, shape->size) : (*next)->next;
        if (shape == wanted)
            return *next;
        next = shape ? &(*next)->next : next;
    }
    return NULL;
}

static void tidy_targets(const struct driver *driver, VkGraphicsPipelineCreateInfo *info,
                         VkFlags parts, struct arena *arena)
{
    VkAttachmentSampleCountInfoAMD *samples =
        own_link(info, &shape_VkAttachmentSampleCountInfoAMD, arena);
    if (samples && (info->renderPass || !(parts & FRAGMENT_OUTPUT)))
        samples->pColorAttachmentSamples = NULL;
    VkPipelineRenderingCreateInfo *rendering =
        own_link(info, &shape_VkPipelineRenderingCreateInfo, arena);
    if (rendering && (info->renderPass || !(parts & FRAGMENT_OUTPUT))) {
        rendering->colorAttachmentCount = 0;
        rendering->pColorAttachmentFormats = NULL;
    }
    const struct tracked *pass = TRACKED_FIND(driver, RENDER_PASS, info->renderPass);
    struct pass_subpass subpass = pass_subpass(pass ? &pass->object : NULL, info->subpass);
    bool has_color =
        pass ? subpass.color != VK_ATTACHMENT_UNUSED : rendering && rendering->colorAttachmentCount;
    bool has_depth =
        pass ? subpass.depth != VK_ATTACHMENT_UNUSED
             : !(parts & FRAGMENT_OUTPUT) || (rendering && (rendering->depthAttachmentFormat ||
                                                            rendering->stencilAttachmentFormat));
    if (!has_depth || !(parts & FRAGMENT_SHADER))
        info->pDepthStencilState = NULL;
    if (!has_color || !(parts & FRAGMENT_OUTPUT))
        info->pColorBlendState = NULL;
    if (!(parts & (FRAGMENT_SHADER | FRAGMENT_OUTPUT)))
        info->pMultisampleState = NULL;
}

static void tidy_dynamic_arrays(VkGraphicsPipelineCreateInfo *info, struct arena *arena)
{
    VkPipelineDiscardRectangleStateCreateInfoEXT *discards =
        own_link(info, &shape_VkPipelineDiscardRectangleStateCreateInfoEXT, arena);
    if (discards && pipeline_is_dynamic(info, VK_DYNAMIC_STATE_DISCARD_RECTANGLE_EXT))
        discards->pDiscardRectangles = NULL;
    if (info->pViewportState) {
        VkPipelineViewportStateCreateInfo *state = COPY_OF(info->pViewportState, arena);
        if (pipeline_is_dynamic(info, VK_DYNAMIC_STATE_VIEWPORT) ||
            pipeline_is_dynamic(info, VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT))
            state->pViewports = NULL;
        if (pipeline_is_dynamic(info, VK_DYNAMIC_STATE_SCISSOR) ||
            pipeline_is_dynamic(info, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT))
            state->pScissors = NULL;
        info->pViewportState = state;
    }
    if (info->pMultisampleState && pipeline_is_dynamic(info, VK_DYNAMIC_STATE_SAMPLE_MASK_EXT)) {
        VkPipelineMultisampleStateCreateInfo *state = COPY_OF(info->pMultisampleState, arena);
        state->pSampleMask = NULL;
        info->pMultisampleState = state;
    }
}

static void tidy_pipeline(const struct driver *driver, VkGraphicsPipelineCreateInfo *info,
                          struct arena *arena)
{
    VkFlags parts = given_parts(info), stages = 0;
    if (!(parts & (PRE_RASTERIZATION | FRAGMENT_SHADER))) {
        info->stageCount = 0;
        info->pStages = NULL;
    }
    for (uint32_t i = 0; i < info->stageCount; i++)
        stages |= info->pStages[i].stage;
    if (!(parts & VERTEX_INPUT) || stages & VK_SHADER_STAGE_MESH_BIT_EXT) {
        info->pInputAssemblyState = NULL;
        info->pVertexInputState = NULL;
    }
    if (pipeline_is_dynamic(info, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT))
        info->pVertexInputState = NULL;
    if (!(stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT))
        info->pTessellationState = NULL;
    if (!(parts & PRE_RASTERIZATION))
        info->pRasterizationState = NULL;
    if (!(parts & PRE_RASTERIZATION) || discards_all(info))
        info->pViewportState = NULL;
    tidy_targets(driver, info, parts, arena);
    tidy_dynamic_arrays(info, arena);
}

static void tidy_pipelines(struct vkCreateGraphicsPipelines *given, struct arena *arena)
{
    VkGraphicsPipelineCreateInfo *infos =
        arena_copy(arena, given->pCreateInfos, given->createInfoCount * sizeof(*infos));
    for (uint32_t i = 0; i < given->createInfoCount; i++)
        tidy_pipeline(driver_of(given->device), &infos[i], arena);
    given->pCreateInfos = infos;
}

static void tidy_begin(struct vkBeginCommandBuffer *given, struct arena *arena)
{
    const VkCommandBufferAllocateInfo *made =
        TRACKED_FIND(NULL, COMMAND_BUFFER, given->commandBuffer)->object.info;
    VkCommandBufferBeginInfo *info = COPY_OF(given->pBeginInfo, arena);
    given->pBeginInfo = info;
    if (made->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY || !info->pInheritanceInfo) {
        info->pInheritanceInfo = NULL;
    } else if (!(info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT) ||
               info->pInheritanceInfo->renderPass) {
        VkCommandBufferInheritanceInfo *inherited = COPY_OF(info->pInheritanceInfo, arena);
        inherited->pNext = NULL;
        info->pInheritanceInfo = inherited;
    }
}

static void *pack(const void *items, uint32_t count, size_t stride, size_t size,
                  struct arena *arena)
{
    char *packed = arena_allocate(arena, count * size);
    for (uint32_t i = 0; i < count; i++)
        memcpy(packed + i * size, (const char *)items + i * stride, size);
    return packed;
}

static VkWriteDescriptorSet expand_entry(const VkDescriptorUpdateTemplateEntry *entry,
                                         const char *data, struct arena *arena)
{
    uint32_t count = entry->descriptorCount;
    VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstBinding = entry->dstBinding,
        .dstArrayElement = entry->dstArrayElement, .descriptorCount = count,
        .descriptorType = entry->descriptorType};
    data += entry->offset;
    VkWriteDescriptorSetInlineUniformBlock block = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, NULL, count,
        descriptor_is_inline(entry->descriptorType) ? arena_copy(arena, data, count) : NULL};
    if (descriptor_is_inline(entry->descriptorType))
        write.pNext = COPY_OF(&block, arena);
    else if (descriptor_is_image(entry->descriptorType))
        write.pImageInfo = pack(data, count, entry->stride, sizeof(*write.pImageInfo), arena);
    else if (descriptor_is_buffer(entry->descriptorType))
        write.pBufferInfo = pack(data, count, entry->stride, sizeof(*write.pBufferInfo), arena);
    else if (descriptor_is_texels(entry->descriptorType))
        write.pTexelBufferView = pack(data, count, entry->stride, sizeof(VkBufferView), arena);
    return write;
}

static const VkDescriptorUpdateTemplateCreateInfo *template_info(const struct driver *driver,
                                                                 VkDescriptorUpdateTemplate handle)
{
    return TRACKED_FIND(driver, DESCRIPTOR_UPDATE_TEMPLATE, handle)->object.info;
}

static VkWriteDescriptorSet *expand(const VkDescriptorUpdateTemplateCreateInfo *info,
                                    const void *data, VkDescriptorSet set, struct arena *arena)
{
    uint32_t count = info->descriptorUpdateEntryCount;
    VkWriteDescriptorSet *writes = arena_allocate(arena, count * sizeof(*writes));
    for (uint32_t i = 0; i < count; i++) {
        writes[i] = expand_entry(&info->pDescriptorUpdateEntries[i], data, arena);
        writes[i].dstSet = set;
    }
    return writes;
}

void tidy_arguments(enum command_id id, void *arguments, struct arena *arena)
{
    switch (command_table[id].canonical) {
    case COMMAND_vkCreateGraphicsPipelines:
        tidy_pipelines(arguments, arena);
        break;
    case COMMAND_vkBeginCommandBuffer:
        tidy_begin(arguments, arena);
        break;
    case COMMAND_vkCmdDrawMultiEXT: {
        struct vkCmdDrawMultiEXT *given = arguments;
        size_t size = sizeof(*given->pVertexInfo);
        given->pVertexInfo = pack(given->pVertexInfo, given->drawCount, given->stride, size, arena);
        given->stride = (uint32_t)size;
        break;
    }
    case COMMAND_vkCmdDrawMultiIndexedEXT: {
        struct vkCmdDrawMultiIndexedEXT *given = arguments;
        size_t size = sizeof(*given->pIndexInfo);
        given->pIndexInfo = pack(given->pIndexInfo, given->drawCount, given->stride, size, arena);
        given->stride = (uint32_t)size;
        break;
    }
    case COMMAND_vkUpdateDescriptorSetWithTemplate: {
        struct vkUpdateDescriptorSetWithTemplate *given = arguments;
        __auto_type info = template_info(driver_for(arguments), given->descriptorUpdateTemplate);
        given->writeCount = info->descriptorUpdateEntryCount;
        given->pWrites = expand(info, given->pData, given->descriptorSet, arena);
        break;
    }
    case COMMAND_vkCmdPushDescriptorSetWithTemplateKHR: {
        struct vkCmdPushDescriptorSetWithTemplateKHR *given = arguments;
        __auto_type info = template_info(driver_for(arguments), given->descriptorUpdateTemplate);
        given->pipelineBindPoint = info->pipelineBindPoint;
        given->writeCount = info->descriptorUpdateEntryCount;
        given->pWrites = expand(info, given->pData, VK_NULL_HANDLE, arena);
        break;
    }
    default:
        break;
    }
}
