#include "hooks/vulkan/submit.h"

#include "hooks/stream.h"
#include "hooks/vulkan/batch.h"
#include "hooks/vulkan/frame.h"
#include "hooks/vulkan/recorder.h"
#include "vulkan/layouts.h"

// One batch of either generation, with the driver's handles.
struct submission {
    enum command_id id;
    const VkSubmitInfo *first; // one of these two, or neither for a fence alone
    const VkSubmitInfo2 *second;
    VkFence fence;
};

struct deferred {
    struct submission submission;
    struct arena arena;
};

struct operation {
    struct tracked *semaphore; // NULL unless it is a timeline
    uint64_t value;
};

static uint32_t count_operations(const struct submission *batch, bool signals)
{
    if (batch->first)
        return signals ? batch->first->signalSemaphoreCount : batch->first->waitSemaphoreCount;
    if (batch->second)
        return signals ? batch->second->signalSemaphoreInfoCount
                       : batch->second->waitSemaphoreInfoCount;
    return 0;
}

static struct operation operation_of(const struct submission *batch, bool signals, uint32_t index)
{
    const VkSubmitInfo *first = batch->first;
    const VkSemaphoreSubmitInfo *info =
        first ? NULL
              : &(signals ? batch->second->pSignalSemaphoreInfos
                          : batch->second->pWaitSemaphoreInfos)[index];
    struct tracked *semaphore = TRACKED_FIND(
        SEMAPHORE, first ? (signals ? first->pSignalSemaphores : first->pWaitSemaphores)[index]
                         : info->semaphore);
    const VkTimelineSemaphoreSubmitInfo *values =
        first ? CHAINED(first->pNext, TIMELINE_SEMAPHORE_SUBMIT_INFO) : NULL;
    if (!semaphore || !semaphore->semaphore.is_timeline || (first && !values))
        return (struct operation){0};
    return (struct operation){semaphore, first ? (signals ? values->pSignalSemaphoreValues
                                                          : values->pWaitSemaphoreValues)[index]
                                               : info->value};
}

// Whether it waits for a value that has not been promised, on a shared semaphore or on another.
static bool waits_ahead(const struct submission *batch, bool shared)
{
    for (uint32_t i = 0; i < count_operations(batch, false); i++) {
        struct operation wait = operation_of(batch, false, i);
        if (wait.semaphore && wait.semaphore->semaphore.is_shared == shared &&
            wait.value > wait.semaphore->semaphore.promised)
            return true;
    }
    return false;
}

void submit_promise(struct tracked *semaphore, uint64_t value)
{
    if (semaphore)
        semaphore->semaphore.promised = MAXIMUM(semaphore->semaphore.promised, value);
}

static void walk_buffers(const struct submission *batch, struct recorder_walk *walk)
{
    uint32_t count = batch->first    ? batch->first->commandBufferCount
                     : batch->second ? batch->second->commandBufferInfoCount
                                     : 0;
    for (uint32_t i = 0; i < count; i++) {
        struct tracked *buffer = TRACKED_FIND(
            COMMAND_BUFFER, batch->first ? batch->first->pCommandBuffers[i]
                                         : batch->second->pCommandBufferInfos[i].commandBuffer);
        if (buffer)
            recorder_walk(buffer->recorder, walk);
        frame_note_work();
    }
}

static bool waits_for_host(enum command_id id, const union any_arguments *given)
{
    if (command_table[id].canonical == COMMAND_vkCmdWaitEvents)
        return given->vkCmdWaitEvents.srcStageMask & VK_PIPELINE_STAGE_HOST_BIT;
    // The second generation has its stages in each barrier; any of them may be the host's.
    return command_table[id].canonical == COMMAND_vkCmdWaitEvents2;
}

struct follower {
    struct recorder_walk walk;
    struct queue *queue;
};

