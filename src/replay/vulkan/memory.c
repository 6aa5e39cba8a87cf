#include "replay/vulkan/memory.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#include "replay/vulkan/contents.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/slabs.h"
#include "replay/vulkan/system.h"

// Nothing is mapped, so any type will do; but the program's kind is the one to time.
static int suitability(VkMemoryPropertyFlags has, VkMemoryPropertyFlags wanted)
{
    VkFlags plain = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    if (has & ~plain)
        return -1;
    return has == wanted ? 2 : !((has ^ wanted) & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

VkDeviceMemory memory_allocate_like(struct replay *replay, const struct device *device,
                                    VkMemoryRequirements needs, VkMemoryPropertyFlags properties,
                                    const void *chain, uint32_t *chosen)
{
    VkResult result = VK_SUCCESS;
    for (int wanted = 2; wanted >= 0; wanted--) {
        for (uint32_t type = 0; type < vulkan.memory.memoryTypeCount; type++) {
            const VkMemoryType *offered = &vulkan.memory.memoryTypes[type];
            if (!(needs.memoryTypeBits >> type & 1) ||
                suitability(offered->propertyFlags, properties) != wanted ||
                needs.size > vulkan.memory.memoryHeaps[offered->heapIndex].size)
                continue;
            VkDeviceMemory memory;
            if (chosen)
                *chosen = 1U << type;
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, chain, needs.size,
                                         type};
            if (!(result = device->call.vkAllocateMemory(device->handle, &info, NULL, &memory)))
                return memory;
        }
    }
    if (result)
        replay_check(replay, result, "allocating memory");
    else
        error_set(replay->error, ERROR_NO_DRIVER,
                  "%s has no memory type for an allocation of %" PRIu64
                  " bytes with the properties %#x. "
                  "Replay on a device like %s.",
                  vulkan.properties.deviceName, needs.size, properties,
                  capture_property(replay->capture, "renderer"));
    return VK_NULL_HANDLE;
}

static bool has_token(const struct entity *buffer)
{
    return buffer->token || ENTITY(buffer->object.memory)->token;
}

void memory_adapt_buffer(struct replay *replay, const struct entity *buffer,
                         VkBufferCreateInfo *info)
{
    VkBufferOpaqueCaptureAddressCreateInfo token = {
        VK_STRUCTURE_TYPE_BUFFER_OPAQUE_CAPTURE_ADDRESS_CREATE_INFO, NULL, buffer->token};
    bool is_addressed =
        info->usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT && has_token(buffer);
    info->flags = is_addressed ? VK_BUFFER_CREATE_DEVICE_ADDRESS_CAPTURE_REPLAY_BIT : 0;
    info->pNext = is_addressed ? arena_copy(&replay->scratch, &token, sizeof(token)) : NULL;
    VkExternalMemoryBufferCreateInfo imported = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, NULL,
        VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT};
    if (ENTITY(buffer->object.memory)->address && system_is_software())
        info->pNext = arena_copy(&replay->scratch, &imported, sizeof(imported));
}

static VkMemoryAllocateFlagsInfo address_flags(const struct entity *memory)
{
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO};
    VECTOR_EACH(each, &memory->resources)
        if ((*each)->object.kind == KIND_BUFFER &&
            ((const VkBufferCreateInfo *)(*each)->object.info)->usage &
                VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT)
            flags.flags |=
                VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT |
                (has_token(*each) ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_CAPTURE_REPLAY_BIT : 0);
    return flags;
}

// A CPU driver's device addresses are the process's own, so pages mapped there give the same ones.
static void *map_at_address(struct entity *memory)
{
    void *wanted = (void *)(uintptr_t)memory->address;
    void *pages = mmap(wanted, memory->bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    return memory->host_pages = pages == MAP_FAILED ? NULL : pages;
}

static bool allocate(struct replay *replay, const struct device *device, struct entity *memory,
                     VkMemoryRequirements needs)
{
    VkMemoryAllocateFlagsInfo flags = address_flags(memory);
    VkMemoryOpaqueCaptureAddressAllocateInfo token = {
        VK_STRUCTURE_TYPE_MEMORY_OPAQUE_CAPTURE_ADDRESS_ALLOCATE_INFO, NULL, memory->token};
    VkImportMemoryHostPointerInfoEXT host = {
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, NULL,
        VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT, NULL};
    memory->bytes = needs.size;
    if (memory->token) {
        flags.pNext = &token;
    } else if (memory->address && system_is_software()) {
        uint64_t page = (uint64_t)getpagesize();
        memory->bytes = needs.size = (needs.size + page - 1) / page * page;
        flags.pNext = (host.pHostPointer = map_at_address(memory)) ? &host : NULL;
    }
    memory->object.handle = (uintptr_t)memory_allocate_like(
        replay, device, needs, memory->properties, flags.flags ? &flags : NULL, &memory->types);
    return memory->object.handle;
}

static VkMemoryRequirements needs_of(const struct device *device, VkBuffer buffer)
{
    VkMemoryRequirements needs;
    device->call.vkGetBufferMemoryRequirements(device->handle, buffer, &needs);
    return needs;
}

static bool fits(const struct entity *resource, VkMemoryRequirements needs, uint32_t types)
{
    const struct entity *memory = ENTITY(resource->object.memory);
    return resource->object.offset % needs.alignment == 0 && !(types & ~needs.memoryTypeBits) &&
           needs.size <= memory->bytes && resource->object.offset <= memory->bytes - needs.size;
}

static bool place_buffer(struct replay *replay, const struct device *device, struct entity *buffer)
{
    const struct entity *memory = ENTITY(buffer->object.memory);
    VkBuffer handle = HANDLE(VkBuffer, &buffer->object);
    VkMemoryRequirements needs = needs_of(device, handle);
    if (!fits(buffer, needs, memory->types)) {
        VkMemoryAllocateFlagsInfo flags = address_flags(memory);
        buffer->own_memory =
            memory_allocate_like(replay, device, needs, memory->properties, &flags, NULL);
        if (!buffer->own_memory)
            return false;
    }
    if (!replay_check(replay,
                      device->call.vkBindBufferMemory(
                          device->handle, handle,
                          buffer->own_memory ?: HANDLE(VkDeviceMemory, &memory->object),
                          buffer->own_memory ? 0 : buffer->object.offset),
                      "binding a buffer"))
        return false;
    VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL, handle};
    if (buffer->address && device->call.vkGetBufferDeviceAddress)
        buffer->has_moved =
            device->call.vkGetBufferDeviceAddress(device->handle, &info) != buffer->address;
    return true;
}

