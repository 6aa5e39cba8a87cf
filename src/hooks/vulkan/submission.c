#include "hooks/vulkan/submission.h"

#include "hooks/vulkan/recorder.h"

static struct operation take_operation(const struct driver *driver, VkSemaphore handle,
                                       uint64_t value, bool signals)
{
    struct tracked *semaphore = TRACKED_FIND(driver, SEMAPHORE, handle);
    if (semaphore && !semaphore->semaphore.is_timeline)
        value = semaphore->semaphore.signals += signals;
    return (struct operation){semaphore, value};
}

static struct operations take_first(const struct driver *driver, uint32_t count,
                                    const VkSemaphore *handles, uint32_t value_count,
                                    const uint64_t *values, bool signals, struct arena *arena)
{
    struct operations taken = {arena_allocate(arena, count * sizeof(*taken.items)), count};
    for (uint32_t i = 0; i < count; i++)
        taken.items[i] =
            take_operation(driver, handles[i], values && i < value_count ? values[i] : 0, signals);
    return taken;
}

static struct operations take_second(const struct driver *driver, uint32_t count,
                                     const VkSemaphoreSubmitInfo *infos, bool signals,
                                     struct arena *arena)
{
    struct operations taken = {arena_allocate(arena, count * sizeof(*taken.items)), count};
    for (uint32_t i = 0; i < count; i++)
        taken.items[i] = take_operation(driver, infos[i].semaphore, infos[i].value, signals);
    return taken;
}

struct submission submission_take(enum command_id id, const struct vkQueueSubmit *given,
                                  uint32_t index, struct arena *arena)
{
    const struct driver *driver = driver_of(given->queue);
    struct submission taken = {id, .fence = index + 1 >= given->submitCount ? given->fence
                                                                            : VK_NULL_HANDLE};
    if (given->submitCount && command_table[id].canonical == COMMAND_vkQueueSubmit) {
        static const VkTimelineSemaphoreSubmitInfo none;
        const VkSubmitInfo *info = taken.first = &given->pSubmits[index];
        const VkTimelineSemaphoreSubmitInfo *values =
            CHAINED(info->pNext, TIMELINE_SEMAPHORE_SUBMIT_INFO) ?: &none;
        taken.waits =
            take_first(driver, info->waitSemaphoreCount, info->pWaitSemaphores,
                       values->waitSemaphoreValueCount, values->pWaitSemaphoreValues, false, arena);
        taken.signals = take_first(driver, info->signalSemaphoreCount, info->pSignalSemaphores,
                                   values->signalSemaphoreValueCount,
                                   values->pSignalSemaphoreValues, true, arena);
    } else if (given->submitCount) {
        const VkSubmitInfo2 *info = taken.second = &((const VkSubmitInfo2 *)given->pSubmits)[index];
        taken.waits = take_second(driver, info->waitSemaphoreInfoCount, info->pWaitSemaphoreInfos,
                                  false, arena);
        taken.signals = take_second(driver, info->signalSemaphoreInfoCount,
                                    info->pSignalSemaphoreInfos, true, arena);
    }
    return taken;
}

struct submission submission_copy(const struct submission *submission, struct arena *arena)
{
    struct submission copy = *submission;
    struct copier copier = {.arena = arena};
    if (copy.first)
        copy.first = shape_copy(&shape_VkSubmitInfo, copy.first, &copier);
    if (copy.second)
        copy.second = shape_copy(&shape_VkSubmitInfo2, copy.second, &copier);
    copy.waits.items =
        arena_copy(arena, copy.waits.items, copy.waits.count * sizeof(struct operation));
    copy.signals.items =
        arena_copy(arena, copy.signals.items, copy.signals.count * sizeof(struct operation));
    return copy;
}

