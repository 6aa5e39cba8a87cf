#include "vulkan/texels/transfer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "vulkan/texels/copy.h"
#include "vulkan/texels/multisample.h"

struct transfer {
    struct batch batch;
    struct pipelines pipelines;
};

struct transfer *transfer_create(const struct transfer_setup *setup)
{
    struct transfer *transfer = memory_allocate(sizeof(*transfer));
    batch_init(&transfer->batch, setup);
    return transfer;
}

void transfer_destroy(struct transfer *transfer)
{
    if (!transfer)
        return;
    pipelines_release(&transfer->pipelines, &transfer->batch);
    batch_release(&transfer->batch);
    free(transfer);
}

VkResult transfer_flush(struct transfer *transfer)
{
    return batch_flush(&transfer->batch);
}

// Graphics and compute queues can transfer, whether or not they say so.
static VkResult check_queue(const struct transfer *transfer, VkQueueFlags needed)
{
    VkQueueFlags flags = transfer->batch.setup.queue_flags;
    bool transfers = flags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT);
    return transfers && !(needed & ~flags) ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT;
}

VkResult transfer_reach_host(struct transfer *transfer)
{
    TRY(check_queue(transfer, 0));
    TRY(batch_begin(&transfer->batch));
    return batch_flush(&transfer->batch);
}

VkResult transfer_read_buffer(struct transfer *transfer, VkBuffer buffer, uint64_t offset,
                              uint64_t size, void *out)
{
    struct batch *batch = &transfer->batch;
    TRY(check_queue(transfer, 0));
    for (uint64_t done = 0; done < size; done += BATCH_CAPACITY) {
        VkBufferCopy region = {.srcOffset = offset + done,
                               .size = MINIMUM(size - done, BATCH_CAPACITY)};
        TRY(batch_reserve(batch, region.size, &region.dstOffset));
        batch_barrier(batch, 0, NULL);
        batch->vk.CmdCopyBuffer(batch->commands, buffer, batch->staging, 1, &region);
        TRY(batch_flush(batch));
        memcpy((uint8_t *)out + done, batch->mapped + region.dstOffset, region.size);
    }
    return batch_flush(batch);
}

VkResult transfer_write_buffer(struct transfer *transfer, VkBuffer buffer, uint64_t offset,
                               uint64_t size, const void *data)
{
    struct batch *batch = &transfer->batch;
    TRY(check_queue(transfer, 0));
    for (uint64_t done = 0; done < size; done += BATCH_CAPACITY) {
        VkBufferCopy region = {.dstOffset = offset + done,
                               .size = MINIMUM(size - done, BATCH_CAPACITY)};
        TRY(batch_reserve(batch, region.size, &region.srcOffset));
        if (data)
            memcpy(batch->mapped + region.srcOffset, (const uint8_t *)data + done, region.size);
        else
            memset(batch->mapped + region.srcOffset, 0, region.size);
        batch_barrier(batch, 0, NULL);
        batch->vk.CmdCopyBuffer(batch->commands, batch->staging, buffer, 1, &region);
    }
    return VK_SUCCESS;
}

uint64_t transfer_image_size(const struct transfer_image *image)
{
    struct subresource subresource;
    if (!subresource_init(&subresource, image))
        return 0;
    uint64_t size = format_size(subresource.format, image->aspect, subresource.extent);
    return __builtin_mul_overflow(size, MAXIMUM(image->samples, 1U), &size) ? UINT64_MAX : size;
}

static bool is_multisampled(const struct transfer_image *image)
{
    return image->samples > VK_SAMPLE_COUNT_1_BIT;
}

static VkResult check_image(const struct transfer *transfer, const struct transfer_image *image,
                            struct subresource *subresource)
{
    if (!subresource_init(subresource, image))
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    if (is_multisampled(image))
        return check_queue(transfer, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT);
    return check_queue(transfer, image->aspect & DEPTH_AND_STENCIL ? VK_QUEUE_GRAPHICS_BIT : 0);
}

VkResult transfer_read_image(struct transfer *transfer, const struct transfer_image *image,
                             void *out)
{
    struct subresource source;
    TRY(check_image(transfer, image, &source));
    if (is_multisampled(image))
        return multisample_read(&transfer->batch, &transfer->pipelines, &source, out);
    return copy_read(&transfer->batch, &source, out);
}

VkResult transfer_write_image(struct transfer *transfer, const struct transfer_image *image,
                              const void *data)
{
    struct subresource target;
    TRY(check_image(transfer, image, &target));
    if (is_multisampled(image))
        return multisample_write(&transfer->batch, &transfer->pipelines, &target, data);
    return copy_write(&transfer->batch, &target, data);
}

VkResult transfer_read_decompressed(struct transfer *transfer, const struct transfer_image *image,
                                    VkFormat as, void *out)
{
    struct subresource source;
    if (!subresource_init(&source, image) || !source.format->is_compressed ||
        (as != VK_FORMAT_R8G8B8A8_UNORM && as != VK_FORMAT_R8G8B8A8_SRGB &&
         as != VK_FORMAT_R32G32B32A32_SFLOAT))
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    TRY(check_queue(transfer, VK_QUEUE_GRAPHICS_BIT));
    return copy_read_converted(&transfer->batch, &source, format_find(as), out);
}

VkResult transfer_change_layout(struct transfer *transfer, VkImage image,
                                VkImageSubresourceRange range, VkImageLayout from, VkImageLayout to)
{
    return transfer_change_family(transfer, image, range, from, to, VK_QUEUE_FAMILY_IGNORED,
                                  VK_QUEUE_FAMILY_IGNORED);
}

VkResult transfer_change_family(struct transfer *transfer, VkImage image,
                                VkImageSubresourceRange range, VkImageLayout from, VkImageLayout to,
                                uint32_t from_family, uint32_t to_family)
{
    TRY(check_queue(transfer, 0));
    TRY(batch_begin(&transfer->batch));
    VkImageMemoryBarrier change = batch_layout_change(image, range, from, to);
    change.srcQueueFamilyIndex = from_family;
    change.dstQueueFamilyIndex = to_family;
    batch_barrier(&transfer->batch, 1, &change);
    return VK_SUCCESS;
}
