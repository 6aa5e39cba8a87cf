#include "sync.h"

enum {
    MOST_POINTS = 3,
    MOST_COMMAND_BUFFERS = 16
};

VkFence sync_create_fence(bool signalled)
{
    VkFenceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
        .flags = signalled ? VK_FENCE_CREATE_SIGNALED_BIT : 0,
    };
    VkFence fence;
    CHECK(vkCreateFence(device.handle, &info, NULL, &fence));
    return fence;
}

static VkSemaphore create_semaphore(const VkSemaphoreTypeCreateInfo *type)
{
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = type};
    VkSemaphore semaphore;
    CHECK(vkCreateSemaphore(device.handle, &info, NULL, &semaphore));
    return semaphore;
}

VkSemaphore sync_create_semaphore(void)
{
    return create_semaphore(NULL);
}

VkSemaphore sync_create_timeline(uint64_t value)
{
    return create_semaphore(&(VkSemaphoreTypeCreateInfo){
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
        .initialValue = value,
    });
}

void sync_wait_for_fence(VkFence fence)
{
    CHECK(vkWaitForFences(device.handle, 1, &fence, VK_TRUE, UINT64_MAX));
}

static uint32_t count_points(const struct point *list)
{
    uint32_t count = 0;
    while (count < MOST_POINTS && list[count].semaphore)
        count++;
    return count;
}

void sync_add_point(struct point list[3], VkSemaphore binary)
{
    uint32_t count = count_points(list);
    REQUIRE(count < MOST_POINTS);
    list[count] = (struct point){binary, 0};
}

static void submit_1(VkQueue queue, uint32_t count, const VkCommandBuffer *commands,
                     const struct submission *submission)
{
    VkSemaphore waits[MOST_POINTS], signals[MOST_POINTS];
    uint64_t wait_values[MOST_POINTS], signal_values[MOST_POINTS];
    VkPipelineStageFlags stages[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        waits[i] = submission->waits[i].semaphore;
        wait_values[i] = submission->waits[i].value;
        signals[i] = submission->signals[i].semaphore;
        signal_values[i] = submission->signals[i].value;
        stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    }
    VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = count_points(submission->waits),
        .pWaitSemaphoreValues = wait_values,
        .signalSemaphoreValueCount = count_points(submission->signals),
        .pSignalSemaphoreValues = signal_values,
    };
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .pNext = device.needs & NEED_TIMELINE ? &values : NULL,
        .waitSemaphoreCount = values.waitSemaphoreValueCount,
        .pWaitSemaphores = waits,
        .pWaitDstStageMask = stages,
        .commandBufferCount = count,
        .pCommandBuffers = commands,
        .signalSemaphoreCount = values.signalSemaphoreValueCount,
        .pSignalSemaphores = signals,
    };
    CHECK(vkQueueSubmit(queue, 1, &info, submission->fence));
}

static VkSemaphoreSubmitInfo describe_point(struct point point)
{
    return (VkSemaphoreSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = point.semaphore,
        .value = point.value,
        .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
    };
}

static void submit_2(VkQueue queue, uint32_t count, const VkCommandBuffer *commands,
                     const struct submission *submission)
{
    VkSemaphoreSubmitInfo waits[MOST_POINTS], signals[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        waits[i] = describe_point(submission->waits[i]);
        signals[i] = describe_point(submission->signals[i]);
    }
    VkCommandBufferSubmitInfo buffers[MOST_COMMAND_BUFFERS];
    REQUIRE(count <= MOST_COMMAND_BUFFERS);
    for (uint32_t i = 0; i < count; i++)
        buffers[i] = (VkCommandBufferSubmitInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                                 .commandBuffer = commands[i]};
    VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = count_points(submission->waits),
        .pWaitSemaphoreInfos = waits,
        .commandBufferInfoCount = count,
        .pCommandBufferInfos = buffers,
        .signalSemaphoreInfoCount = count_points(submission->signals),
        .pSignalSemaphoreInfos = signals,
    };
    CHECK(vkQueueSubmit2(queue, 1, &info, submission->fence));
}

void sync_submit(const struct queue *queue, uint32_t count, const VkCommandBuffer *commands,
                 const struct submission *submission)
{
    if (device.needs & NEED_SYNCHRONIZATION_2)
        submit_2(queue->handle, count, commands, submission);
    else
        submit_1(queue->handle, count, commands, submission);
}
