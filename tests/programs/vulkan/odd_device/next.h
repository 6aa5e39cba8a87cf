#pragma once

/* What lies below the layer. Each of these functions has a replacement, odd_NAME. */

#include "require.h"

#include <vulkan/vk_layer.h>

#include <stdbool.h>

// clang-format off
#define INSTANCE_FUNCTIONS(X) \
    X(vkGetPhysicalDeviceFeatures2) X(vkEnumerateDeviceExtensionProperties) \
    X(vkGetPhysicalDeviceImageFormatProperties) X(vkGetPhysicalDeviceMemoryProperties) \
    X(vkGetPhysicalDeviceMemoryProperties2) \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR) X(vkGetPhysicalDeviceProperties) \
    X(vkGetPhysicalDeviceFormatProperties)
#define DEVICE_FUNCTIONS(X) \
    X(vkGetBufferMemoryRequirements) X(vkGetImageMemoryRequirements) \
    X(vkGetBufferMemoryRequirements2) X(vkGetImageMemoryRequirements2) X(vkAllocateMemory) \
    X(vkFreeMemory) X(vkMapMemory) X(vkFlushMappedMemoryRanges) X(vkInvalidateMappedMemoryRanges) \
    X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCreateImage) X(vkCmdDraw) X(vkCmdDispatch) \
    X(vkQueueSubmit) X(vkGetBufferDeviceAddress) \
    X(vkCmdPushConstants) X(vkCreateSwapchainKHR) X(vkCreateBuffer) X(vkCreateQueryPool) \
    X(vkCmdBeginQuery) X(vkCmdEndQuery) X(vkCreateShaderModule) X(vkDestroyShaderModule) \
    X(vkCreateComputePipelines) X(vkGetDeviceMemoryOpaqueCaptureAddress)

/* These are replaced only on a discrete device. */
#define DISCRETE_INSTANCE_FUNCTIONS(X) \
    X(vkGetPhysicalDeviceQueueFamilyProperties) X(vkGetPhysicalDeviceQueueFamilyProperties2) \
    X(vkGetPhysicalDeviceSurfaceSupportKHR)
#define DISCRETE_DEVICE_FUNCTIONS(X) \
    X(vkGetDeviceQueue) X(vkGetDeviceQueue2) X(vkCreateCommandPool) X(vkQueueSubmit2) \
    X(vkQueueWaitIdle) X(vkDeviceWaitIdle) X(vkQueuePresentKHR) \
    X(vkQueueBeginDebugUtilsLabelEXT) X(vkQueueEndDebugUtilsLabelEXT) \
    X(vkSetDebugUtilsObjectNameEXT) X(vkBeginCommandBuffer) X(vkCmdPipelineBarrier) \
    X(vkCmdPipelineBarrier2) X(vkCmdCopyImageToBuffer) X(vkCmdCopyBufferToImage) \
    X(vkDestroyImage) X(vkGetSwapchainImagesKHR) X(vkAcquireNextImageKHR)
#define ALL_FUNCTIONS(X) \
    INSTANCE_FUNCTIONS(X) DEVICE_FUNCTIONS(X) \
    DISCRETE_INSTANCE_FUNCTIONS(X) DISCRETE_DEVICE_FUNCTIONS(X)
// clang-format on

#define DECLARE_POINTER(name) PFN_##name name;
extern struct next {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr of_instance;
    PFN_vkGetDeviceProcAddr of_device;
    ALL_FUNCTIONS(DECLARE_POINTER)
} next;

#define DECLARE_REPLACEMENT(name) __typeof__(name) odd_##name;
ALL_FUNCTIONS(DECLARE_REPLACEMENT)
DECLARE_REPLACEMENT(vkCmdDrawMeshTasksEXT)

enum {
    FEW_ALLOCATIONS = 16
};

extern bool has_odd_memory, is_discrete;

bool is_set_to(const char *variable, const char *value);
bool is_refused(VkImageTiling tiling, VkImageUsageFlags usage);
bool has_one_sample(VkFormat format);
