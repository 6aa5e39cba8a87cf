#include "hooks/vulkan/residue.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "vulkan/pass.h"

#define COPY_OF(items, count, arena) arena_copy(arena, items, (count) * sizeof(*(items)))

enum {
    // From here on, giving pages back is quicker than filling them, and they take no room.
    LARGE_SIZE = 128 << 10
};

static VkClearValue read_part_of(VkClearValue given, VkImageAspectFlags cleared)
{
    if (cleared & VK_IMAGE_ASPECT_COLOR_BIT)
        return given;
    VkClearValue kept = {0};
    kept.depthStencil.depth = cleared & VK_IMAGE_ASPECT_DEPTH_BIT ? given.depthStencil.depth : 0;
    kept.depthStencil.stencil =
        cleared & VK_IMAGE_ASPECT_STENCIL_BIT ? given.depthStencil.stencil : 0;
    return kept;
}

static VkImageAspectFlags cleared_by(VkFormat format, VkAttachmentLoadOp load,
                                     VkAttachmentLoadOp stencil_load)
{
    bool is_color = format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT;
    VkImageAspectFlags cleared = 0;
    if (load == VK_ATTACHMENT_LOAD_OP_CLEAR && format != VK_FORMAT_S8_UINT)
        cleared = is_color ? VK_IMAGE_ASPECT_COLOR_BIT : VK_IMAGE_ASPECT_DEPTH_BIT;
    if (stencil_load == VK_ATTACHMENT_LOAD_OP_CLEAR && !is_color && format >= VK_FORMAT_S8_UINT)
        cleared |= VK_IMAGE_ASPECT_STENCIL_BIT;
    return cleared;
}

#define CLEARED_IN(info, index)                                                               \
    ((index) < (info)->attachmentCount                                                        \
         ? cleared_by((info)->pAttachments[index].format, (info)->pAttachments[index].loadOp, \
                      (info)->pAttachments[index].stencilLoadOp)                              \
         : 0)

static const VkRenderPassBeginInfo *trim_pass(const VkRenderPassBeginInfo *given,
                                              struct arena *arena)
{
    const struct object *pass = OBJECT(given->renderPass);
    if (!pass || !pass->info || !given->pClearValues)
        return given;
    const VkRenderPassCreateInfo *first = pass->info;
    const VkRenderPassCreateInfo2 *second = pass->info;
    VkClearValue *values = COPY_OF(given->pClearValues, given->clearValueCount, arena);
    for (uint32_t i = 0; i < given->clearValueCount; i++)
        values[i] = read_part_of(values[i], pass_is_second_kind(pass) ? CLEARED_IN(second, i)
                                                                      : CLEARED_IN(first, i));
    VkRenderPassBeginInfo *copy = COPY_OF(given, 1, arena);
    copy->pClearValues = values;
    return copy;
}

static const VkRenderingAttachmentInfo *trim_attachments(const VkRenderingAttachmentInfo *given,
                                                         uint32_t count, VkImageAspectFlags aspect,
                                                         struct arena *arena)
{
    VkRenderingAttachmentInfo *all = given ? COPY_OF(given, count, arena) : NULL;
    for (uint32_t i = 0; all && i < count; i++) {
        bool is_cleared = all[i].imageView && all[i].loadOp == VK_ATTACHMENT_LOAD_OP_CLEAR;
        all[i].clearValue = read_part_of(all[i].clearValue, is_cleared ? aspect : 0);
    }
    return all;
}

static const VkRenderingInfo *trim_rendering(const VkRenderingInfo *given, struct arena *arena)
{
    VkRenderingInfo *copy = COPY_OF(given, 1, arena);
    copy->pColorAttachments = trim_attachments(
        given->pColorAttachments, given->colorAttachmentCount, VK_IMAGE_ASPECT_COLOR_BIT, arena);
    copy->pDepthAttachment =
        trim_attachments(given->pDepthAttachment, 1, VK_IMAGE_ASPECT_DEPTH_BIT, arena);
    copy->pStencilAttachment =
        trim_attachments(given->pStencilAttachment, 1, VK_IMAGE_ASPECT_STENCIL_BIT, arena);
    return copy;
}

static void trim_clears(struct vkCmdClearAttachments *given, struct arena *arena)
{
    VkClearAttachment *all = COPY_OF(given->pAttachments, given->attachmentCount, arena);
    for (uint32_t i = 0; i < given->attachmentCount; i++)
        all[i].clearValue = read_part_of(all[i].clearValue, all[i].aspectMask);
    given->pAttachments = all;
}

#define TRIM_TAIL(array, count)                           \
    for (size_t i = (count); i < ARRAY_COUNT(array); i++) \
    memset(&(array)[i], 0, sizeof(*(array)))

static void trim_memory_types(VkPhysicalDeviceMemoryProperties *properties)
{
    TRIM_TAIL(properties->memoryTypes, properties->memoryTypeCount);
    TRIM_TAIL(properties->memoryHeaps, properties->memoryHeapCount);
}

static size_t values_of_query(const VkQueryPoolCreateInfo *pool)
{
    if (pool->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS)
        return (size_t)__builtin_popcount(pool->pipelineStatistics);
    return pool->queryType == VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT ? 2 : 1;
}

