/*
 * A layer that makes the device another one, for one instance and one device. It is set by:
 *   ODD_LACKS     textureCompressionBC, dynamicRendering, VK_FORMAT_R8G8B8A8_UNORM, an extension,
 *                 "memory" beyond 16 MiB, the "addresses" that its buffers had before, or copies
 *                 from a "swapchain" or from a "linear" image
 *                 more "allocations" than FEW_ALLOCATIONS, "blending" of floats, "integer_samples",
 *                 room for "feedback" or "queries", or a limit or format that limits.c names
 *   ODD_NAME      its name
 *   ODD_HANDLES   if set, each device numbers its shader modules from 1, for compute pipelines
 *   ODD_TOKENS    if set, it claims bufferDeviceAddressCaptureReplay
 *   ODD_MESHES    if set, it has vkCmdDrawMeshTasksEXT
 *   ODD_MEMORY    if set, memory is typed and aligned as on a discrete card, and misuse aborts
 *   ODD_DISCRETE  if set, it also has incoherent memory, queues.h's families and images.h's rules
 *   ODD_FAULT     what the device's ODD_ACTIONth draw or dispatch does: "drop", "lose", "crash",
 *                 or "refuse" its submit; or "refuse_fence" for the first submit of a fence alone
 *   ODD_SKEW      if set, one is added to the first word of all push constants
 */

#include "queues.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

struct next next;
bool has_odd_memory, is_discrete;

bool is_set_to(const char *variable, const char *value)
{
    const char *found = getenv(variable);
    return found && strcmp(found, value) == 0;
}

static void *find_structure(const void *chain, VkStructureType type)
{
    VkBaseOutStructure *each = (VkBaseOutStructure *)chain;
    while (each && each->sType != type)
        each = each->pNext;
    return each;
}

void odd_vkGetPhysicalDeviceFeatures2(VkPhysicalDevice physical,
                                      VkPhysicalDeviceFeatures2 *features)
{
    next.vkGetPhysicalDeviceFeatures2(physical, features);
    if (is_set_to("ODD_LACKS", "textureCompressionBC"))
        features->features.textureCompressionBC = VK_FALSE;
    VkPhysicalDeviceVulkan13Features *vulkan13 =
        find_structure(features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    if (vulkan13 && is_set_to("ODD_LACKS", "dynamicRendering"))
        vulkan13->dynamicRendering = VK_FALSE;
    VkPhysicalDeviceBufferDeviceAddressFeatures *addresses = find_structure(
        features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES);
    if (addresses && getenv("ODD_TOKENS"))
        addresses->bufferDeviceAddressCaptureReplay = VK_TRUE;
}

VkResult odd_vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                  uint32_t *count, VkExtensionProperties *all)
{
    VkResult result = next.vkEnumerateDeviceExtensionProperties(physical, layer, count, all);
    for (uint32_t i = 0; all && i < *count; i++)
        if (is_set_to("ODD_LACKS", all[i].extensionName))
            all[i] = all[--*count];
    return result;
}

VkResult odd_vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physical,
                                                       VkSurfaceKHR surface,
                                                       VkSurfaceCapabilitiesKHR *offered)
{
    VkResult result = next.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, offered);
    if (is_set_to("ODD_LACKS", "swapchain"))
        offered->supportedUsageFlags &= ~VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    return result;
}

VkResult odd_vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                  const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain)
{
    if (info->imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT && is_set_to("ODD_LACKS", "swapchain"))
        return VK_ERROR_INITIALIZATION_FAILED;
    return next.vkCreateSwapchainKHR(device, info, allocator, swapchain);
}

bool has_one_sample(VkFormat format)
{
    return format == VK_FORMAT_R32_UINT && is_set_to("ODD_LACKS", "integer_samples");
}

bool is_refused(VkImageTiling tiling, VkImageUsageFlags usage)
{
    return tiling == VK_IMAGE_TILING_LINEAR && usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT &&
           is_set_to("ODD_LACKS", "linear");
}

VkResult odd_vkGetPhysicalDeviceImageFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                                      VkImageType type, VkImageTiling tiling,
                                                      VkImageUsageFlags usage,
                                                      VkImageCreateFlags flags,
                                                      VkImageFormatProperties *properties)
{
    if (is_refused(tiling, usage))
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    if (format == VK_FORMAT_R8G8B8A8_UNORM && is_set_to("ODD_LACKS", "VK_FORMAT_R8G8B8A8_UNORM"))
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    VkResult result = next.vkGetPhysicalDeviceImageFormatProperties(physical, format, type, tiling,
                                                                    usage, flags, properties);
    if (has_one_sample(format))
        properties->sampleCounts = VK_SAMPLE_COUNT_1_BIT;
    return result;
}

static struct fault {
    long actions_left;
    VkCommandBuffer in;
    bool has_lost_device, has_refused;
} fault;

/* Returns whether the action is to be recorded. */
static bool count_action(VkCommandBuffer commands)
{
    if (fault.actions_left == 0 || --fault.actions_left != 0)
        return true;
    fault.in = commands;
    return !is_set_to("ODD_FAULT", "drop");
}

void odd_vkCmdDraw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances,
                   uint32_t first_vertex, uint32_t first_instance)
{
    if (count_action(commands))
        next.vkCmdDraw(commands, vertices, instances, first_vertex, first_instance);
}

void odd_vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    if (count_action(commands))
        next.vkCmdDispatch(commands, x, y, z);
}

