#include "vulkan/operands.h"

#include <string.h>

#include "vulkan/texels/format.h"

struct range operands_range(const struct object *buffer, uint64_t offset, uint64_t size)
{
    offset = MINIMUM(offset, buffer_size(buffer));
    return (struct range){offset, offset + MINIMUM(size, buffer_size(buffer) - offset)};
}

static void use(struct execution *execution, VkBuffer buffer, uint64_t offset, uint64_t size,
                enum access access)
{
    if (buffer)
        execution->use_buffer(execution, OBJECT(buffer),
                              operands_range(OBJECT(buffer), offset, size), access);
}

static uint64_t copy_span(VkImage image, const VkImageSubresourceLayers *layers, VkExtent3D extent,
                          uint32_t row_length, uint32_t height)
{
    const struct format *format = image ? format_find(image_info(OBJECT(image))->format) : NULL;
    return format ? format_copy_span(format, layers, extent, row_length, height) : VK_WHOLE_SIZE;
}

// These serve both generations of the copy commands, whose members have the same names.
#define USE_BUFFER_COPIES(given)                                                          \
    for (uint32_t i = 0; i < (given)->regionCount; i++) {                                 \
        __auto_type region = &(given)->pRegions[i];                                       \
        use(execution, (given)->srcBuffer, region->srcOffset, region->size, ACCESS_READ); \
        use(execution, (given)->dstBuffer, region->dstOffset, region->size, ACCESS_COPY); \
    }
#define USE_IMAGE_COPIES(given, buffer, image, access)                                \
    for (uint32_t i = 0; i < (given)->regionCount; i++) {                             \
        __auto_type region = &(given)->pRegions[i];                                   \
        use(execution, (given)->buffer, region->bufferOffset,                         \
            copy_span((given)->image, &region->imageSubresource, region->imageExtent, \
                      region->bufferRowLength, region->bufferImageHeight),            \
            access);                                                                  \
    }

static void use_copies(struct execution *execution, enum command_id id,
                       const union any_arguments *given)
{
    switch (id) {
    case COMMAND_vkCmdCopyBuffer:
        USE_BUFFER_COPIES(&given->vkCmdCopyBuffer)
        break;
    case COMMAND_vkCmdCopyBuffer2:
        USE_BUFFER_COPIES(given->vkCmdCopyBuffer2.pCopyBufferInfo)
        break;
    case COMMAND_vkCmdCopyBufferToImage:
        USE_IMAGE_COPIES(&given->vkCmdCopyBufferToImage, srcBuffer, dstImage, ACCESS_READ)
        break;
    case COMMAND_vkCmdCopyBufferToImage2:
        USE_IMAGE_COPIES(given->vkCmdCopyBufferToImage2.pCopyBufferToImageInfo, srcBuffer, dstImage,
                         ACCESS_READ)
        break;
    case COMMAND_vkCmdCopyImageToBuffer:
        USE_IMAGE_COPIES(&given->vkCmdCopyImageToBuffer, dstBuffer, srcImage, ACCESS_COPY)
        break;
    case COMMAND_vkCmdCopyImageToBuffer2:
        USE_IMAGE_COPIES(given->vkCmdCopyImageToBuffer2.pCopyImageToBufferInfo, dstBuffer, srcImage,
                         ACCESS_COPY)
        break;
    default:
        break;
    }
}

uint32_t operands_query_values(const struct object *pool)
{
    const VkQueryPoolCreateInfo *info = pool->info;
    if (info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS)
        return (uint32_t)__builtin_popcount(info->pipelineStatistics);
    return info->queryType == VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT ? 2 : 1;
}

