// Device memory, and the buffers in it.
//
// Buffers lie where they did in the program's allocations, so those that overlap still do. An image
// gets an allocation of its own, since its size differs from driver to driver.
#pragma once

#include "replay/vulkan/device.h"

// Makes a memory with all its buffers, and fills it.
bool memory_make(struct replay *replay, struct entity *memory);
void memory_adapt_buffer(struct replay *replay, const struct entity *buffer,
                         VkBufferCreateInfo *info);
// Binds an image that has just been made.
bool memory_place_image(struct replay *replay, struct entity *image);
// Allocates for some needs, with properties as near as can be to these. Null on failure. `chosen`,
// unless it is NULL, gets the bit of the type.
VkDeviceMemory memory_allocate_like(struct replay *replay, const struct device *device,
                                    VkMemoryRequirements needs, VkMemoryPropertyFlags properties,
                                    const void *chain, uint32_t *chosen);
// Frees what any entity has of memory besides its handle.
void memory_release(struct device *device, struct entity *entity);
