#include "counters/vulkan/driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "counters/context.h"
#include "counters/vulkan/mailbox.h"

// Until the GPU has reset a pool, the pool shows its last use's results as available. So nothing is
// read before the ticket that the pass writes last has come.
struct receipt {
    struct mailbox mailbox;
};

static void receipt_destroy(struct platform *platform, struct receipt *receipt)
{
    mailbox_release(&receipt->mailbox, (struct vulkan_driver *)platform);
    free(receipt);
}

static enum drawscope_status receipt_create(struct platform *platform, uint32_t passes,
                                            struct receipt **made)
{
    struct receipt *receipt = calloc(1, sizeof(*receipt));
    if (!receipt)
        return status_out_of_memory();
    enum drawscope_status status = mailbox_create(
        &receipt->mailbox, (struct vulkan_driver *)platform, passes * sizeof(uint32_t));
    if (status)
        receipt_destroy(platform, receipt);
    else
        *made = receipt;
    return status;
}

static bool receipt_shows(const struct receipt *receipt, uint32_t pass, uint32_t ticket)
{
    const uint32_t *tickets = receipt->mailbox.contents;
    return __atomic_load_n(&tickets[pass], __ATOMIC_ACQUIRE) == ticket;
}

// Orders the work of some stages, and the transfers among it, before later transfers and the host.
static void barrier(const struct vulkan_driver *vulkan, VkCommandBuffer commands,
                    VkPipelineStageFlags stages)
{
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                              .dstAccessMask =
                                  VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vulkan->CmdPipelineBarrier(commands, stages,
                               VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                               &memory, 0, NULL, 0, NULL);
}

static void write_ticket(const struct vulkan_driver *vulkan, const struct receipt *receipt,
                         uint32_t pass, uint32_t ticket, VkCommandBuffer commands)
{
    vulkan->CmdFillBuffer(commands, receipt->mailbox.buffer, pass * sizeof(ticket), sizeof(ticket),
                          ticket);
}

static void pass_drain(struct platform *platform, struct receipt *receipt, uint32_t pass,
                       void *commands)
{
    const struct vulkan_driver *vulkan = (struct vulkan_driver *)platform;
    // Lavapipe skips a barrier that is the first command of its buffer.
    if (vulkan->is_lavapipe)
        write_ticket(vulkan, receipt, pass, 0, commands);
    barrier(vulkan, commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

static void pass_sign(struct platform *platform, struct receipt *receipt, uint32_t pass,
                      uint32_t ticket, void *commands)
{
    const struct vulkan_driver *vulkan = (struct vulkan_driver *)platform;
    barrier(vulkan, commands, VK_PIPELINE_STAGE_TRANSFER_BIT);
    write_ticket(vulkan, receipt, pass, ticket, commands);
    barrier(vulkan, commands, VK_PIPELINE_STAGE_TRANSFER_BIT);
}

static void destroy(struct platform *platform)
{
    struct vulkan_driver *vulkan = (struct vulkan_driver *)platform;
    if (vulkan->loader)
        dlclose(vulkan->loader);
    free(vulkan);
}

static const struct platform_functions functions = {
    .receipt_create = receipt_create,
    .receipt_destroy = receipt_destroy,
    .receipt_shows = receipt_shows,
    .pass_drain = pass_drain,
    .pass_sign = pass_sign,
    .destroy = destroy,
};

static void *get_instance_function(const struct source_device *device, const char *name)
{
    PFN_vkGetInstanceProcAddr get = (PFN_vkGetInstanceProcAddr)device->vulkan.get_instance_function;
    return get(device->vulkan.instance, name);
}

static void *get_function(const struct source_device *device, const char *name)
{
    const struct vulkan_driver *vulkan = vulkan_driver_of(device);
    return (void *)vulkan->get_device_function(vulkan->device, name)
               ?: get_instance_function(device, name);
}

static bool has_extension(const struct source_device *device, const char *name)
{
    const VkDeviceCreateInfo *info = device->vulkan.device_info;
    for (uint32_t i = 0; info && i < info->enabledExtensionCount; i++) {
        if (!strcmp(info->ppEnabledExtensionNames[i], name))
            return true;
    }
    return false;
}

static VkPhysicalDeviceFeatures enabled_features(const VkDeviceCreateInfo *info)
{
    for (const VkBaseInStructure *next = info ? info->pNext : NULL; next; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)
            return ((const VkPhysicalDeviceFeatures2 *)next)->features;
    }
    return info && info->pEnabledFeatures ? *info->pEnabledFeatures : (VkPhysicalDeviceFeatures){0};
}

static enum drawscope_status fail_to_find(const char *name)
{
    return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                       "`get_instance_function` finds no %s for this instance and device.", name);
}

