#pragma once

/* What a program asks of Vulkan beyond 1.0. Nothing else is enabled for it. */

#include <vulkan/vulkan.h>

#include <stdbool.h>

enum need {
    NEED_STORES_AND_CLIPPING = 1 << 29, /* by shaders that draw */
    NEED_VULKAN_1_1 = 1 << 0,
    NEED_DEBUG_UTILS = 1 << 1,
    NEED_BC_TEXTURES = 1 << 2,
    NEED_MULTIVIEW = 1 << 3,
    NEED_DRAW_INDIRECT_COUNT = 1 << 4,
    NEED_IMAGELESS_FRAMEBUFFER = 1 << 5,
    NEED_DEVICE_ADDRESS = 1 << 6,
    NEED_TIMELINE = 1 << 7,
    NEED_DESCRIPTOR_INDEXING = 1 << 8,
    NEED_DYNAMIC_RENDERING = 1 << 9,
    NEED_SYNCHRONIZATION_2 = 1 << 10, /* frames are then submitted with vkQueueSubmit2 */
    NEED_INLINE_UNIFORMS = 1 << 11,
    NEED_PUSH_DESCRIPTORS = 1 << 12,
    NEED_CONDITIONAL_RENDERING = 1 << 13,
    NEED_TRANSFORM_FEEDBACK = 1 << 14,
    NEED_DYNAMIC_STATE = 1 << 15,
    NEED_PIPELINE_LIBRARIES = 1 << 16,
    NEED_SECOND_QUEUE = 1 << 17,
    WANT_SECOND_QUEUE = 1 << 18,   /* where the device has none, the first stands in */
    NEED_THREE_FAMILIES = 1 << 19, /* of queues: the first, the second, and one for transfers */
    NEED_DEVICE_GROUP = 1 << 20,   /* of the one device */
    NEED_INCREMENTAL_PRESENT = 1 << 21,
    NEED_SAMPLED_WINDOW = 1 << 22,
    NEED_LATER_STAGES = 1 << 30, /* tessellation and geometry */
};

struct features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features vulkan11;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDeviceVulkan13Features vulkan13;
    VkPhysicalDeviceConditionalRenderingFeaturesEXT conditional;
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback;
    VkPhysicalDeviceVertexInputDynamicStateFeaturesEXT vertex_input;
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries;
};

/* The features are chained from `core`, so a request must stay where it was filled. */
struct request {
    uint32_t version;
    uint32_t extension_count;
    const char *extensions[16];
    struct features features;
};

void needs_fill_request(unsigned needs, struct request *request);

/* Queues aside. The device's instance must be of the request's version or later. */
bool needs_are_met(unsigned needs, VkPhysicalDevice physical);
