#include "replay/vulkan/slabs.h"

#include "replay/vulkan/memory.h"
#include "replay/vulkan/system.h"

enum {
    SLAB_SIZE = 32 << 20
};

struct slab {
    VkDeviceMemory memory;
    uint32_t type; // as a bit
    uint32_t images;
    uint64_t used;
};

// The other half is left for the replay's own, and the counters'.
bool slabs_are_needed(const struct replay *replay)
{
    size_t count = 0;
    MAP_EACH(entry, &replay->entities)
        count += OBJECT(entry->value)->kind == KIND_IMAGE ||
                 OBJECT(entry->value)->kind == KIND_DEVICE_MEMORY;
    return count > vulkan.properties.limits.maxMemoryAllocationCount / 2;
}

// With no linear image among them, bufferImageGranularity does not apply.
bool slabs_suit(const struct device *device, const struct entity *image, VkMemoryRequirements needs)
{
    return device->packs_images && needs.size <= SLAB_SIZE / 4 &&
           image_info(&image->object)->tiling != VK_IMAGE_TILING_LINEAR;
}

static uint64_t next_offset(const struct slab *slab, VkMemoryRequirements needs)
{
    return (slab->used + needs.alignment - 1) / needs.alignment * needs.alignment;
}

static struct slab *find_room(struct replay *replay, struct device *device,
                              VkMemoryRequirements needs)
{
    VECTOR_EACH(slab, &device->slabs)
        if ((*slab)->type & needs.memoryTypeBits &&
            next_offset(*slab, needs) + needs.size <= SLAB_SIZE)
            return *slab;
    struct slab slab = {0};
    needs.size = SLAB_SIZE;
    slab.memory = memory_allocate_like(replay, device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                       NULL, &slab.type);
    if (!slab.memory)
        return NULL;
    VECTOR_PUSH(&device->slabs, memory_copy(&slab, sizeof(slab)));
    return device->slabs.items[device->slabs.count - 1];
}

bool slabs_place(struct replay *replay, struct device *device, struct entity *image,
                 VkMemoryRequirements needs)
{
    struct slab *slab = image->slab = find_room(replay, device, needs);
    if (!slab)
        return false;
    uint64_t offset = next_offset(slab, needs);
    slab->used = offset + needs.size;
    slab->images++;
    return replay_check(replay,
                        device->call.vkBindImageMemory(
                            device->handle, HANDLE(VkImage, &image->object), slab->memory, offset),
                        "binding an image");
}

void slabs_leave(struct device *device, struct entity *entity)
{
    struct slab *slab = entity->slab;
    entity->slab = NULL;
    if (!slab || --slab->images)
        return;
    struct slab **place = device->slabs.items;
    while (*place != slab)
        place++;
    VECTOR_SWAP_REMOVE(&device->slabs, place);
    device->call.vkFreeMemory(device->handle, slab->memory, NULL);
    free(slab);
}
