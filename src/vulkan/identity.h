// What a device is and offers, told alike in a capture and in its replay.
#pragma once

#include "vulkan/commands.h"

struct identity {
    char vendor[32], version[64];
};

struct identity identity_of(const VkPhysicalDeviceProperties *properties);
// The extensions of a physical device, from malloc.
VkExtensionProperties *identity_extensions(const union vulkan_functions *instance,
                                           VkPhysicalDevice physical, uint32_t *count);

// Each feature may be in either of two structures.
bool identity_has_separate_layouts(const VkDeviceCreateInfo *info);
// bufferDeviceAddress, with bufferDeviceAddressCaptureReplay after it; or NULL.
const VkBool32 *identity_address_features(const VkDeviceCreateInfo *info);
