/* Memory types. Each is really the driver's type 0, and misuse ends the program. */

#include "images.h"

#include <pthread.h>
#include <string.h>

enum memory_type {
    UNUSABLE,
    ON_HOST,
    ON_DEVICE,
    CACHED, /* and not coherent; only a discrete device has it */
    TYPES
};
enum {
    BUFFER_ALIGNMENT = 256,
    IMAGE_ALIGNMENT = 1 << 16
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct allocation {
    VkDeviceMemory handle;
    VkDeviceSize size;
    enum memory_type type;
    /* The host sees only the cache, which a flush or an invalidation copies. */
    char *cache, *real;
    VkDeviceSize mapping_end;
} allocations[4096];
static _Atomic int allocation_count;

static struct allocation *find_allocation(VkDeviceMemory memory, VkDeviceMemory replacement)
{
    pthread_mutex_lock(&lock);
    int index = 0;
    while (index < COUNT(allocations) && allocations[index].handle != memory)
        index++;
    REQUIRE(index < COUNT(allocations));
    allocations[index].handle = replacement;
    pthread_mutex_unlock(&lock);
    return &allocations[index];
}

static struct allocation *allocation_of(VkDeviceMemory memory)
{
    return find_allocation(memory, memory);
}

static void change_types(VkPhysicalDeviceMemoryProperties *memory)
{
    static const VkMemoryPropertyFlags properties[TYPES] = {
        [ON_HOST] = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
        [ON_DEVICE] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        [CACHED] = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    };
    if (is_set_to("ODD_LACKS", "memory"))
        memory->memoryHeaps[0].size = 16 << 20;
    if (!has_odd_memory)
        return;
    memory->memoryTypeCount = is_discrete ? TYPES : CACHED;
    for (int type = ON_HOST; type < TYPES; type++)
        memory->memoryTypes[type] = (VkMemoryType){.propertyFlags = properties[type]};
}

void odd_vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                             VkPhysicalDeviceMemoryProperties *memory)
{
    next.vkGetPhysicalDeviceMemoryProperties(physical, memory);
    change_types(memory);
}

void odd_vkGetPhysicalDeviceMemoryProperties2(VkPhysicalDevice physical,
                                              VkPhysicalDeviceMemoryProperties2 *memory)
{
    next.vkGetPhysicalDeviceMemoryProperties2(physical, memory);
    change_types(&memory->memoryProperties);
}

static void coarsen(VkMemoryRequirements *needs, VkDeviceSize alignment, bool may_be_on_host)
{
    uint32_t on_host = 1 << ON_HOST | (is_discrete ? 1 << CACHED : 0);
    if (has_odd_memory)
        *needs = (VkMemoryRequirements){(needs->size + alignment - 1) / alignment * alignment,
                                        alignment, 1 << ON_DEVICE | (may_be_on_host ? on_host : 0)};
}

void odd_vkGetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                       VkMemoryRequirements *needs)
{
    next.vkGetBufferMemoryRequirements(device, buffer, needs);
    coarsen(needs, BUFFER_ALIGNMENT, true);
}

void odd_vkGetBufferMemoryRequirements2(VkDevice device,
                                        const VkBufferMemoryRequirementsInfo2 *info,
                                        VkMemoryRequirements2 *needs)
{
    next.vkGetBufferMemoryRequirements2(device, info, needs);
    coarsen(&needs->memoryRequirements, BUFFER_ALIGNMENT, true);
}

void odd_vkGetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *needs)
{
    next.vkGetImageMemoryRequirements(device, image, needs);
    coarsen(needs, IMAGE_ALIGNMENT, images_is_linear(image));
}

void odd_vkGetImageMemoryRequirements2(VkDevice device, const VkImageMemoryRequirementsInfo2 *info,
                                       VkMemoryRequirements2 *needs)
{
    next.vkGetImageMemoryRequirements2(device, info, needs);
    coarsen(&needs->memoryRequirements, IMAGE_ALIGNMENT, images_is_linear(info->image));
}

