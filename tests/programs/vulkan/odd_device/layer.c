/*
 * A layer that makes the device another one, for one instance and one thread. It is set by:
 *   ODD_LACKS   textureCompressionBC, dynamicRendering, VK_FORMAT_R8G8B8A8_UNORM, an extension,
 *               "memory" beyond 16 MiB, or the "addresses" that its buffers had before
 *   ODD_MEMORY  if set, memory is typed and aligned as on a discrete card, and misuse aborts
 *   ODD_FAULT   what the device's ODD_ACTIONth draw or dispatch does: "drop", "lose" or "crash"
 */

#include "require.h"

#include <vulkan/vk_layer.h>

#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>

// clang-format off
#define INSTANCE_FUNCTIONS(X) \
    X(vkGetPhysicalDeviceFeatures2) X(vkEnumerateDeviceExtensionProperties) \
    X(vkGetPhysicalDeviceImageFormatProperties) X(vkGetPhysicalDeviceMemoryProperties)
#define DEVICE_FUNCTIONS(X) \
    X(vkGetBufferMemoryRequirements) X(vkGetImageMemoryRequirements) X(vkAllocateMemory) \
    X(vkMapMemory) X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCmdDraw) X(vkCmdDispatch) \
    X(vkQueueSubmit) X(vkGetBufferDeviceAddress)
// clang-format on
#define DECLARE(name) PFN_##name name;

static struct {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr of_instance;
    PFN_vkGetDeviceProcAddr of_device;
    INSTANCE_FUNCTIONS(DECLARE)
    DEVICE_FUNCTIONS(DECLARE)
} next;

static bool is_set_to(const char *variable, const char *value)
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

static void odd_vkGetPhysicalDeviceFeatures2(VkPhysicalDevice physical,
                                             VkPhysicalDeviceFeatures2 *features)
{
    next.vkGetPhysicalDeviceFeatures2(physical, features);
    if (is_set_to("ODD_LACKS", "textureCompressionBC"))
        features->features.textureCompressionBC = VK_FALSE;
    VkPhysicalDeviceVulkan13Features *vulkan13 =
        find_structure(features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    if (vulkan13 && is_set_to("ODD_LACKS", "dynamicRendering"))
        vulkan13->dynamicRendering = VK_FALSE;
}

static VkResult odd_vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physical,
                                                         const char *layer, uint32_t *count,
                                                         VkExtensionProperties *all)
{
    VkResult result = next.vkEnumerateDeviceExtensionProperties(physical, layer, count, all);
    for (uint32_t i = 0; all && i < *count; i++)
        if (is_set_to("ODD_LACKS", all[i].extensionName))
            all[i] = all[--*count];
    return result;
}

static VkResult odd_vkGetPhysicalDeviceImageFormatProperties(
    VkPhysicalDevice physical, VkFormat format, VkImageType type, VkImageTiling tiling,
    VkImageUsageFlags usage, VkImageCreateFlags flags, VkImageFormatProperties *properties)
{
    if (format == VK_FORMAT_R8G8B8A8_UNORM && is_set_to("ODD_LACKS", "VK_FORMAT_R8G8B8A8_UNORM"))
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    return next.vkGetPhysicalDeviceImageFormatProperties(physical, format, type, tiling, usage,
                                                         flags, properties);
}

/* Each is really the driver's type 0, which nothing may use under that number. */
enum memory_type {
    UNUSABLE,
    ON_HOST,
    ON_DEVICE,
    TYPES
};
enum {
    BUFFER_TYPES = 1 << ON_HOST | 1 << ON_DEVICE,
    IMAGE_TYPES = 1 << ON_DEVICE,
    BUFFER_ALIGNMENT = 256,
    IMAGE_ALIGNMENT = 1 << 16
};

static bool has_odd_memory;
static struct allocation {
    VkDeviceMemory handle;
    VkDeviceSize size;
    enum memory_type type;
} allocations[4096];
static int allocation_count;

/* Newest first, because a handle may come back. */
static const struct allocation *find_allocation(VkDeviceMemory memory)
{
    int index = allocation_count - 1;
    while (index > 0 && allocations[index].handle != memory)
        index--;
    return &allocations[index];
}

static void odd_vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                                    VkPhysicalDeviceMemoryProperties *memory)
{
    next.vkGetPhysicalDeviceMemoryProperties(physical, memory);
    if (is_set_to("ODD_LACKS", "memory"))
        memory->memoryHeaps[0].size = 16 << 20;
    if (!has_odd_memory)
        return;
    memory->memoryTypeCount = TYPES;
    memory->memoryTypes[ON_HOST] =
        (VkMemoryType){.propertyFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    memory->memoryTypes[ON_DEVICE] =
        (VkMemoryType){.propertyFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
}

static void coarsen(VkMemoryRequirements *needs, VkDeviceSize alignment, uint32_t types)
{
    if (has_odd_memory)
        *needs = (VkMemoryRequirements){(needs->size + alignment - 1) / alignment * alignment,
                                        alignment, types};
}

static void odd_vkGetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                              VkMemoryRequirements *needs)
{
    next.vkGetBufferMemoryRequirements(device, buffer, needs);
    coarsen(needs, BUFFER_ALIGNMENT, BUFFER_TYPES);
}

static void odd_vkGetImageMemoryRequirements(VkDevice device, VkImage image,
                                             VkMemoryRequirements *needs)
{
    next.vkGetImageMemoryRequirements(device, image, needs);
    coarsen(needs, IMAGE_ALIGNMENT, IMAGE_TYPES);
}

static VkResult odd_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                     const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    VkResult result = next.vkAllocateMemory(device, &real, allocator, memory);
    REQUIRE(allocation_count < COUNT(allocations));
    allocations[allocation_count++] =
        (struct allocation){*memory, info->allocationSize, info->memoryTypeIndex};
    return result;
}

