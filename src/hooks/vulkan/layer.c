#include "hooks/vulkan/layer.h"

#include <string.h>
#include <vulkan/vk_layer.h>

#include "base/clock.h"
#include "hooks/stream.h"
#include "hooks/vulkan/address.h"
#include "hooks/vulkan/filter.h"
#include "hooks/vulkan/frame.h"
#include "hooks/vulkan/intercept.h"
#include "hooks/vulkan/live/session.h"
#include "hooks/vulkan/tracked.h"
#include "hooks/wine.h"
#include "vulkan/identity.h"

// The loader's links for instances and for devices begin alike.
static void *find_link(const void *chain, VkStructureType type, VkLayerFunction function)
{
    const VkLayerInstanceCreateInfo *link = chain_find(chain, type);
    while (link && link->function != function)
        link = chain_find(link->pNext, type);
    return (void *)link;
}

// Zink is GL on Vulkan, and the GL calls are the program's own.
static bool serves_another_api(const VkInstanceCreateInfo *info)
{
    const char *engine = info->pApplicationInfo ? info->pApplicationInfo->pEngineName : NULL;
    if (engine && !strcmp(engine, "mesa zink"))
        return !stream_wants_vulkan();
    return wine_owns_instance(engine ?: "");
}

struct span layer_create_instance(struct vkCreateInstance *given)
{
    VkLayerInstanceCreateInfo *link =
        find_link(given->pCreateInfo->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                  VK_LAYER_LINK_INFO);
    PFN_vkGetInstanceProcAddr getter = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    struct span span = {clock_now(), 0};
    command_table[COMMAND_vkCreateInstance].call(getter(NULL, "vkCreateInstance"), given);
    span.end = clock_now();
    if (given->result)
        return span;
    tracked_lock();
    struct driver *driver = driver_create(*given->pInstance, (PFN_vkVoidFunction)getter, false);
    driver->is_passive = serves_another_api(given->pCreateInfo);
    if (!driver->is_passive)
        frame_connect();
    tracked_unlock();
    return span;
}

static void describe_device(struct driver *driver, const struct driver *instance,
                            const struct vkCreateDevice *given)
{
    VkPhysicalDevice physical = given->physicalDevice;
    driver->physical = physical;
    driver->has_separate_layouts = identity_has_separate_layouts(given->pCreateInfo);
    instance->call.vkGetPhysicalDeviceProperties(physical, &driver->properties);
    instance->call.vkGetPhysicalDeviceMemoryProperties(physical, &driver->memory);
    uint32_t count = 0;
    instance->call.vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, NULL);
    driver->families = memory_allocate(count * sizeof(*driver->families));
    instance->call.vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, driver->families);
    filter_name_hidden(instance, physical, driver->properties.apiVersion,
                       &driver->hidden_extensions);
}

VkDeviceCreateInfo *layer_copy_device_info(const VkDeviceCreateInfo *given, struct arena *arena)
{
    // The loader's own links lead the chain, and are no part of the program's constant data.
    VkDeviceCreateInfo *info = arena_copy(arena, given, sizeof(*info));
    struct chain_link **next = (struct chain_link **)&info->pNext;
    for (; *next && (*next)->tag == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
         next = &(*next)->next)
        *next = arena_copy(arena, *next, sizeof(VkLayerDeviceCreateInfo));
    for (; *next && shape_tagged((*next)->tag); next = &(*next)->next)
        *next = arena_copy(arena, *next, shape_tagged((*next)->tag)->size);
    return info;
}

static VkResult do_nothing(void)
{
    return VK_SUCCESS;
}

struct span layer_create_device(struct vkCreateDevice *given)
{
    const struct driver *instance = driver_of(given->physicalDevice);
    VkLayerDeviceCreateInfo *link = find_link(
        given->pCreateInfo->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO);
    VkLayerDeviceLink next = *link->u.pLayerInfo;
    link->u.pLayerInfo = next.pNext;

    struct arena arena = {0};
    struct vkCreateDevice ours = *given;
    bool keeps_addresses = !instance->is_passive && address_enable(instance, &ours, &arena);
    struct session *session = session_create(instance, &ours, &arena);
    struct span span = {clock_now(), 0};
    command_table[COMMAND_vkCreateDevice].call(
        next.pfnNextGetInstanceProcAddr(instance->handle, "vkCreateDevice"), &ours);
    span.end = clock_now();
    arena_release(&arena);
    if ((given->result = ours.result)) {
        free(session);
        return span;
    }
    tracked_lock();
    struct driver *driver =
        driver_create(*given->pDevice, (PFN_vkVoidFunction)next.pfnNextGetDeviceProcAddr, true);
    // A program may get these from its instance, where the device itself does not offer them.
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        if (!driver->call.entries[id] && strstr(command_table[id].name, "DebugUtils"))
            driver->call.entries[id] =
                next.pfnNextGetInstanceProcAddr(instance->handle, command_table[id].name)
                    ?: (PFN_vkVoidFunction)do_nothing;
    driver->is_passive = instance->is_passive;
    driver->keeps_addresses = keeps_addresses;
    describe_device(driver, instance, given);
    if ((driver->session = session))
        session_describe(driver, NULL);
    tracked_unlock();
    return span;
}

static VkResult present_passively(VkQueue queue, const VkPresentInfoKHR *info)
{
    wine_take_present();
    return driver_of(queue)->call.vkQueuePresentKHR(queue, info);
}

// Ours only where the driver has one.
static PFN_vkVoidFunction choose(const struct driver *driver, const char *name,
                                 PFN_vkVoidFunction theirs)
{
    enum command_id id = command_named(name);
    if (!theirs || id == COMMAND_COUNT)
        return theirs;
    if (driver->is_passive && id == COMMAND_vkQueuePresentKHR)
        return (PFN_vkVoidFunction)present_passively;
    bool is_needed = id == COMMAND_vkCreateDevice || id == COMMAND_vkDestroyDevice ||
                     id == COMMAND_vkDestroyInstance;
    return !driver->is_passive || is_needed ? intercept_wrappers.entries[id] : theirs;
}

static PFN_vkVoidFunction get_device_function(VkDevice device, const char *name)
{
    if (!strcmp(name, "vkGetDeviceProcAddr"))
        return (PFN_vkVoidFunction)get_device_function;
    const struct driver *driver = driver_of(device);
    return choose(driver, name, ((PFN_vkGetDeviceProcAddr)driver->getter)(device, name));
}

static PFN_vkVoidFunction get_instance_function(VkInstance instance, const char *name)
{
    if (!strcmp(name, "vkGetInstanceProcAddr"))
        return (PFN_vkVoidFunction)get_instance_function;
    if (!strcmp(name, "vkGetDeviceProcAddr"))
        return (PFN_vkVoidFunction)get_device_function;
    if (!strcmp(name, "vkCreateInstance") || !strcmp(name, "vkCreateDevice"))
        return intercept_wrappers.entries[command_named(name)];
    const struct driver *driver = instance ? driver_of(instance) : NULL;
    if (!driver)
        return NULL;
    return choose(driver, name, ((PFN_vkGetInstanceProcAddr)driver->getter)(instance, name));
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
