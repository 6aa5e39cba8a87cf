// The layer's place in the loader's chains.
#pragma once

#include "hooks/vulkan/driver.h"

// These call down, and set up the new handle's driver. Without the lock.
struct span layer_create_instance(struct vkCreateInstance *given);
struct span layer_create_device(struct vkCreateDevice *given);

// A copy that we may change, of all its chain up to the first structure that has no shape.
VkDeviceCreateInfo *layer_copy_device_info(const VkDeviceCreateInfo *given, struct arena *arena);