static VkResult odd_vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                                VkDeviceSize size, VkMemoryMapFlags flags, void **map)
{
    REQUIRE(find_allocation(memory)->type != ON_DEVICE);
    return next.vkMapMemory(device, memory, offset, size, flags, map);
}

static void require_fit(VkMemoryRequirements needs, VkDeviceMemory memory, VkDeviceSize offset)
{
    const struct allocation *allocation = find_allocation(memory);
    REQUIRE(needs.memoryTypeBits >> allocation->type & 1);
    REQUIRE(offset % needs.alignment == 0 && offset + needs.size <= allocation->size);
}

static VkResult odd_vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                                       VkDeviceSize offset)
{
    VkMemoryRequirements needs;
    odd_vkGetBufferMemoryRequirements(device, buffer, &needs);
    require_fit(needs, memory, offset);
    return next.vkBindBufferMemory(device, buffer, memory, offset);
}

static VkResult odd_vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory,
                                      VkDeviceSize offset)
{
    VkMemoryRequirements needs;
    odd_vkGetImageMemoryRequirements(device, image, &needs);
    require_fit(needs, memory, offset);
    return next.vkBindImageMemory(device, image, memory, offset);
}

static VkDeviceAddress odd_vkGetBufferDeviceAddress(VkDevice device,
                                                    const VkBufferDeviceAddressInfo *info)
{
    VkDeviceAddress shift = is_set_to("ODD_LACKS", "addresses") ? BUFFER_ALIGNMENT : 0;
    return next.vkGetBufferDeviceAddress(device, info) + shift;
}

static struct fault {
    long actions_left;
    VkCommandBuffer in;
    bool has_lost_device;
} fault;

/* Returns whether the action is to be recorded. */
static bool count_action(VkCommandBuffer commands)
{
    if (--fault.actions_left != 0)
        return true;
    fault.in = commands;
    return !is_set_to("ODD_FAULT", "drop");
}

static void odd_vkCmdDraw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances,
                          uint32_t first_vertex, uint32_t first_instance)
{
    if (count_action(commands))
        next.vkCmdDraw(commands, vertices, instances, first_vertex, first_instance);
}

static void odd_vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    if (count_action(commands))
        next.vkCmdDispatch(commands, x, y, z);
}

static void meet_fault(void)
{
    if (is_set_to("ODD_FAULT", "crash")) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        raise(SIGSEGV);
    }
    fault.has_lost_device = is_set_to("ODD_FAULT", "lose");
}

static VkResult odd_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits,
                                  VkFence fence)
{
    for (const VkSubmitInfo *submit = submits; submit < submits + count; submit++)
        for (uint32_t i = 0; i < submit->commandBufferCount; i++)
            if (submit->pCommandBuffers[i] == fault.in)
                meet_fault();
    return fault.has_lost_device ? VK_ERROR_DEVICE_LOST
                                 : next.vkQueueSubmit(queue, count, submits, fence);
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
    has_odd_memory = getenv("ODD_MEMORY") != NULL;
#define FROM_INSTANCE(name) next.name = (PFN_##name)next.of_instance(*instance, #name);
    INSTANCE_FUNCTIONS(FROM_INSTANCE)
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
    VkResult result = create(physical, info, allocator, device);
    if (result != VK_SUCCESS)
        return result;
    const char *action = getenv("ODD_ACTION");
    fault = (struct fault){.actions_left = action ? strtol(action, NULL, 10) : 0};
#define FROM_DEVICE(name) next.name = (PFN_##name)next.of_device(*device, #name);
    DEVICE_FUNCTIONS(FROM_DEVICE)
    return VK_SUCCESS;
}

#define OFFER(function)               \
    if (strcmp(name, #function) == 0) \
        return (PFN_vkVoidFunction)odd_##function;

static PFN_vkVoidFunction odd_vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    OFFER(vkGetDeviceProcAddr)
    DEVICE_FUNCTIONS(OFFER)
    return next.of_device(device, name);
}

static PFN_vkVoidFunction odd_vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    OFFER(vkGetInstanceProcAddr)
    OFFER(vkCreateInstance)
    OFFER(vkCreateDevice)
    INSTANCE_FUNCTIONS(OFFER)
    return next.of_instance ? next.of_instance(instance, name) : NULL;
}

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *interface)
{
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = odd_vkGetInstanceProcAddr;
    interface->pfnGetDeviceProcAddr = odd_vkGetDeviceProcAddr;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
