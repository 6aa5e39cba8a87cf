#include "buffer.h"

#include "commands.h"

#include <string.h>

static uint32_t find_memory_type(uint32_t allowed, VkMemoryPropertyFlags properties)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device.physical, &memory);
    uint32_t type = 0;
    for (; type < memory.memoryTypeCount; type++)
        if (allowed >> type & 1 && !(properties & ~memory.memoryTypes[type].propertyFlags))
            break;
    REQUIRE(type < memory.memoryTypeCount);
    return type;
}

VkDeviceMemory memory_allocate(VkMemoryRequirements requirements, VkMemoryPropertyFlags properties)
{
    VkMemoryAllocateFlagsInfo flags = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = device.needs & NEED_DEVICE_ADDRESS ? &flags : NULL,
        .allocationSize = requirements.size,
        .memoryTypeIndex = find_memory_type(requirements.memoryTypeBits, properties),
    };
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(device.handle, &info, NULL, &memory));
    return memory;
}

void *memory_map(VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size)
{
    void *map;
    CHECK(vkMapMemory(device.handle, memory, offset, size, 0, &map));
    return map;
}

VkBuffer buffer_create_unbound(VkDeviceSize size, VkBufferUsageFlags usage)
{
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer buffer;
    CHECK(vkCreateBuffer(device.handle, &info, NULL, &buffer));
    return buffer;
}

struct buffer buffer_bind(VkBuffer handle, VkMemoryPropertyFlags properties)
{
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device.handle, handle, &requirements);
    struct buffer buffer = {handle, .memory = memory_allocate(requirements, properties)};
    CHECK(vkBindBufferMemory(device.handle, handle, buffer.memory, 0));
    return buffer;
}

struct buffer buffer_create_mapped(VkDeviceSize size, VkBufferUsageFlags usage)
{
    struct buffer buffer = buffer_bind(buffer_create_unbound(size, usage), MEMORY_ON_HOST);
    buffer.map = memset(memory_map(buffer.memory, 0, VK_WHOLE_SIZE), 0, size);
    return buffer;
}

struct buffer buffer_create_filled(VkDeviceSize size, VkBufferUsageFlags usage, const void *data)
{
    struct buffer staging = buffer_create_mapped(size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    if (data)
        memcpy(staging.map, data, size);
    struct buffer buffer = buffer_bind(
        buffer_create_unbound(size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT), MEMORY_ON_DEVICE);
    VkCommandBuffer commands = commands_begin_once();
    vkCmdCopyBuffer(commands, staging.handle, buffer.handle, 1, &(VkBufferCopy){.size = size});
    commands_finish_once(commands);
    buffer_destroy(&staging);
    return buffer;
}

void buffer_destroy(const struct buffer *buffer)
{
    vkDestroyBuffer(device.handle, buffer->handle, NULL);
    vkFreeMemory(device.handle, buffer->memory, NULL);
}
