#pragma once

#include "needs.h"
#include "require.h"

#define CHECK(call) REQUIRE((call) == VK_SUCCESS)

/* The loader exports none of these. Those of an extension that is not enabled may be NULL. */
// clang-format off
#define INSTANCE_FUNCTIONS(X) \
    X(vkSetDebugUtilsObjectNameEXT) X(vkCmdBeginDebugUtilsLabelEXT) \
    X(vkCmdEndDebugUtilsLabelEXT) X(vkQueueBeginDebugUtilsLabelEXT)
#define DEVICE_FUNCTIONS(X) \
    X(vkCmdPushDescriptorSetKHR) X(vkCmdPushDescriptorSetWithTemplateKHR) \
    X(vkCmdBeginConditionalRenderingEXT) X(vkCmdEndConditionalRenderingEXT) \
    X(vkCmdBindTransformFeedbackBuffersEXT) X(vkCmdBeginTransformFeedbackEXT) \
    X(vkCmdEndTransformFeedbackEXT) X(vkCmdDrawIndirectByteCountEXT) X(vkCmdSetVertexInputEXT)
// clang-format on
#define DECLARE_FUNCTION(name) PFN_##name name;

struct queue {
    VkQueue handle;
    uint32_t family, index;
};

extern struct device {
    unsigned needs;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    struct queue queue;
    struct queue second_queue;   /* of another family if possible; it can compute and copy */
    struct queue transfer_queue; /* it can only copy */
    INSTANCE_FUNCTIONS(DECLARE_FUNCTION)
    DEVICE_FUNCTIONS(DECLARE_FUNCTION)
} device;

/* Makes the instance and picks the physical device. `surface_extension` is NULL for no window. */
void device_find(unsigned needs, const char *surface_extension);
bool device_meets(unsigned needs);
void device_open(bool presents);

/* Needs NEED_DEBUG_UTILS. */
#define DEVICE_NAME(type, object, name) device_name(VK_OBJECT_TYPE_##type, (uint64_t)(object), name)
void device_name(VkObjectType type, uint64_t object, const char *name);