void submission_split(const struct submission *submission, struct submission *waits,
                      struct submission *rest, struct arena *arena)
{
    *waits = submission_copy(submission, arena);
    *rest = submission_copy(submission, arena);
    waits->fence = VK_NULL_HANDLE;
    waits->signals.count = rest->waits.count = 0;
    if (submission->second) {
        VkSubmitInfo2 *early = (VkSubmitInfo2 *)waits->second,
                      *late = (VkSubmitInfo2 *)rest->second;
        early->commandBufferInfoCount = early->signalSemaphoreInfoCount =
            late->waitSemaphoreInfoCount = 0;
        return;
    }
    VkSubmitInfo *early = (VkSubmitInfo *)waits->first, *late = (VkSubmitInfo *)rest->first;
    early->commandBufferCount = early->signalSemaphoreCount = late->waitSemaphoreCount = 0;
    VkDeviceGroupSubmitInfo *group = (void *)CHAINED(early->pNext, DEVICE_GROUP_SUBMIT_INFO);
    if (group) {
        group->commandBufferCount = group->signalSemaphoreCount = 0;
        group = (void *)CHAINED(late->pNext, DEVICE_GROUP_SUBMIT_INFO);
        group->waitSemaphoreCount = 0;
    }
}

static void *surround(const void *own, uint32_t own_count, const void *before, const void *after,
                      size_t size, struct arena *arena)
{
    char *all = arena_allocate(arena, (own_count + 2) * size);
    memcpy(all, before, size);
    memcpy(all + size, own, own_count * size);
    memcpy(all + (own_count + 1) * size, after, size);
    return all;
}

struct submission submission_surround(const struct submission *submission, VkCommandBuffer before,
                                      bool keeps_own, VkCommandBuffer after, struct arena *arena)
{
    struct submission copy = submission_copy(submission, arena);
    uint32_t own = keeps_own ? submission_buffer_count(submission) : 0, count = own + 1 + !!after;
    if (copy.second) {
        VkSubmitInfo2 *info = (VkSubmitInfo2 *)copy.second;
        VkCommandBufferSubmitInfo first = info->pCommandBufferInfos[0], last = first;
        first.commandBuffer = before;
        last.commandBuffer = after;
        info->pCommandBufferInfos =
            surround(info->pCommandBufferInfos, own, &first, &last, sizeof(first), arena);
        info->commandBufferInfoCount = count;
        return copy;
    }
    VkSubmitInfo *info = (VkSubmitInfo *)copy.first;
    info->pCommandBuffers =
        surround(info->pCommandBuffers, own, &before, &after, sizeof(VkCommandBuffer), arena);
    info->commandBufferCount = count;
    VkDeviceGroupSubmitInfo *group = (void *)CHAINED(info->pNext, DEVICE_GROUP_SUBMIT_INFO);
    if (group) {
        const uint32_t *masks = group->pCommandBufferDeviceMasks;
        group->pCommandBufferDeviceMasks =
            surround(masks, own, masks, masks, sizeof(*masks), arena);
        group->commandBufferCount = count;
    }
    return copy;
}

struct vkQueueSubmit submission_call(const struct submission *submission, VkQueue queue)
{
    const void *info = submission->first ? (const void *)submission->first : submission->second;
    return (struct vkQueueSubmit){queue, info != NULL, info, submission->fence, VK_SUCCESS};
}

uint32_t submission_buffer_count(const struct submission *submission)
{
    return submission->first    ? submission->first->commandBufferCount
           : submission->second ? submission->second->commandBufferInfoCount
                                : 0;
}

struct tracked *submission_buffer(const struct submission *submission, uint32_t index)
{
    return TRACKED_FIND(NULL, COMMAND_BUFFER,
                        submission->first
                            ? submission->first->pCommandBuffers[index]
                            : submission->second->pCommandBufferInfos[index].commandBuffer);
}

void submission_walk(const struct submission *submission, struct recorder_walk *walk)
{
    for (uint32_t i = 0; i < submission_buffer_count(submission); i++) {
        const struct tracked *buffer = submission_buffer(submission, i);
        if (buffer)
            recorder_walk(buffer->recorder, walk);
    }
}

bool submission_is_protected(const struct submission *submission)
{
    const VkProtectedSubmitInfo *info =
        submission->first ? CHAINED(submission->first->pNext, PROTECTED_SUBMIT_INFO) : NULL;
    return (info && info->protectedSubmit) ||
           (submission->second && submission->second->flags & VK_SUBMIT_PROTECTED_BIT);
}