struct range operands_query_results(const struct vkCmdCopyQueryPoolResults *given)
{
    if (!given->queryPool || !given->dstBuffer || !given->queryCount)
        return (struct range){0};
    uint64_t values = operands_query_values(OBJECT(given->queryPool)) +
                      !!(given->flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
    uint64_t size = values * (given->flags & VK_QUERY_RESULT_64_BIT ? 8 : 4);
    return operands_range(OBJECT(given->dstBuffer), given->dstOffset,
                          (given->queryCount - 1) * given->stride + size);
}

static void use_query_results(struct execution *execution,
                              const struct vkCmdCopyQueryPoolResults *given)
{
    struct range range = operands_query_results(given);
    if (range.start < range.end)
        execution->use_buffer(execution, OBJECT(given->dstBuffer), range, ACCESS_QUERY);
}

static void use_buffers(struct execution *execution, enum command_id id, const void *arguments)
{
    switch (id) {
    case COMMAND_vkCmdBindTransformFeedbackBuffersEXT: {
        GIVEN(vkCmdBindTransformFeedbackBuffersEXT, arguments);
        for (uint32_t i = 0; i < given->bindingCount; i++)
            use(execution, given->pBuffers[i], given->pOffsets[i],
                given->pSizes ? given->pSizes[i] : VK_WHOLE_SIZE, ACCESS_CHANGE);
        break;
    }
    case COMMAND_vkCmdBeginTransformFeedbackEXT:
    case COMMAND_vkCmdEndTransformFeedbackEXT: {
        GIVEN(vkCmdEndTransformFeedbackEXT, arguments);
        for (uint32_t i = 0; given->pCounterBuffers && i < given->counterBufferCount; i++)
            use(execution, given->pCounterBuffers[i],
                given->pCounterBufferOffsets ? given->pCounterBufferOffsets[i] : 0,
                sizeof(uint32_t), ACCESS_CHANGE);
        break;
    }
    case COMMAND_vkCmdDrawIndirectByteCountEXT: {
        GIVEN(vkCmdDrawIndirectByteCountEXT, arguments);
        use(execution, given->counterBuffer, given->counterBufferOffset, sizeof(uint32_t),
            ACCESS_READ);
        break;
    }
    case COMMAND_vkCmdBeginConditionalRenderingEXT: {
        GIVEN(vkCmdBeginConditionalRenderingEXT, arguments);
        use(execution, given->pConditionalRenderingBegin->buffer,
            given->pConditionalRenderingBegin->offset, sizeof(uint32_t), ACCESS_READ);
        break;
    }
    case COMMAND_vkCmdFillBuffer: {
        GIVEN(vkCmdFillBuffer, arguments);
        use(execution, given->dstBuffer, given->dstOffset, given->size, ACCESS_CHANGE);
        break;
    }
    case COMMAND_vkCmdUpdateBuffer: {
        GIVEN(vkCmdUpdateBuffer, arguments);
        use(execution, given->dstBuffer, given->dstOffset, given->dataSize, ACCESS_CHANGE);
        break;
    }
    case COMMAND_vkCmdCopyQueryPoolResults:
        use_query_results(execution, arguments);
        break;
    default:
        use_copies(execution, id, arguments);
    }
}

static uint32_t indirect_size(enum command_id id)
{
    switch (id) {
    case COMMAND_vkCmdDrawIndirect:
    case COMMAND_vkCmdDrawIndirectCount:
        return sizeof(VkDrawIndirectCommand);
    case COMMAND_vkCmdDrawIndexedIndirect:
    case COMMAND_vkCmdDrawIndexedIndirectCount:
        return sizeof(VkDrawIndexedIndirectCommand);
    case COMMAND_vkCmdDispatchIndirect:
    case COMMAND_vkCmdDrawMeshTasksIndirectEXT:
    case COMMAND_vkCmdDrawMeshTasksIndirectCountEXT:
        return sizeof(VkDispatchIndirectCommand);
    default:
        return 0;
    }
}

// The commands of each of the three kinds have the same parameters.
bool operands_indirection(enum command_id id, const void *arguments, struct indirection *found)
{
    id = command_table[id].canonical;
    uint32_t size = indirect_size(id);
    if (!size)
        return false;
    const union any_arguments *given = arguments;
    *found = (struct indirection){.buffer = OBJECT(given->vkCmdDispatchIndirect.buffer),
                                  .offset = given->vkCmdDispatchIndirect.offset,
                                  .count = 1,
                                  .size = size};
    if (command_table[id].shape->size == sizeof(struct vkCmdDrawIndirectCount)) {
        found->count_buffer = OBJECT(given->vkCmdDrawIndirectCount.countBuffer);
        found->count_offset = given->vkCmdDrawIndirectCount.countBufferOffset;
        found->count = given->vkCmdDrawIndirectCount.maxDrawCount;
        found->stride = given->vkCmdDrawIndirectCount.stride;
    } else if (id != COMMAND_vkCmdDispatchIndirect) {
        found->count = given->vkCmdDrawIndirect.drawCount;
        found->stride = given->vkCmdDrawIndirect.stride;
    }
    return found->buffer;
}

struct range indirection_range(const struct indirection *indirection)
{
    uint64_t count = indirection->count;
    return operands_range(indirection->buffer, indirection->offset,
                          count ? (count - 1) * indirection->stride + indirection->size : 0);
}

static void use_image(void *context, const struct member *member, uint64_t value)
{
    struct execution *execution = context;
    struct object *view = member->kind == KIND_IMAGE_VIEW ? OBJECT(value) : NULL;
    struct object *image = member->kind == KIND_IMAGE ? OBJECT(value) : view_image(view);
    bool is_source = !strcmp(member->parameter.name, "srcImage");
    if (image)
        execution->use_image(execution, image, view, is_source ? ACCESS_READ : ACCESS_CHANGE);
}

void operands_use(struct execution *execution, enum command_id id, const void *arguments)
{
    struct indirection indirection;
    if (operands_indirection(id, arguments, &indirection)) {
        execution->use_buffer(execution, indirection.buffer, indirection_range(&indirection),
                              ACCESS_READ);
        use(execution, LINKED(VkBuffer, indirection.count_buffer), indirection.count_offset,
            sizeof(uint32_t), ACCESS_READ);
    }
    use_buffers(execution, command_table[id].canonical, arguments);
    if (*command_table[id].shape->followed != SHAPE_END)
        shape_visit(command_table[id].shape, arguments, use_image, execution);
}
