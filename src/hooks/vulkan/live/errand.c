#include "hooks/vulkan/live/errand.h"

#include "hooks/live/live.h"
#include "vulkan/texels/batch.h"

#define PATIENCE_NS UINT64_C(5000000000)

static void destroy(struct errand *errand)
{
    const struct driver *driver = errand->queue->driver;
    if (errand->pool)
        driver->call.vkDestroyCommandPool(driver->handle, errand->pool, NULL);
    if (errand->fence)
        driver->call.vkDestroyFence(driver->handle, errand->fence, NULL);
    stash_release(&errand->picture, driver);
    VECTOR_RELEASE(&errand->awaited);
    free(errand);
}

static VkResult make(struct errand *errand)
{
    const struct driver *driver = errand->queue->driver;
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRY(MAKE(&errand->fence, driver->call.vkCreateFence, driver->handle, &fence));
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, errand->queue->family};
    TRY(MAKE(&errand->pool, driver->call.vkCreateCommandPool, driver->handle, &pool));
    VkCommandBuffer buffers[2];
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = errand->pool,
                                        .commandBufferCount = ARRAY_COUNT(buffers)};
    TRY(driver->call.vkAllocateCommandBuffers(driver->handle, &info, buffers));
    ARRAY_EACH(buffer, buffers)
        driver_adopt(driver->handle, *buffer);
    errand->commands = buffers[0];
    errand->later_commands = buffers[1];
    return VK_SUCCESS;
}

static bool is_free(struct errand *errand)
{
    const struct driver *driver = errand->queue->driver;
    if (errand->is_pending &&
        driver->call.vkGetFenceStatus(driver->handle, errand->fence) != VK_NOT_READY)
        errand->is_pending = false;
    return !errand->is_pending;
}

// The queue's errands are kept in the order of their last use, so only the first can be the oldest
// that is over.
static struct errand *take(struct queue *queue)
{
    struct errand **all = queue->errands.items;
    struct errand *errand = queue->errands.count ? all[0] : NULL;
    if (errand && is_free(errand)) {
        memmove(all, all + 1, --queue->errands.count * sizeof(*all));
    } else {
        errand = memory_allocate(sizeof(*errand));
        errand->queue = queue;
        if (make(errand)) {
            destroy(errand);
            return NULL;
        }
    }
    VECTOR_PUSH(&queue->errands, errand);
    return errand;
}

static bool worked(VkResult result)
{
    if (result)
        live_log("The driver refused the commands for the HUD, the preview or the live counters "
                 "(VkResult %d).",
                 result);
    return !result;
}

static VkResult begin(const struct errand *errand, VkCommandBuffer commands)
{
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return errand->queue->driver->call.vkBeginCommandBuffer(commands, &info);
}

static VkResult renew(struct errand *errand)
{
    const struct driver *driver = errand->queue->driver;
    errand->uses++;
    errand->awaited.count = 0;
    errand->has_later_commands = false;
    TRY(driver->call.vkResetFences(driver->handle, 1, &errand->fence));
    TRY(driver->call.vkResetCommandPool(driver->handle, errand->pool, 0));
    return begin(errand, errand->commands);
}

struct errand *errand_begin(struct queue *queue)
{
    struct errand *errand = take(queue);
    return worked(errand ? renew(errand) : VK_ERROR_OUT_OF_DEVICE_MEMORY) ? errand : NULL;
}

bool errand_begin_later(struct errand *errand)
{
    return errand->has_later_commands = worked(begin(errand, errand->later_commands));
}

bool errand_end(struct errand *errand)
{
    PFN_vkEndCommandBuffer end = errand->queue->driver->call.vkEndCommandBuffer;
    return worked(end(errand->commands)
                      ?: errand->has_later_commands ? end(errand->later_commands)
                                                    : VK_SUCCESS);
}

bool errand_submit(struct errand *errand, const VkSubmitInfo *batch)
{
    const struct queue *queue = errand->queue;
    for (uint32_t i = 0; batch && i < batch->waitSemaphoreCount; i++)
        VECTOR_PUSH(&errand->awaited, batch->pWaitSemaphores[i]);
    return errand->is_pending = worked(
               queue->driver->call.vkQueueSubmit(queue->handle, !!batch, batch, errand->fence));
}

void errand_change_layout(const struct errand *errand, VkImage image, VkImageLayout *layout,
                          VkImageLayout to)
{
    VkImageSubresourceRange range = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};
    VkImageMemoryBarrier change = batch_layout_change(image, range, *layout, to);
    VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, change.srcAccessMask,
                              change.dstAccessMask};
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT;
    errand->queue->driver->call.vkCmdPipelineBarrier(errand->commands, stages, stages, 0, 1,
                                                     &memory, 0, NULL, 1, &change);
    *layout = to;
}

bool errand_is_over(struct errand_ticket ticket)
{
    return !ticket.errand || ticket.errand->uses != ticket.use || is_free(ticket.errand);
}

void errand_await(struct errand_ticket ticket)
{
    if (errand_is_over(ticket))
        return;
    const struct driver *driver = ticket.errand->queue->driver;
    driver->call.vkWaitForFences(driver->handle, 1, &ticket.errand->fence, true, PATIENCE_NS);
}

void errand_await_semaphore(const struct driver *driver, VkSemaphore semaphore)
{
    VECTOR_EACH(queue, &driver->queues)
        VECTOR_EACH(errand, &(*queue)->errands)
            VECTOR_EACH(awaited, &(*errand)->awaited)
                if (*awaited == semaphore)
                    errand_await(errand_ticket(*errand));
}

void errand_destroy_all(struct queue *queue)
{
    VECTOR_EACH(errand, &queue->errands) {
        errand_await(errand_ticket(*errand));
        destroy(*errand);
    }
    VECTOR_RELEASE(&queue->errands);
}