// Vulkan lets two resources see each other's bytes only if they are linear, or identical images.
static bool may_share(const struct entity *image)
{
    const struct object *object = &image->object;
    bool is_linear = image_info(object)->tiling == VK_IMAGE_TILING_LINEAR;
    if (!object->memory || (!is_linear && !(image_info(object)->flags & VK_IMAGE_CREATE_ALIAS_BIT)))
        return false;
    const struct entity *memory = ENTITY(object->memory);
    for (size_t i = contents_first_reaching(memory, object->offset);
         i < memory->resources.count && memory->resources.items[i]->object.offset <= object->offset;
         i++) {
        const struct entity *each = memory->resources.items[i];
        const struct object *other = &each->object;
        bool is_ever_there = (!each->deleted_at || each->deleted_at > image->created_at) &&
                             (!image->deleted_at || image->deleted_at > each->created_at);
        if (other != object && is_ever_there &&
            (other->kind == KIND_IMAGE
                 ? other->offset == object->offset
                 : is_linear && object->offset - other->offset < buffer_size(other)))
            return true;
    }
    return false;
}

// How much of the allocation is needed, and of which types it may be.
static bool make_buffers(struct replay *replay, const struct device *device, struct entity *memory,
                         VkMemoryRequirements *all)
{
    uint64_t whole = ((const VkMemoryAllocateInfo *)memory->object.info)->allocationSize;
    *all = (VkMemoryRequirements){memory->address ? whole : 1, 1, memory->types ?: UINT32_MAX};
    VECTOR_EACH(each, &memory->resources) {
        struct object *resource = &(*each)->object;
        if (resource->kind == KIND_IMAGE) {
            all->size = MAXIMUM(all->size, may_share(*each) ? whole : 0);
            continue;
        }
        if (!(resource->handle = make_handle(replay, resource, 0)))
            return false;
        VkMemoryRequirements needs = needs_of(device, HANDLE(VkBuffer, resource));
        all->size = MAXIMUM(all->size, resource->offset + needs.size);
        all->memoryTypeBits = all->memoryTypeBits & needs.memoryTypeBits ?: all->memoryTypeBits;
    }
    return true;
}

bool memory_make(struct replay *replay, struct entity *memory)
{
    struct device *device = device_of(replay, memory->object.device);
    if (!device || memory->object.handle)
        return device;
    // If this fails half way, the next reset undoes it.
    bool had_released = replay->has_released;
    replay->has_released = true;
    VECTOR_PUSH(&replay->made, memory);
    VkMemoryRequirements needs;
    if (!make_buffers(replay, device, memory, &needs))
        return false;

    if (!allocate(replay, device, memory, needs))
        return false;
    VECTOR_EACH(each, &memory->resources)
        if ((*each)->object.kind == KIND_BUFFER && !place_buffer(replay, device, *each))
            return false;
    VECTOR_EACH(range, &memory->saved)
        ranges_add(&memory->changed, *range);
    if (!contents_restore(replay, memory))
        return false;
    replay->has_released = had_released;
    return true;
}

bool memory_place_image(struct replay *replay, struct entity *image)
{
    struct device *device = ENTITY(image->object.device)->device;
    struct entity *memory = ENTITY(image->object.memory);
    VkImage handle = HANDLE(VkImage, &image->object);
    VkMemoryRequirements needs;
    device->call.vkGetImageMemoryRequirements(device->handle, handle, &needs);
    bool shares = may_share(image);
    if (shares && !memory->object.handle)
        memory->types = needs.memoryTypeBits;
    if (shares && !memory_make(replay, memory))
        return false;
    image->is_shared = shares && fits(image, needs, memory->types);
    image->bytes = needs.size;
    if (!image->is_shared && slabs_suit(device, image, needs))
        return slabs_place(replay, device, image, needs);
    if (!image->is_shared &&
        !(image->own_memory = memory_allocate_like(
              replay, device, needs,
              memory ? memory->properties : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, NULL, NULL)))
        return false;
    return replay_check(
        replay,
        device->call.vkBindImageMemory(device->handle, handle,
                                       image->own_memory ?: HANDLE(VkDeviceMemory, &memory->object),
                                       image->is_shared ? image->object.offset : 0),
        "binding an image");
}

void memory_release(struct device *device, struct entity *entity)
{
    slabs_leave(device, entity);
    if (entity->own_memory)
        device->call.vkFreeMemory(device->handle, entity->own_memory, NULL);
    if (entity->host_pages)
        munmap(entity->host_pages, entity->bytes);
    entity->own_memory = VK_NULL_HANDLE;
    entity->host_pages = NULL;
}