static void follow_command(struct recorder_walk *walk, const struct recorder *recorder,
                           const struct recorded *command, void *arguments)
{
    (void)recorder;
    struct queue *queue = ((struct follower *)walk)->queue;
    layouts_follow(command->id, arguments);
    queue->driver->may_stall |= waits_for_host(command->id, arguments);
    if (command->id == COMMAND_vkCmdBeginDebugUtilsLabelEXT)
        queue_push_label(queue, ((struct vkCmdBeginDebugUtilsLabelEXT *)arguments)->pLabelInfo);
    if (command->id == COMMAND_vkCmdEndDebugUtilsLabelEXT)
        queue_pop_label(queue);
}

// Takes note of what a batch does, as the driver is about to get it.
static void follow(struct queue *queue, const struct submission *batch)
{
    static struct arena arena;
    struct driver *driver = queue->driver;
    struct follower follower = {{follow_command, &arena, .only_notable = true}, queue};
    walk_buffers(batch, &follower.walk);
    arena_reset(&arena);
    driver->may_stall |= waits_ahead(batch, true);
    for (uint32_t i = 0; i < count_operations(batch, true); i++) {
        struct operation signal = operation_of(batch, true, i);
        submit_promise(signal.semaphore, signal.value);
    }
    if (driver->families[queue->family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
        driver->last_queue = queue;
}

// Adds the driver's time to the span. vkQueueSubmit2's parameters are laid out as vkQueueSubmit's.
static VkResult hand_over(const struct queue *queue, const struct submission *batch,
                          struct span *time)
{
    const void *info = batch->first ? (const void *)batch->first : batch->second;
    struct vkQueueSubmit call = {queue->handle, info != NULL, info, batch->fence, VK_SUCCESS};
    struct span span = driver_call(queue->driver, batch->id, &call);
    time->start = time->start ?: span.start;
    time->end = (time->end ?: span.start) + span.end - span.start;
    return call.result;
}

static struct submission copy_of(const struct submission *batch, struct arena *arena)
{
    struct submission copy = *batch;
    struct copier copier = {.arena = arena};
    if (batch->first)
        copy.first = shape_copy(&shape_VkSubmitInfo, batch->first, &copier);
    if (batch->second)
        copy.second = shape_copy(&shape_VkSubmitInfo2, batch->second, &copier);
    return copy;
}

// Has a batch's waits done by themselves, so that we may touch what they guard, such as an image
// that is still on show. Returns the rest of the batch.
static struct submission wait_first(struct queue *queue, const struct submission *batch,
                                    struct arena *arena)
{
    struct submission waits = copy_of(batch, arena), rest = copy_of(batch, arena);
    waits.fence = VK_NULL_HANDLE;
    if (batch->first) {
        VkSubmitInfo *early = (VkSubmitInfo *)waits.first, *late = (VkSubmitInfo *)rest.first;
        early->commandBufferCount = early->signalSemaphoreCount = late->waitSemaphoreCount = 0;
        VkDeviceGroupSubmitInfo *group = (void *)CHAINED(early->pNext, DEVICE_GROUP_SUBMIT_INFO);
        if (group) {
            group->commandBufferCount = group->signalSemaphoreCount = 0;
            group = (void *)CHAINED(late->pNext, DEVICE_GROUP_SUBMIT_INFO);
            group->waitSemaphoreCount = 0;
        }
    } else {
        VkSubmitInfo2 *early = (VkSubmitInfo2 *)waits.second, *late = (VkSubmitInfo2 *)rest.second;
        early->commandBufferInfoCount = early->signalSemaphoreInfoCount = 0;
        late->waitSemaphoreInfoCount = 0;
    }
    queue->driver->may_stall |= waits_ahead(batch, true);
    return hand_over(queue, &waits, &(struct span){0}) ? *batch : rest;
}

static VkResult run_captured(struct queue *queue, const struct submission *given, struct span *time)
{
    struct arena arena = {0};
    struct submission submission = *given;
    struct transfer *transfer = queue_enter(queue);
    if (transfer && count_operations(given, false)) {
        submission = wait_first(queue, given, &arena);
        transfer = queue_finish(queue) ? transfer : NULL;
    }
    struct batch *batch = batch_open(queue, transfer);
    walk_buffers(given, batch_walk(batch));
    batch_send(batch);
    follow(queue, given);
    VkResult result = hand_over(queue, &submission, time);
    if (result)
        stream_incomplete("The driver refused a batch of commands, which the trace still shows");
    batch_close(batch, !result && transfer && queue_finish(queue));
    queue_leave(queue);
    arena_release(&arena);
    return result;
}

static VkResult run(struct queue *queue, const struct submission *batch, struct span *time)
{
    if (capture_epoch())
        return run_captured(queue, batch, time);
    follow(queue, batch);
    pthread_mutex_lock(&queue->lock);
    VkResult result = hand_over(queue, batch, time);
    pthread_mutex_unlock(&queue->lock);
    return result;
}

static void free_deferred(struct queue *queue, struct deferred *deferred)
{
    queue->driver->deferred--;
    arena_release(&deferred->arena);
    free(deferred);
}

static bool run_deferred(struct queue *queue)
{
    size_t done = 0;
    for (; done < queue->deferred.count; done++) {
        struct deferred *deferred = queue->deferred.items[done];
        if (waits_ahead(&deferred->submission, false))
            break;
        // A lost device says so at the program's next call too.
        run(queue, &deferred->submission, &(struct span){0});
        free_deferred(queue, deferred);
    }
    if (done)
        memmove(queue->deferred.items, queue->deferred.items + done,
                (queue->deferred.count -= done) * sizeof(*queue->deferred.items));
    return done;
}

void submit_deferred(struct driver *driver)
{
    for (bool moved = driver->deferred; moved;) {
        moved = false;
        VECTOR_EACH(queue, &driver->queues)
            moved |= run_deferred(*queue);
        pthread_cond_broadcast(&queue_progress);
    }
}

void submit_drop_deferred(struct queue *queue)
{
    VECTOR_EACH(deferred, &queue->deferred)
        free_deferred(queue, *deferred);
    VECTOR_RELEASE(&queue->deferred);
}

static struct submission submission_of(enum command_id id, const struct vkQueueSubmit *given,
                                       uint32_t index)
{
    struct submission batch = {id, .fence = index + 1 >= given->submitCount ? given->fence : 0};
    if (given->submitCount && command_table[id].canonical == COMMAND_vkQueueSubmit)
        batch.first = &given->pSubmits[index];
    else if (given->submitCount)
        batch.second = &((const VkSubmitInfo2 *)given->pSubmits)[index];
    return batch;
}

static struct span submit_singly(struct queue *queue, enum command_id id,
                                 struct vkQueueSubmit *given)
{
    struct span time = {0};
    for (uint32_t i = 0; !given->result && i < MAXIMUM(given->submitCount, 1); i++) {
        struct submission batch = submission_of(id, given, i);
        if (!queue->deferred.count && !waits_ahead(&batch, false)) {
            given->result = run(queue, &batch, &time);
            continue;
        }
        struct deferred *deferred = memory_allocate(sizeof(*deferred));
        deferred->submission = copy_of(&batch, &deferred->arena);
        VECTOR_PUSH(&queue->deferred, deferred);
        queue->driver->deferred++;
    }
    submit_deferred(queue->driver);
    return time;
}

struct span submit_batches(enum command_id id, void *arguments)
{
    struct vkQueueSubmit *given = arguments;
    tracked_lock();
    struct queue *queue = TRACKED_FIND(QUEUE, given->queue)->queue;
    bool is_plain = !capture_epoch() && !queue->driver->deferred;
    for (uint32_t i = 0; is_plain && i < given->submitCount; i++) {
        struct submission batch = submission_of(id, given, i);
        is_plain = !waits_ahead(&batch, false);
    }
    if (!is_plain) {
        struct span span = submit_singly(queue, id, given);
        tracked_unlock();
        return span;
    }
    for (uint32_t i = 0; i < given->submitCount; i++) {
        struct submission batch = submission_of(id, given, i);
        follow(queue, &batch);
    }
    // Hand over hand, so that a capture that begins now finds this work in the queue.
    pthread_mutex_lock(&queue->lock);
    tracked_unlock();
    struct span span = driver_call(queue->driver, id, arguments);
    pthread_mutex_unlock(&queue->lock);
    return span;
}
