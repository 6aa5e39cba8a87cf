#include "hooks/vulkan/address.h"

#include "hooks/stream.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/layer.h"
#include "vulkan/identity.h"

static struct map buffers;

bool address_enable(const struct driver *instance, struct vkCreateDevice *call, struct arena *arena)
{
    const VkBool32 *asked = identity_address_features(call->pCreateInfo);
    VkPhysicalDeviceBufferDeviceAddressFeatures offered = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES};
    if (!asked || !asked[0] || !instance->call.vkGetPhysicalDeviceFeatures2)
        return false;
    instance->call.vkGetPhysicalDeviceFeatures2(
        call->physicalDevice,
        &(VkPhysicalDeviceFeatures2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &offered});
    if (!offered.bufferDeviceAddressCaptureReplay)
        return false;
    VkDeviceCreateInfo *info = layer_copy_device_info(call->pCreateInfo, arena);
    VkBool32 *ours = (VkBool32 *)identity_address_features(info);
    if (ours == asked) // it comes after a structure that we cannot copy
        return false;
    ours[1] = VK_TRUE;
    call->pCreateInfo = info;
    return true;
}

void address_prepare(enum command_id id, void *info)
{
    if (command_table[id].canonical == COMMAND_vkGetDeviceBufferMemoryRequirements) {
        address_prepare(COMMAND_vkCreateBuffer,
                        (void *)((VkDeviceBufferMemoryRequirements *)info)->pCreateInfo);
    } else if (id == COMMAND_vkCreateBuffer) {
        VkBufferCreateInfo *buffer = info;
        if (buffer->usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT)
            buffer->flags |= VK_BUFFER_CREATE_DEVICE_ADDRESS_CAPTURE_REPLAY_BIT;
    } else if (id == COMMAND_vkAllocateMemory) {
        // Our copy ends at the first structure that has no shape.
        struct chain_link *link = ((struct chain_link *)info)->next;
        while (link && shape_tagged(link->tag) &&
               link->tag != VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO)
            link = link->next;
        VkMemoryAllocateFlagsInfo *flags = link && shape_tagged(link->tag) ? (void *)link : NULL;
        if (flags && flags->flags & VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT)
            flags->flags |= VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_CAPTURE_REPLAY_BIT;
    }
}

void address_note(struct tracked *buffer, uint64_t address)
{
    if (!buffer || buffer->resource.address || !address)
        return;
    buffer->resource.address = address;
    map_set(&buffers, buffer->object.id, buffer);
    if (capture_has(&buffer->object))
        address_describe(&buffer->object);
}

void address_forget(struct tracked *resource)
{
    if (resource->resource.address)
        map_remove(&buffers, resource->object.id);
}

const struct map *address_buffers(void)
{
    return &buffers;
}

void address_describe(struct object *resource)
{
    struct dsVkAddress call = {LINKED(VkBuffer, resource),
                               .address = TRACKED(resource)->resource.address};
    if (!call.address || !tracked_is_alive(resource) || !tracked_is_alive(resource->memory))
        return;
    const struct driver *driver = tracked_driver(resource);
    if (driver->keeps_addresses) {
        call.bufferToken = driver->call.vkGetBufferOpaqueCaptureAddress(
            driver->handle,
            &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                         HANDLE(VkBuffer, resource)});
        call.memoryToken = driver->call.vkGetDeviceMemoryOpaqueCaptureAddress(
            driver->handle, &(VkDeviceMemoryOpaqueCaptureAddressInfo){
                                VK_STRUCTURE_TYPE_DEVICE_MEMORY_OPAQUE_CAPTURE_ADDRESS_INFO, NULL,
                                HANDLE(VkDeviceMemory, resource->memory)});
    }
    capture_emit(COMMAND_dsVkAddress, &call, CALL_PROLOGUE, 0);
}

// A CPU driver's addresses are the process's own, so a replay can map memory at them.
void address_check(const struct driver *driver)
{
    if (!driver->keeps_addresses && driver->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
        stream_incomplete("Shaders reach buffers by device address, and this driver cannot give "
                          "the same addresses again");
}
