#pragma once

#include "device.h"

#define MEMORY_ON_DEVICE VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define MEMORY_ON_HOST (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

/* No device may ask for a coarser alignment of a descriptor's offset, or of a flush. */
#define BUFFER_ALIGNMENT 256

struct buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *map;
};

VkDeviceMemory memory_allocate(VkMemoryRequirements requirements, VkMemoryPropertyFlags properties);
void *memory_map(VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size);

VkBuffer buffer_create_unbound(VkDeviceSize size, VkBufferUsageFlags usage);
struct buffer buffer_bind(VkBuffer handle, VkMemoryPropertyFlags properties);

/* Coherent, mapped for good, and zeroed. */
struct buffer buffer_create_mapped(VkDeviceSize size, VkBufferUsageFlags usage);

/* On the device, filled through a staging buffer. NULL data is zeros. */
struct buffer buffer_create_filled(VkDeviceSize size, VkBufferUsageFlags usage, const void *data);

void buffer_destroy(const struct buffer *buffer);