// The driver writes nothing between the queries, nor the values of one that is not available.
static void trim_results(struct vkGetQueryPoolResults *given, struct arena *arena)
{
    const struct object *pool = OBJECT(given->queryPool);
    const char *written = given->pData;
    if (!pool || !pool->info || !written)
        return;
    char *kept = given->pData = arena_allocate(arena, given->dataSize);
    size_t word = given->flags & VK_QUERY_RESULT_64_BIT ? 8 : 4;
    size_t values = values_of_query(pool->info) * word;
    size_t size = values + (given->flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT ? word : 0);
    bool has_all = given->result == VK_SUCCESS ||
                   (given->result > 0 && given->flags & VK_QUERY_RESULT_PARTIAL_BIT);
    for (size_t i = 0, at = 0; i < given->queryCount && at + size <= given->dataSize;
         i++, at += given->stride)
        if (has_all ||
            (given->result > 0 && memcmp(written + at + values, kept + at + values, size - values)))
            memcpy(kept + at, written + at, size);
}

static bool has_written_nothing(enum command_id id, const void *arguments)
{
    VkResult status = command_status(id, arguments);
    return status < 0 || status == VK_NOT_READY || status == VK_TIMEOUT;
}

// Handles stay, since each is an object's id or null.
static void drop_outputs(const struct shape *shape, void *copy)
{
    SHAPE_EACH(member, shape)
        if (member->parameter.flags & PARAMETER_OUTPUT && !member->kind)
            *(void **)((char *)copy + member->offset) = NULL;
}

const void *residue_remove(enum command_id id, const void *linked, struct arena *arena)
{
    const struct shape *shape = command_table[id].shape;
#define OWN(name) struct name *own = arena_copy(arena, linked, shape->size)
    switch (command_table[id].canonical) {
    // Both have the pass's beginning in the same place.
    case COMMAND_vkCmdBeginRenderPass:
    case COMMAND_vkCmdBeginRenderPass2: {
        OWN(vkCmdBeginRenderPass);
        own->pRenderPassBegin = trim_pass(own->pRenderPassBegin, arena);
        return own;
    }
    case COMMAND_vkCmdBeginRendering: {
        OWN(vkCmdBeginRendering);
        own->pRenderingInfo = trim_rendering(own->pRenderingInfo, arena);
        return own;
    }
    case COMMAND_vkCmdClearAttachments: {
        OWN(vkCmdClearAttachments);
        trim_clears(own, arena);
        return own;
    }
    case COMMAND_vkGetPhysicalDeviceMemoryProperties: {
        OWN(vkGetPhysicalDeviceMemoryProperties);
        own->pMemoryProperties = COPY_OF(own->pMemoryProperties, 1, arena);
        trim_memory_types(own->pMemoryProperties);
        return own;
    }
    case COMMAND_vkGetPhysicalDeviceMemoryProperties2: {
        OWN(vkGetPhysicalDeviceMemoryProperties2);
        own->pMemoryProperties = COPY_OF(own->pMemoryProperties, 1, arena);
        trim_memory_types(&own->pMemoryProperties->memoryProperties);
        return own;
    }
    case COMMAND_vkGetQueryPoolResults: {
        OWN(vkGetQueryPoolResults);
        trim_results(own, arena);
        return own;
    }
    default:
        if (!has_written_nothing(id, linked))
            return linked;
        void *copy = arena_copy(arena, linked, shape->size);
        drop_outputs(shape, copy);
        return copy;
    }
#undef OWN
}

// The heap's pages are private and anonymous, so those that are given back read as zeros.
static void wipe(char *data, size_t size)
{
    size_t page = (size_t)getpagesize(), head = -(uintptr_t)data % page;
    size_t pages = size < LARGE_SIZE ? 0 : (size - head) / page * page;
    if (pages && !madvise(data + head, pages, MADV_DONTNEED)) {
        memset(data, 0, head);
        memset(data + head + pages, 0, size - head - pages);
    } else {
        memset(data, 0, size);
    }
}

// Any other structure may import memory, whose contents are the program's to keep.
static bool is_new_memory(const VkMemoryAllocateInfo *info)
{
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext)
        if (link->sType != VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO &&
            link->sType != VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO &&
            link->sType != VK_STRUCTURE_TYPE_MEMORY_PRIORITY_ALLOCATE_INFO_EXT &&
            link->sType != VK_STRUCTURE_TYPE_MEMORY_OPAQUE_CAPTURE_ADDRESS_ALLOCATE_INFO)
            return false;
    return true;
}

void residue_wipe_allocation(const struct driver *driver, const struct vkAllocateMemory *given)
{
    const VkMemoryAllocateInfo *info = given->pAllocateInfo;
    void *data;
    if (given->result || driver->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU ||
        !(driver->memory.memoryTypes[info->memoryTypeIndex].propertyFlags &
          VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) ||
        !is_new_memory(info) ||
        driver->call.vkMapMemory(driver->handle, *given->pMemory, 0, VK_WHOLE_SIZE, 0, &data))
        return;
    wipe(data, info->allocationSize);
    driver->call.vkUnmapMemory(driver->handle, *given->pMemory);
}