void odd_vkCmdPushConstants(VkCommandBuffer commands, VkPipelineLayout layout,
                            VkShaderStageFlags stages, uint32_t offset, uint32_t size,
                            const void *values)
{
    uint32_t words[64];
    REQUIRE(size <= sizeof words);
    memcpy(words, values, size);
    words[0] += getenv("ODD_SKEW") != NULL;
    next.vkCmdPushConstants(commands, layout, stages, offset, size, words);
}

/* Returns whether the submit may go on. */
static bool meet_fault(void)
{
    if (is_set_to("ODD_FAULT", "crash")) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        raise(SIGSEGV);
    }
    fault.has_lost_device = is_set_to("ODD_FAULT", "lose");
    return !is_set_to("ODD_FAULT", "refuse");
}

VkResult odd_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits,
                           VkFence fence)
{
    for (const VkSubmitInfo *submit = submits; submit < submits + count; submit++)
        for (uint32_t i = 0; i < submit->commandBufferCount; i++)
            if (submit->pCommandBuffers[i] == fault.in && !meet_fault())
                return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (!count && !fault.has_refused && is_set_to("ODD_FAULT", "refuse_fence")) {
        fault.has_refused = true;
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    if (fault.has_lost_device)
        return VK_ERROR_DEVICE_LOST;
    return (is_discrete ? queues_submit : next.vkQueueSubmit)(queue, count, submits, fence);
}

static VkResult odd_vkCreateInstance(const VkInstanceCreateInfo *info,
                                     const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO;
    VkLayerInstanceCreateInfo *link = find_structure(info->pNext, type);
    while (link->function != VK_LAYER_LINK_INFO)
        link = find_structure(link->pNext, type);
    next.of_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    PFN_vkCreateInstance create = (PFN_vkCreateInstance)next.of_instance(NULL, "vkCreateInstance");
    VkResult result = create(info, allocator, instance);
    if (result != VK_SUCCESS)
        return result;
    next.instance = *instance;
    is_discrete = getenv("ODD_DISCRETE") != NULL;
    has_odd_memory = is_discrete || getenv("ODD_MEMORY") != NULL;
#define FROM_INSTANCE(name) next.name = (PFN_##name)next.of_instance(*instance, #name);
    INSTANCE_FUNCTIONS(FROM_INSTANCE)
    DISCRETE_INSTANCE_FUNCTIONS(FROM_INSTANCE)
    return VK_SUCCESS;
}

static VkResult odd_vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkDevice *device)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *link = find_structure(info->pNext, type);
    while (link->function != VK_LAYER_LINK_INFO)
        link = find_structure(link->pNext, type);
    next.of_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)next.of_instance(next.instance, "vkCreateDevice");
    VkDeviceCreateInfo changed = *info;
    if (is_discrete)
        queues_adapt_device(&changed);
    /* The structure is Drawscope's own copy. */
    VkPhysicalDeviceVulkan12Features *features =
        find_structure(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    if (features && getenv("ODD_TOKENS"))
        features->bufferDeviceAddressCaptureReplay = VK_FALSE;
    VkResult result = create(physical, &changed, allocator, device);
    if (result != VK_SUCCESS)
        return result;
    const char *action = getenv("ODD_ACTION");
    fault = (struct fault){.actions_left = action ? strtol(action, NULL, 10) : 0};
#define FROM_DEVICE(name) next.name = (PFN_##name)next.of_device(*device, #name);
    DEVICE_FUNCTIONS(FROM_DEVICE)
    DISCRETE_DEVICE_FUNCTIONS(FROM_DEVICE)
    return VK_SUCCESS;
}

struct offer {
    const char *name;
    PFN_vkVoidFunction function;
    bool only_if_discrete;
};
#define OFFER(name) {#name, (PFN_vkVoidFunction)odd_##name, false},
#define OFFER_IF_DISCRETE(name) {#name, (PFN_vkVoidFunction)odd_##name, true},

static PFN_vkVoidFunction replace(const char *name, PFN_vkVoidFunction theirs)
{
    // clang-format off
    static const struct offer offers[] = {
        INSTANCE_FUNCTIONS(OFFER) DISCRETE_INSTANCE_FUNCTIONS(OFFER_IF_DISCRETE)
        DEVICE_FUNCTIONS(OFFER) DISCRETE_DEVICE_FUNCTIONS(OFFER_IF_DISCRETE)
    };
    // clang-format on
    for (const struct offer *offer = offers; theirs && offer < offers + COUNT(offers); offer++)
        if (strcmp(name, offer->name) == 0 && (is_discrete || !offer->only_if_discrete))
            return offer->function;
    return theirs;
}

#define ANSWER(function)              \
    if (strcmp(name, #function) == 0) \
        return (PFN_vkVoidFunction)odd_##function;

static PFN_vkVoidFunction odd_vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    ANSWER(vkGetDeviceProcAddr)
    if (getenv("ODD_MESHES")) {
        ANSWER(vkCmdDrawMeshTasksEXT)
    }
    return replace(name, next.of_device(device, name));
}

static PFN_vkVoidFunction odd_vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    ANSWER(vkGetInstanceProcAddr)
    ANSWER(vkCreateInstance)
    ANSWER(vkCreateDevice)
    return next.of_instance ? replace(name, next.of_instance(instance, name)) : NULL;
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *interface)
{
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = odd_vkGetInstanceProcAddr;
    interface->pfnGetDeviceProcAddr = odd_vkGetDeviceProcAddr;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
