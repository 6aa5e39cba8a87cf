#include "queues.h"

#include "images.h"

#include <pthread.h>

enum family {
    GRAPHICS,
    COMPUTE,
    TRANSFER,
    FAMILIES
};

static const VkQueueFamilyProperties families[FAMILIES] = {
    [GRAPHICS] = {VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT,
                  1,
                  64,
                  {1, 1, 1}},
    [COMPUTE] = {VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT, 1, 64, {1, 1, 1}},
    [TRANSFER] = {VK_QUEUE_TRANSFER_BIT, 1, 0, {16, 16, 8}},
};

/* A handle is the address of one of these, which holds the loader's table. */
static void *handles[FAMILIES];
static VkQueue real;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

#define LOCKED(call)                 \
    ({                               \
        pthread_mutex_lock(&lock);   \
        VkResult outcome = (call);   \
        pthread_mutex_unlock(&lock); \
        outcome;                     \
    })

static uint32_t family_of(VkQueue queue)
{
    return (uint32_t)((void **)queue - handles);
}

void odd_vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                  VkQueueFamilyProperties *all)
{
    (void)physical;
    *count = all && *count < FAMILIES ? *count : FAMILIES;
    for (uint32_t i = 0; all && i < *count; i++)
        all[i] = families[i];
}

void odd_vkGetPhysicalDeviceQueueFamilyProperties2(VkPhysicalDevice physical, uint32_t *count,
                                                   VkQueueFamilyProperties2 *all)
{
    (void)physical;
    *count = all && *count < FAMILIES ? *count : FAMILIES;
    for (uint32_t i = 0; all && i < *count; i++)
        all[i].queueFamilyProperties = families[i];
}

VkResult odd_vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice physical, uint32_t family,
                                                  VkSurfaceKHR surface, VkBool32 *supported)
{
    VkResult result = next.vkGetPhysicalDeviceSurfaceSupportKHR(physical, 0, surface, supported);
    *supported &= family != TRANSFER;
    return result;
}

void queues_adapt_device(VkDeviceCreateInfo *info)
{
    static const float priority = 1;
    static const VkDeviceQueueCreateInfo only = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                 .queueCount = 1, .pQueuePriorities = &priority};
    info->queueCreateInfoCount = 1;
    info->pQueueCreateInfos = &only;
}

void odd_vkGetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue)
{
    REQUIRE(family < FAMILIES && index == 0);
    next.vkGetDeviceQueue(device, 0, 0, &real);
    handles[family] = *(void **)real = *(void **)device;
    *queue = (VkQueue)&handles[family];
}

void odd_vkGetDeviceQueue2(VkDevice device, const VkDeviceQueueInfo2 *info, VkQueue *queue)
{
    odd_vkGetDeviceQueue(device, info->queueFamilyIndex, info->queueIndex, queue);
}

VkResult odd_vkCreateCommandPool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkCommandPool *pool)
{
    VkCommandPoolCreateInfo changed = *info;
    changed.queueFamilyIndex = 0;
    return next.vkCreateCommandPool(device, &changed, allocator, pool);
}

VkResult queues_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    for (const VkSubmitInfo *submit = submits; submit < submits + count; submit++)
        for (uint32_t i = 0; i < submit->commandBufferCount; i++)
            images_run(submit->pCommandBuffers[i], family_of(queue));
    return LOCKED(next.vkQueueSubmit(real, count, submits, fence));
}

VkResult odd_vkQueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *submits,
                            VkFence fence)
{
    for (const VkSubmitInfo2 *submit = submits; submit < submits + count; submit++)
        for (uint32_t i = 0; i < submit->commandBufferInfoCount; i++)
            images_run(submit->pCommandBufferInfos[i].commandBuffer, family_of(queue));
    return LOCKED(next.vkQueueSubmit2(real, count, submits, fence));
}

VkResult odd_vkQueueWaitIdle(VkQueue queue)
{
    (void)queue;
    return LOCKED(next.vkQueueWaitIdle(real));
}

VkResult odd_vkDeviceWaitIdle(VkDevice device)
{
    return LOCKED(next.vkDeviceWaitIdle(device));
}

VkResult odd_vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    REQUIRE(family_of(queue) != TRANSFER);
    images_present(info);
    return LOCKED(next.vkQueuePresentKHR(real, info));
}

/* The driver needs no labels or names, and would not know our queues. */

void odd_vkQueueBeginDebugUtilsLabelEXT(VkQueue queue, const VkDebugUtilsLabelEXT *label)
{
    (void)queue, (void)label;
}

void odd_vkQueueEndDebugUtilsLabelEXT(VkQueue queue)
{
    (void)queue;
}

VkResult odd_vkSetDebugUtilsObjectNameEXT(VkDevice device,
                                          const VkDebugUtilsObjectNameInfoEXT *info)
{
    (void)device, (void)info;
    return VK_SUCCESS;
}