static enum drawscope_status describe_device(struct vulkan_driver *vulkan)
{
    struct source_device *device = &vulkan->platform.device;
    PFN_vkGetPhysicalDeviceProperties get_properties =
        get_instance_function(device, "vkGetPhysicalDeviceProperties");
    PFN_vkGetPhysicalDeviceMemoryProperties get_memory =
        get_instance_function(device, "vkGetPhysicalDeviceMemoryProperties");
    PFN_vkGetPhysicalDeviceQueueFamilyProperties get_families =
        get_instance_function(device, "vkGetPhysicalDeviceQueueFamilyProperties");
    if (!get_properties || !get_memory || !get_families)
        return fail_to_find("vkGetPhysicalDeviceProperties or its kin");

    VkPhysicalDevice physical = device->vulkan.physical_device;
    VkPhysicalDeviceProperties properties;
    get_properties(physical, &properties);
    (void)snprintf(device->renderer, sizeof(device->renderer), "%s", properties.deviceName);
    vulkan->is_lavapipe = strstr(properties.deviceName, "llvmpipe");
    vulkan->nanoseconds_per_tick = properties.limits.timestampPeriod;
    get_memory(physical, &vulkan->memory);
    vulkan->enabled = enabled_features(device->vulkan.device_info);

    uint32_t count = 0, family = device->vulkan.queue_family;
    get_families(physical, &count, NULL);
    if (family >= count)
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "There is no queue family %u: the device has %u.", family, count);
    VkQueueFamilyProperties *families = calloc(count, sizeof(*families));
    if (!families)
        return status_out_of_memory();
    get_families(physical, &count, families);
    vulkan->family = families[family];
    free(families);
    if (!(vulkan->family.queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)))
        return status_fail(DRAWSCOPE_UNAVAILABLE,
                           "Queue family %u does neither graphics nor compute work, so it cannot "
                           "reset or copy queries.",
                           family);
    return DRAWSCOPE_OK;
}

static enum drawscope_status open_driver(struct vulkan_driver *vulkan)
{
    struct source_device *device = &vulkan->platform.device;
    if (!device->vulkan.get_instance_function) {
        vulkan->loader = dlopen("libvulkan.so.1", RTLD_LAZY | RTLD_NOLOAD);
        if (vulkan->loader)
            device->vulkan.get_instance_function = dlsym(vulkan->loader, "vkGetInstanceProcAddr");
    }
    if (!device->vulkan.get_instance_function)
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "The program has not loaded libvulkan.so.1, so it must give "
                           "`get_instance_function`.");
    vulkan->get_device_function = get_instance_function(device, "vkGetDeviceProcAddr");
    if (!vulkan->get_device_function)
        return fail_to_find("vkGetDeviceProcAddr");
    const char *missing = NULL;
#define X(name)                                      \
    vulkan->name = get_function(device, "vk" #name); \
    missing = vulkan->name ? missing : "vk" #name;
    VULKAN_DEVICE_FUNCTIONS(X)
#undef X
    return missing ? fail_to_find(missing) : describe_device(vulkan);
}

enum drawscope_status drawscope_context_create_vulkan(const struct drawscope_vulkan_setup *setup,
                                                      drawscope_context *context)
{
    enum drawscope_status status = require_argument(setup) ?: require_argument(context);
    if (!status && (!setup->instance || !setup->physical_device || !setup->device))
        status = status_fail(DRAWSCOPE_BAD_ARGUMENT,
                             "The setup needs an instance, a physical device and a device.");
    if (status)
        return status_report(status);
    struct vulkan_driver *vulkan = calloc(1, sizeof(*vulkan));
    if (!vulkan)
        return status_report(status_out_of_memory());
    vulkan->platform = (struct platform){
        .device = {.sources = vulkan_sources,
                   .is_vulkan = true,
                   .get_function = get_function,
                   .has_extension = has_extension,
                   .vulkan = *setup},
        .functions = &functions,
    };
    vulkan->device = setup->device;
    status = open_driver(vulkan);
    if (status)
        destroy(&vulkan->platform);
    else
        status = context_from_platform(&vulkan->platform, setup->sessions, context);
    return status_report(status);
}
