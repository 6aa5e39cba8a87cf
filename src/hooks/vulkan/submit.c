#include "hooks/vulkan/submit.h"

#include "hooks/boundary.h"
#include "hooks/stream.h"
#include "hooks/vulkan/batch.h"
#include "hooks/vulkan/image.h"
#include "hooks/vulkan/live/escort.h"
#include "hooks/vulkan/live/pulse.h"
#include "hooks/vulkan/ownership.h"
#include "hooks/vulkan/recorder.h"
#include "hooks/vulkan/submission.h"

struct deferred {
    struct submission submission;
    struct arena arena;
};

// Whether it waits for a value that has not been promised, on a shared timeline or on another
// semaphore.
static bool waits_ahead(const struct submission *batch, bool shared)
{
    for (uint32_t i = 0; i < batch->waits.count; i++) {
        const struct tracked *waited = batch->waits.items[i].semaphore;
        if (waited && (waited->semaphore.is_shared && waited->semaphore.is_timeline) == shared &&
            batch->waits.items[i].value > waited->semaphore.promised)
            return true;
    }
    return false;
}

static bool may_wait_for_ever(const struct submission *batch)
{
    return waits_ahead(batch, true) || waits_ahead(batch, false);
}

void submit_promise(struct tracked *semaphore, uint64_t value)
{
    if (semaphore)
        semaphore->semaphore.promised = MAXIMUM(semaphore->semaphore.promised, value);
}

static void keep_promises(const struct submission *batch)
{
    for (uint32_t i = 0; i < batch->signals.count; i++)
        submit_promise(batch->signals.items[i].semaphore, batch->signals.items[i].value);
}

#define SOURCE_STAGES(stages, barriers, count) \
    for (uint32_t at = 0; at < (count); at++)  \
        (stages) |= (barriers)[at].srcStageMask;

// Whether a command waits for an event that the host may set, and has not.
static bool waits_for_host(const struct driver *driver, enum command_id id,
                           const union any_arguments *given)
{
    id = command_table[id].canonical;
    if (id != COMMAND_vkCmdWaitEvents && id != COMMAND_vkCmdWaitEvents2)
        return false;
    // Both commands begin with their events.
    for (uint32_t i = 0; i < given->vkCmdWaitEvents.eventCount; i++) {
        const struct object *event = OBJECT(given->vkCmdWaitEvents.pEvents[i]);
        VkPipelineStageFlags2 stages =
            id == COMMAND_vkCmdWaitEvents ? given->vkCmdWaitEvents.srcStageMask : 0;
        if (id == COMMAND_vkCmdWaitEvents2) {
            const VkDependencyInfo *info = &given->vkCmdWaitEvents2.pDependencyInfos[i];
            SOURCE_STAGES(stages, info->pMemoryBarriers, info->memoryBarrierCount)
            SOURCE_STAGES(stages, info->pBufferMemoryBarriers, info->bufferMemoryBarrierCount)
            SOURCE_STAGES(stages, info->pImageMemoryBarriers, info->imageMemoryBarrierCount)
        }
        if (event && stages & VK_PIPELINE_STAGE_HOST_BIT &&
            !(((const VkEventCreateInfo *)event->info)->flags & VK_EVENT_CREATE_DEVICE_ONLY_BIT) &&
            driver->call.vkGetEventStatus(driver->handle, HANDLE(VkEvent, event)) != VK_EVENT_SET)
            return true;
    }
    return false;
}

struct follower {
    struct recorder_walk walk;
    struct queue *queue;
};

static void follow_change(const struct layout_change *change, void *queue)
{
    if (!tracked_is_alive(change->image))
        return;
    image_follow(change);
    ownership_follow(queue, change);
}

static void follow_command(struct recorder_walk *walk, const struct recorder *recorder,
                           const struct recorded *command, void *arguments)
{
    (void)recorder;
    struct queue *queue = ((struct follower *)walk)->queue;
    layouts_visit_changes(command->id, arguments, follow_change, queue);
    queue->driver->may_stall |= waits_for_host(queue->driver, command->id, arguments);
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
    submission_walk(batch, &follower.walk);
    arena_reset(&arena);
    driver->may_stall |= may_wait_for_ever(batch);
    keep_promises(batch);
    if (submission_buffer_count(batch))
        boundary_note_work();
    if (driver->session)
        pulse_note_batch(queue, batch);
}

// Adds the driver's time to the span.
static VkResult hand_over(struct queue *queue, const struct submission *batch, struct span *time)
{
    struct vkQueueSubmit call = submission_call(batch, queue->handle);
    struct span span = driver_call(queue->driver, batch->id, &call);
    time->start = time->start ?: span.start;
    time->end = (time->end ?: span.start) + span.end - span.start;
    return call.result;
}

static VkResult hand_over_escorted(struct queue *queue, const struct submission *batch,
                                   struct span *time)
{
    static struct arena arena;
    struct submission escorted = *batch;
    struct errand *errand = escort_prepare(queue, &escorted, &arena);
    VkResult result = hand_over(queue, &escorted, time);
    if (errand)
        escort_finish(errand);
    arena_reset(&arena);
    return result;
}

