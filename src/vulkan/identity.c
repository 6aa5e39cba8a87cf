#include "vulkan/identity.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"

enum {
    VENDOR_NVIDIA = 0x10de
};

struct identity identity_of(const VkPhysicalDeviceProperties *properties)
{
    static const struct {
        uint32_t id;
        const char *name;
    } vendors[] = {{0x1002, "AMD"},           {0x1010, "Imagination"},    {0x13b5, "Arm"},
                   {0x14e4, "Broadcom"},      {0x5143, "Qualcomm"},       {0x8086, "Intel"},
                   {VENDOR_NVIDIA, "NVIDIA"}, {VK_VENDOR_ID_MESA, "Mesa"}};
    struct identity identity;
    (void)snprintf(identity.vendor, sizeof(identity.vendor), "%#" PRIx32, properties->vendorID);
    ARRAY_EACH(vendor, vendors)
        if (vendor->id == properties->vendorID)
            (void)snprintf(identity.vendor, sizeof(identity.vendor), "%s", vendor->name);
    uint32_t api = properties->apiVersion, driver = properties->driverVersion;
    bool is_nvidia = properties->vendorID == VENDOR_NVIDIA; // which packs its version its own way
    (void)snprintf(identity.version, sizeof(identity.version), "Vulkan %u.%u.%u, driver %u.%u.%u",
                   VK_API_VERSION_MAJOR(api), VK_API_VERSION_MINOR(api), VK_API_VERSION_PATCH(api),
                   driver >> 22, is_nvidia ? driver >> 14 & 0xff : driver >> 12 & 0x3ff,
                   is_nvidia ? driver >> 6 & 0xff : driver & 0xfff);
    return identity;
}

VkExtensionProperties *identity_extensions(const union vulkan_functions *instance,
                                           VkPhysicalDevice physical, uint32_t *count)
{
    *count = 0;
    instance->vkEnumerateDeviceExtensionProperties(physical, NULL, count, NULL);
    VkExtensionProperties *all = memory_allocate(*count * sizeof(*all));
    if (instance->vkEnumerateDeviceExtensionProperties(physical, NULL, count, all) < 0)
        *count = 0;
    return all;
}

bool identity_has_separate_layouts(const VkDeviceCreateInfo *info)
{
    const VkPhysicalDeviceVulkan12Features *core =
        CHAINED(info->pNext, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceSeparateDepthStencilLayoutsFeatures *own =
        CHAINED(info->pNext, PHYSICAL_DEVICE_SEPARATE_DEPTH_STENCIL_LAYOUTS_FEATURES);
    return (core && core->separateDepthStencilLayouts) || (own && own->separateDepthStencilLayouts);
}

const VkBool32 *identity_address_features(const VkDeviceCreateInfo *info)
{
    const VkPhysicalDeviceVulkan12Features *core =
        CHAINED(info->pNext, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceBufferDeviceAddressFeatures *own =
        CHAINED(info->pNext, PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES);
    return core ? &core->bufferDeviceAddress : own ? &own->bufferDeviceAddress : NULL;
}
