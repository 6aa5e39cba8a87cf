#include "hooks/vulkan/filter.h"

#include <string.h>

#include "hooks/stream.h"
#include "hooks/vulkan/address.h"
#include "hooks/vulkan/usage.h"
#include "vulkan/identity.h"

void filter_name_hidden(const struct driver *instance, VkPhysicalDevice physical, uint32_t version,
                        struct bytes *names)
{
    for (uint32_t minor = 4; minor <= VK_API_VERSION_MINOR(version); minor++)
        bytes_print(names, "%sVK_VERSION_1_%u", names->size ? " " : "", minor);
    uint32_t count;
    VkExtensionProperties *all = identity_extensions(&instance->call, physical, &count);
    for (uint32_t i = 0; i < count; i++)
        if (!extension_named(all[i].extensionName))
            bytes_print(names, "%s%s", names->size ? " " : "", all[i].extensionName);
    free(all);
}

static void list_extensions(const struct driver *instance,
                            struct vkEnumerateDeviceExtensionProperties *given)
{
    uint32_t count, offered = 0;
    VkExtensionProperties *all =
        identity_extensions(&instance->call, given->physicalDevice, &count);
    given->result = VK_SUCCESS;
    for (uint32_t i = 0; i < count; i++) {
        if (!extension_named(all[i].extensionName))
            continue;
        if (given->pProperties && offered == *given->pPropertyCount)
            given->result = VK_INCOMPLETE;
        else if (given->pProperties)
            given->pProperties[offered++] = all[i];
        else
            offered++;
    }
    *given->pPropertyCount = offered;
    free(all);
}

static void limit_version(VkPhysicalDeviceProperties *properties)
{
    if (properties->apiVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0))
        properties->apiVersion = VK_API_VERSION_1_3 | VK_API_VERSION_PATCH(properties->apiVersion);
}

static struct span call_widened(const struct driver *driver, enum command_id id, void *arguments)
{
    const struct shape *shape = command_table[id].shape;
    struct arena arena = {0};
    char *ours = memcpy(arena_allocate(&arena, shape->size), arguments, shape->size);
    // The second parameter is what is to be made, and all that changes.
    const struct member *info = &shape->members[1];
    void **place = (void **)(ours + info->offset);
    struct copier copier = {&arena, usage_widen, .borrows = true, .keeps_unknown = true};
    *place = shape_copy(info->shape, *place, &copier);
    if (driver->keeps_addresses)
        address_prepare(id, *place);
    if (driver->session)
        usage_prepare_for_hud(driver, id, *place, &arena);
    struct span span = driver_call(driver, id, ours);
    *place = *(void **)((char *)arguments + info->offset);
    memcpy(arguments, ours, shape->size);
    arena_release(&arena);
    return span;
}

struct span filter_call(enum command_id id, void *arguments)
{
    const struct driver *driver = driver_for(arguments);
    union any_arguments *given = arguments;
    if ((command_table[id].flags & COMMAND_WIDENED && usage_may_widen(driver, id, arguments)) ||
        (id == COMMAND_vkAllocateMemory && driver->keeps_addresses))
        return call_widened(driver, id, arguments);

    if (id == COMMAND_vkEnumerateDeviceExtensionProperties &&
        !*(given->vkEnumerateDeviceExtensionProperties.pLayerName ?: "")) {
        list_extensions(driver, arguments);
        return (struct span){0};
    }
    struct span span = driver_call(driver, id, arguments);
    if (id == COMMAND_vkGetPhysicalDeviceProperties)
        limit_version(given->vkGetPhysicalDeviceProperties.pProperties);
    if (command_table[id].canonical == COMMAND_vkGetPhysicalDeviceProperties2)
        limit_version(&given->vkGetPhysicalDeviceProperties2.pProperties->properties);
    return span;
}

static void check_device(const VkDeviceCreateInfo *info)
{
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (!extension_named(info->ppEnabledExtensionNames[i]))
            stream_incomplete("The program enabled %s, which cannot be recorded",
                              info->ppEnabledExtensionNames[i]);
    const VkDeviceGroupDeviceCreateInfo *group =
        CHAINED(info->pNext, DEVICE_GROUP_DEVICE_CREATE_INFO);
    if (group && group->physicalDeviceCount > 1)
        stream_incomplete("A device that joins several GPUs cannot be recorded");
}

void filter_check(const struct object *object)
{
    VkFlags image = object->kind == KIND_IMAGE ? image_info(object)->flags : 0;
    VkFlags buffer =
        object->kind == KIND_BUFFER ? ((const VkBufferCreateInfo *)object->info)->flags : 0;
    if (object->kind == KIND_DEVICE)
        check_device(object->info);
    if (image & VK_IMAGE_CREATE_SPARSE_BINDING_BIT || buffer & VK_BUFFER_CREATE_SPARSE_BINDING_BIT)
        stream_incomplete("Sparse buffers and images cannot be recorded");
    if (image & VK_IMAGE_CREATE_PROTECTED_BIT || buffer & VK_BUFFER_CREATE_PROTECTED_BIT)
        stream_incomplete("Protected buffers and images cannot be recorded");
    const VkImageSwapchainCreateInfoKHR *chain =
        object->kind == KIND_IMAGE
            ? CHAINED(image_info(object)->pNext, IMAGE_SWAPCHAIN_CREATE_INFO_KHR)
            : NULL;
    if (chain && chain->swapchain)
        stream_incomplete("Images that are bound to a swapchain's memory cannot be recorded");
    if (image & VK_IMAGE_CREATE_DISJOINT_BIT)
        stream_incomplete("Images with disjoint planes cannot be recorded");
}