static VkResult run_captured(struct queue *queue, const struct submission *given, struct span *time)
{
    struct arena arena = {0};
    struct submission waits, rest = *given;
    struct transfer *transfer = queue_enter(queue);
    // The waits are done first, so that we may touch what they guard, such as an image on show.
    if (transfer && given->waits.count) {
        submission_split(given, &waits, &rest, &arena);
        queue->driver->may_stall |= may_wait_for_ever(given);
        if (hand_over(queue, &waits, &(struct span){0}))
            rest = *given;
        transfer = queue_finish(queue) ? transfer : NULL;
    }
    if (transfer)
        escort_before_capture(queue, given);
    struct batch *batch = batch_open(queue, transfer);
    submission_walk(given, batch_walk(batch));
    batch_send(batch);
    follow(queue, &rest);
    VkResult result = (transfer ? hand_over : hand_over_escorted)(queue, &rest, time);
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
    VkResult result = hand_over_escorted(queue, batch, time);
    pthread_mutex_unlock(&queue->lock);
    return result;
}

static void count_references(const struct submission *batch, bool holds)
{
    const struct operations *lists[] = {&batch->waits, &batch->signals};
    ARRAY_EACH(list, lists)
        for (uint32_t i = 0; i < (*list)->count; i++)
            holds ? (void)object_hold(OBJECT((*list)->items[i].semaphore))
                  : object_drop(OBJECT((*list)->items[i].semaphore));
}

static void defer(struct queue *queue, const struct submission *batch)
{
    struct deferred *deferred = memory_allocate(sizeof(*deferred));
    deferred->submission = submission_copy(batch, &deferred->arena);
    count_references(batch, true);
    VECTOR_PUSH(&queue->deferred, deferred);
    queue->driver->deferred++;
}

static void free_deferred(struct queue *queue, struct deferred *deferred)
{
    queue->driver->deferred--;
    count_references(&deferred->submission, false);
    arena_release(&deferred->arena);
    free(deferred);
}

static bool run_deferred(struct queue *queue, bool even_if_early)
{
    size_t done = 0;
    for (; done < queue->deferred.count; done++) {
        struct deferred *deferred = queue->deferred.items[done];
        if (!even_if_early && waits_ahead(&deferred->submission, false))
            break;
        if (run(queue, &deferred->submission, &(struct span){0}))
            queue->driver->has_lost_work = true;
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
            moved |= run_deferred(*queue, false);
        pthread_cond_broadcast(&queue_progress);
    }
}

void submit_drop_deferred(struct queue *queue)
{
    VECTOR_EACH(deferred, &queue->deferred)
        free_deferred(queue, *deferred);
    VECTOR_RELEASE(&queue->deferred);
}

void submit_before_present(struct driver *driver, uint32_t count, const VkSemaphore *semaphores)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct tracked *waited = TRACKED_FIND(driver, SEMAPHORE, semaphores[i]);
        if (!waited || waited->semaphore.signals <= waited->semaphore.promised)
            continue;
        VECTOR_EACH(queue, &driver->queues)
            run_deferred(*queue, true);
        pthread_cond_broadcast(&queue_progress);
    }
}

static struct span submit_singly(struct queue *queue, const struct submission *batches,
                                 uint32_t count, VkResult *result)
{
    struct span time = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (*result) {
            keep_promises(&batches[i]); // so that nothing waits here for a device that is lost
        } else if (queue->deferred.count || waits_ahead(&batches[i], false)) {
            defer(queue, &batches[i]);
        } else if ((*result = run(queue, &batches[i], &time)) &&
                   (i || (capture_epoch() && batches[i].waits.count))) {
            // Any other failure would tell the program that none of its call was done.
            *result = VK_ERROR_DEVICE_LOST;
            queue->driver->has_lost_work = true;
        }
    }
    submit_deferred(queue->driver);
    return time;
}

struct span submit_batches(enum command_id id, void *arguments)
{
    static struct arena arena;
    struct vkQueueSubmit *given = arguments;
    tracked_lock();
    arena_reset(&arena);
    struct queue *queue = TRACKED_FIND(NULL, QUEUE, given->queue)->queue;
    uint32_t count = MAXIMUM(given->submitCount, 1);
    struct submission *batches = arena_allocate(&arena, count * sizeof(*batches));
    bool is_plain = !capture_epoch() && !queue->driver->deferred && !escort_is_needed(queue);
    for (uint32_t i = 0; i < count; i++) {
        batches[i] = submission_take(id, given, i, &arena);
        is_plain &= !waits_ahead(&batches[i], false);
    }
    if (!is_plain) {
        struct span span = submit_singly(queue, batches, count, &given->result);
        tracked_unlock();
        return span;
    }
    for (uint32_t i = 0; i < count; i++)
        follow(queue, &batches[i]);
    // Hand over hand, so that a capture that begins now finds this work in the queue.
    pthread_mutex_lock(&queue->lock);
    tracked_unlock();
    struct span span = driver_call(queue->driver, id, arguments);
    pthread_mutex_unlock(&queue->lock);
    return span;
}
