#include "hooks/vulkan/live/stash.h"

#include "vulkan/texels/batch.h"

// The specification orders the types so that the first that will do has no special property.
static uint32_t find_type(const struct driver *driver, uint32_t types, VkMemoryPropertyFlags wanted)
{
    uint32_t type = 0;
    while (type < driver->memory.memoryTypeCount &&
           (!(types >> type & 1) || wanted & ~driver->memory.memoryTypes[type].propertyFlags))
        type++;
    return type;
}

static VkResult make(struct stash *stash, const struct driver *driver, VkBufferCreateInfo *info,
                     VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred)
{
    info->sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO;
    info->usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    TRY(MAKE(&stash->buffer, driver->call.vkCreateBuffer, driver->handle, info));
    VkMemoryRequirements needs;
    driver->call.vkGetBufferMemoryRequirements(driver->handle, stash->buffer, &needs);
    uint32_t type = find_type(driver, needs.memoryTypeBits, required | preferred);
    if (type == driver->memory.memoryTypeCount)
        type = find_type(driver, needs.memoryTypeBits, required);
    if (type == driver->memory.memoryTypeCount)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    TRY(MAKE(&stash->memory, driver->call.vkAllocateMemory, driver->handle, &memory));
    TRY(driver->call.vkBindBufferMemory(driver->handle, stash->buffer, stash->memory, 0));
    stash->is_coherent =
        driver->memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    if (required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)
        TRY(driver->call.vkMapMemory(driver->handle, stash->memory, 0, VK_WHOLE_SIZE, 0,
                                     (void **)&stash->mapped));
    stash->size = info->size;
    return VK_SUCCESS;
}

static bool reserve(struct stash *stash, const struct driver *driver, VkBufferCreateInfo info,
                    VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred)
{
    if (stash->size >= info.size)
        return true;
    stash_release(stash, driver);
    if (make(stash, driver, &info, required, preferred))
        stash_release(stash, driver);
    return stash->size;
}

bool stash_reserve_mapped(struct stash *stash, const struct driver *driver, uint64_t size)
{
    return reserve(stash, driver, (VkBufferCreateInfo){.size = size},
                   VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT, VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
}

bool stash_reserve_beside(struct stash *stash, const struct driver *driver, uint64_t size,
                          const VkSwapchainCreateInfoKHR *chain)
{
    VkBufferCreateInfo info = {.size = size,
                               .sharingMode = chain->imageSharingMode,
                               .queueFamilyIndexCount = chain->queueFamilyIndexCount,
                               .pQueueFamilyIndices = chain->pQueueFamilyIndices};
    return reserve(stash, driver, info, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

void stash_release(struct stash *stash, const struct driver *driver)
{
    if (stash->buffer)
        driver->call.vkDestroyBuffer(driver->handle, stash->buffer, NULL);
    if (stash->memory)
        driver->call.vkFreeMemory(driver->handle, stash->memory, NULL);
    *stash = (struct stash){0};
}

static void synchronize(const struct stash *stash, const struct driver *driver,
                        PFN_vkFlushMappedMemoryRanges function)
{
    VkMappedMemoryRange all = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = stash->memory,
                               .size = VK_WHOLE_SIZE};
    if (!stash->is_coherent)
        function(driver->handle, 1, &all);
}

void stash_flush(const struct stash *stash, const struct driver *driver)
{
    synchronize(stash, driver, driver->call.vkFlushMappedMemoryRanges);
}

void stash_invalidate(const struct stash *stash, const struct driver *driver)
{
    synchronize(stash, driver, driver->call.vkInvalidateMappedMemoryRanges);
}
