#include "vulkan/texels/batch.h"

enum {
    // A multiple of 4 and of every format's block size, as a copy's bufferOffset must be.
    STAGING_ALIGNMENT = 96,
    ANY_WRITE = VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_WRITE_BIT,
    ANY_ACCESS = ANY_WRITE | VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT,
    // Memory with any other property needs a feature, or is for special uses.
    PLAIN_PROPERTIES = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

void batch_init(struct batch *batch, const struct transfer_setup *setup)
{
    *batch = (struct batch){.setup = *setup};
#define X(name) batch->vk.name = (PFN_vk##name)setup->get_proc(setup->device, "vk" #name);
    BATCH_FUNCTIONS(X)
#undef X
}

static void release_commands(struct batch *batch)
{
    if (batch->pool)
        batch->vk.DestroyCommandPool(batch->setup.device, batch->pool, NULL);
    if (batch->fence)
        batch->vk.DestroyFence(batch->setup.device, batch->fence, NULL);
    batch->pool = VK_NULL_HANDLE;
    batch->fence = VK_NULL_HANDLE;
    batch->commands = NULL;
}

static void release_staging(struct batch *batch)
{
    if (batch->staging)
        batch->vk.DestroyBuffer(batch->setup.device, batch->staging, NULL);
    if (batch->memory)
        batch->vk.FreeMemory(batch->setup.device, batch->memory, NULL);
    batch->staging = VK_NULL_HANDLE;
    batch->memory = VK_NULL_HANDLE;
    batch->mapped = NULL;
}

void batch_release(struct batch *batch)
{
    release_commands(batch);
    release_staging(batch);
}

VkResult batch_allocate(struct batch *batch, VkMemoryRequirements needs,
                        VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                        VkDeviceMemory *memory, VkMemoryPropertyFlags *properties)
{
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (int is_preferred = 1; is_preferred >= 0; is_preferred--) {
        for (uint32_t i = 0; i < batch->setup.memory.memoryTypeCount; i++) {
            *properties = batch->setup.memory.memoryTypes[i].propertyFlags;
            if (!(needs.memoryTypeBits >> i & 1) || *properties & ~PLAIN_PROPERTIES ||
                required & ~*properties || is_preferred != !(preferred & ~*properties))
                continue;
            VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = needs.size,
                                         .memoryTypeIndex = i};
            result = MAKE(memory, batch->vk.AllocateMemory, batch->setup.device, &info);
            if (result == VK_SUCCESS)
                return result;
        }
    }
    return result;
}

static VkResult make_staging(struct batch *batch)
{
    VkDevice device = batch->setup.device;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = BATCH_CAPACITY,
                               .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    TRY(MAKE(&batch->staging, batch->vk.CreateBuffer, device, &info));
    VkMemoryRequirements needs;
    batch->vk.GetBufferMemoryRequirements(device, batch->staging, &needs);
    VkMemoryPropertyFlags properties = 0;
    TRY(batch_allocate(batch, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
                       VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &batch->memory, &properties));
    batch->is_coherent = properties & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    TRY(batch->vk.BindBufferMemory(device, batch->staging, batch->memory, 0));
    void *mapped;
    TRY(batch->vk.MapMemory(device, batch->memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    batch->mapped = mapped;
    return VK_SUCCESS;
}

static VkResult make_commands(struct batch *batch)
{
    VkDevice device = batch->setup.device;
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRY(MAKE(&batch->fence, batch->vk.CreateFence, device, &fence));
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = batch->setup.family};
    TRY(MAKE(&batch->pool, batch->vk.CreateCommandPool, device, &pool));
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = batch->pool,
                                        .commandBufferCount = 1};
    TRY(batch->vk.AllocateCommandBuffers(device, &info, &batch->commands));
    return batch->setup.adopt ? batch->setup.adopt(device, batch->commands) : VK_SUCCESS;
}

VkResult batch_begin(struct batch *batch)
{
    if (batch->is_recording)
        return VK_SUCCESS;
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VkResult result = batch->pool ? VK_SUCCESS : make_commands(batch);
    result = result ?: batch->vk.BeginCommandBuffer(batch->commands, &info);
    batch->is_recording = result == VK_SUCCESS;
    if (!batch->is_recording)
        release_commands(batch);
    return result;
}

VkResult batch_reserve(struct batch *batch, uint64_t size, uint64_t *offset)
{
    VkResult result = batch->mapped ? VK_SUCCESS : make_staging(batch);
    if (result != VK_SUCCESS) {
        release_staging(batch);
        return result;
    }
    *offset = (batch->used + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    if (*offset + size > BATCH_CAPACITY) {
        TRY(batch_flush(batch));
        *offset = 0;
    }
    TRY(batch_begin(batch));
    batch->used = *offset + size;
    return VK_SUCCESS;
}

static VkResult submit(struct batch *batch)
{
    VkDevice device = batch->setup.device;
    batch_barrier(batch, 0, NULL);
    TRY(batch->vk.EndCommandBuffer(batch->commands));
    bool needs_sync = batch->used && !batch->is_coherent;
    VkMappedMemoryRange all = {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                               .memory = batch->memory,
                               .size = VK_WHOLE_SIZE};
    if (needs_sync)
        TRY(batch->vk.FlushMappedMemoryRanges(device, 1, &all));
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &batch->commands};
    TRY(batch->vk.QueueSubmit(batch->setup.queue, 1, &info, batch->fence));
    TRY(batch->vk.WaitForFences(device, 1, &batch->fence, VK_TRUE, UINT64_MAX));
    if (needs_sync)
        TRY(batch->vk.InvalidateMappedMemoryRanges(device, 1, &all));
    TRY(batch->vk.ResetFences(device, 1, &batch->fence));
    return batch->vk.ResetCommandPool(device, batch->pool, 0);
}

VkResult batch_flush(struct batch *batch)
{
    VkResult result = batch->is_recording ? submit(batch) : VK_SUCCESS;
    if (result != VK_SUCCESS) // their state is not known
        release_commands(batch);
    batch->is_recording = false;
    batch->used = 0;
    return result;
}

void batch_barrier(struct batch *batch, uint32_t count, const VkImageMemoryBarrier *changes)
{
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT;
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = ANY_WRITE,
                              .dstAccessMask = ANY_ACCESS};
    batch->vk.CmdPipelineBarrier(batch->commands, stages, stages, 0, 1, &memory, 0, NULL, count,
                                 changes);
}

VkImageMemoryBarrier batch_layout_change(VkImage image, VkImageSubresourceRange range,
                                         VkImageLayout from, VkImageLayout to)
{
    return (VkImageMemoryBarrier){.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = ANY_WRITE,
                                  .dstAccessMask = ANY_ACCESS,
                                  .oldLayout = from,
                                  .newLayout = to,
                                  .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .image = image,
                                  .subresourceRange = range};
}