VkResult odd_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    REQUIRE(allocation_count < FEW_ALLOCATIONS || !is_set_to("ODD_LACKS", "allocations"));
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    VkResult result = next.vkAllocateMemory(device, &real, allocator, memory);
    if (result != VK_SUCCESS)
        return result;
    struct allocation *allocation = find_allocation(VK_NULL_HANDLE, *memory);
    allocation_count++;
    allocation->size = info->allocationSize;
    allocation->type = info->memoryTypeIndex;
    allocation->cache = allocation->type == CACHED ? malloc(allocation->size) : NULL;
    return VK_SUCCESS;
}

void odd_vkFreeMemory(VkDevice device, VkDeviceMemory memory,
                      const VkAllocationCallbacks *allocator)
{
    if (!memory)
        return;
    allocation_count--;
    free(allocation_of(memory)->cache);
    find_allocation(memory, VK_NULL_HANDLE);
    next.vkFreeMemory(device, memory, allocator);
}

VkResult odd_vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                         VkDeviceSize size, VkMemoryMapFlags flags, void **map)
{
    struct allocation *allocation = allocation_of(memory);
    REQUIRE(allocation->type != ON_DEVICE);
    VkResult result = next.vkMapMemory(device, memory, offset, size, flags, map);
    if (result != VK_SUCCESS || !allocation->cache)
        return result;
    allocation->real = (char *)*map - offset;
    allocation->mapping_end = size == VK_WHOLE_SIZE ? allocation->size : offset + size;
    *map = memcpy(allocation->cache + offset, *map, allocation->mapping_end - offset);
    return VK_SUCCESS;
}

static void copy_ranges(uint32_t count, const VkMappedMemoryRange *ranges, bool to_host)
{
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const struct allocation *allocation = allocation_of(range->memory);
        if (!allocation->cache)
            continue;
        char *cache = allocation->cache + range->offset, *real = allocation->real + range->offset;
        memcpy(to_host ? cache : real, to_host ? real : cache,
               range->size == VK_WHOLE_SIZE ? allocation->mapping_end - range->offset
                                            : range->size);
    }
}

VkResult odd_vkFlushMappedMemoryRanges(VkDevice device, uint32_t count,
                                       const VkMappedMemoryRange *ranges)
{
    copy_ranges(count, ranges, false);
    return next.vkFlushMappedMemoryRanges(device, count, ranges);
}

VkResult odd_vkInvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                            const VkMappedMemoryRange *ranges)
{
    copy_ranges(count, ranges, true);
    return next.vkInvalidateMappedMemoryRanges(device, count, ranges);
}

static void require_fit(VkMemoryRequirements needs, VkDeviceMemory memory, VkDeviceSize offset)
{
    const struct allocation *allocation = allocation_of(memory);
    REQUIRE(needs.memoryTypeBits >> allocation->type & 1);
    REQUIRE(offset % needs.alignment == 0 && offset + needs.size <= allocation->size);
}

VkResult odd_vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                                VkDeviceSize offset)
{
    VkMemoryRequirements needs;
    odd_vkGetBufferMemoryRequirements(device, buffer, &needs);
    require_fit(needs, memory, offset);
    return next.vkBindBufferMemory(device, buffer, memory, offset);
}

VkResult odd_vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory,
                               VkDeviceSize offset)
{
    VkMemoryRequirements needs;
    odd_vkGetImageMemoryRequirements(device, image, &needs);
    require_fit(needs, memory, offset);
    images_bind(image, memory, offset);
    return next.vkBindImageMemory(device, image, memory, offset);
}

VkDeviceAddress odd_vkGetBufferDeviceAddress(VkDevice device, const VkBufferDeviceAddressInfo *info)
{
    VkDeviceAddress shift = is_set_to("ODD_LACKS", "addresses") ? BUFFER_ALIGNMENT : 0;
    return next.vkGetBufferDeviceAddress(device, info) + shift;
}
