#include "hooks/vulkan/live/session.h"

#include <stdio.h>

#include "hooks/live/live.h"
#include "hooks/vulkan/layer.h"
#include "hooks/vulkan/surface.h"
#include "vulkan/identity.h"

static bool has_imageless_framebuffers(const VkDeviceCreateInfo *info)
{
    const VkPhysicalDeviceVulkan12Features *core =
        CHAINED(info->pNext, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceImagelessFramebufferFeatures *own =
        CHAINED(info->pNext, PHYSICAL_DEVICE_IMAGELESS_FRAMEBUFFER_FEATURES);
    return (core && core->imagelessFramebuffer) || (own && own->imagelessFramebuffer);
}

// NULL if they come after a structure that we cannot copy.
static VkPhysicalDeviceFeatures *own_features(struct vkCreateDevice *call, struct arena *arena)
{
    const void *theirs = CHAINED(call->pCreateInfo->pNext, PHYSICAL_DEVICE_FEATURES_2);
    VkDeviceCreateInfo *info = layer_copy_device_info(call->pCreateInfo, arena);
    VkPhysicalDeviceFeatures2 *chained = (void *)CHAINED(info->pNext, PHYSICAL_DEVICE_FEATURES_2);
    call->pCreateInfo = info;
    if (chained)
        return chained == theirs ? NULL : &chained->features;
    VkPhysicalDeviceFeatures *features = arena_copy(
        arena, info->pEnabledFeatures ?: &(VkPhysicalDeviceFeatures){0}, sizeof(*features));
    info->pEnabledFeatures = features;
    return features;
}

struct session *session_create(const struct driver *instance, struct vkCreateDevice *call,
                               struct arena *arena)
{
    if (instance->is_passive || !live_wishes().is_on)
        return NULL;
    struct session *session = memory_allocate(sizeof(*session));
    session->has_imageless_framebuffers = has_imageless_framebuffers(call->pCreateInfo);
    VkPhysicalDeviceFeatures offered, *asked = own_features(call, arena);
    instance->call.vkGetPhysicalDeviceFeatures(call->physicalDevice, &offered);
    if (asked) {
        asked->pipelineStatisticsQuery |= offered.pipelineStatisticsQuery;
        asked->occlusionQueryPrecise |= offered.occlusionQueryPrecise;
        session->features = *asked;
    }
    return session;
}

void session_describe(const struct driver *driver, const struct object *surface)
{
    char name[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE + sizeof(struct identity)];
    (void)snprintf(name, sizeof(name), "%s, %s", driver->properties.deviceName,
                   identity_of(&driver->properties).version);
    live_describe("vulkan", name, surface ? surface_system_name(surface) : "");
}

static void destroy(struct driver *driver)
{
    struct session *session = driver->session;
    MAP_EACH(entry, tracked_all(driver, KIND_SWAPCHAIN))
        screen_destroy(entry->value);
    VECTOR_EACH(queue, &driver->queues)
        errand_destroy_all(*queue);
    meter_release(&session->meter);
    preview_release(&session->preview, driver);
    VECTOR_EACH(semaphore, &session->spare_semaphores)
        driver->call.vkDestroySemaphore(driver->handle, *semaphore, NULL);
    VECTOR_RELEASE(&session->spare_semaphores);
    free(session);
    driver->session = NULL;
}

void session_before_destroying(struct driver *driver, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    if (id == COMMAND_vkDestroySemaphore)
        errand_await_semaphore(driver, given->vkDestroySemaphore.semaphore);
    else if (id == COMMAND_vkDestroySwapchainKHR)
        screen_destroy(TRACKED_FIND(driver, SWAPCHAIN, given->vkDestroySwapchainKHR.swapchain));
    else if (id == COMMAND_vkDestroyDevice)
        destroy(driver);
}
