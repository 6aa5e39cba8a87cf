#include "hooks/vulkan/queue.h"

#include <string.h>
#include <time.h>

#include "hooks/stream.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/submit.h"
#include "vulkan/result.h"

enum {
    LABEL_DEPTH_LIMIT = 256,
    // How long we wait for work that may be waiting for the program.
    PATIENCE_SECONDS = 2,
};

pthread_cond_t queue_progress = PTHREAD_COND_INITIALIZER;
// The capture in which a wait of ours last ran out. Nothing more is read in that one.
static unsigned stalled_in;

struct queue *queue_create(const struct object *object, uint32_t family)
{
    struct queue *queue = memory_allocate(sizeof(*queue));
    *queue = (struct queue){tracked_driver(object), object->device, HANDLE(VkQueue, object), family,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    // Another thread of ours may use it before the loader has given it its table.
    driver_adopt(queue->driver->handle, queue->handle);
    VECTOR_PUSH(&queue->driver->queues, queue);
    return queue;
}

void queue_destroy(struct queue *queue)
{
    submit_drop_deferred(queue);
    VECTOR_EACH(label, &queue->labels)
        free(*label);
    VECTOR_RELEASE(&queue->labels);
    free(queue);
}

void queue_release_all(struct driver *driver)
{
    VECTOR_EACH(queue, &driver->queues) {
        transfer_destroy((*queue)->transfer);
        if ((*queue)->fence)
            driver->call.vkDestroyFence(driver->handle, (*queue)->fence, NULL);
    }
}

struct span queue_call(enum command_id id, void *arguments)
{
    struct driver *driver = driver_for(arguments);
    tracked_lock();
    struct queue *only = command_level(id) == KIND_QUEUE
                             ? TRACKED_FIND(NULL, QUEUE, *(void **)arguments)->queue
                             : NULL;
    while (command_table[id].flags & COMMAND_WAITS &&
           (only ? only->deferred.count : driver->deferred))
        tracked_await(&queue_progress);
    size_t count = only ? 1 : driver->queues.count;
    struct queue **queues =
        only ? &only : memory_copy(driver->queues.items, count * sizeof(*queues));
    tracked_unlock();

    for (size_t i = 0; i < count; i++)
        pthread_mutex_lock(&queues[i]->lock);
    struct span span = driver_call(driver, id, arguments);
    for (size_t i = 0; i < count; i++)
        pthread_mutex_unlock(&queues[i]->lock);
    if (queues != &only)
        free(queues);
    return span;
}

uint32_t queue_context(struct queue *queue)
{
    if (!capture_epoch())
        return 0;
    if (queue->context_in != capture_epoch()) {
        queue->context_in = capture_epoch();
        queue->context = capture_new_context(queue->device);
        VECTOR_EACH(label, &queue->labels)
            capture_emit(COMMAND_dsVkLabel, &(struct dsVkLabel){*label}, CALL_PROLOGUE,
                         queue->context);
    }
    return queue->context;
}

void queue_push_label(struct queue *queue, const VkDebugUtilsLabelEXT *label)
{
    const char *name = label->pLabelName ?: "";
    if (queue->labels.count == LABEL_DEPTH_LIMIT)
        queue->labels_too_deep++;
    else
        VECTOR_PUSH(&queue->labels, memory_copy(name, strlen(name)));
}

void queue_pop_label(struct queue *queue)
{
    if (queue->labels_too_deep)
        queue->labels_too_deep--;
    else if (queue->labels.count)
        free(queue->labels.items[--queue->labels.count]);
}

static bool give_up(VkResult result)
{
    stalled_in = capture_epoch();
    stream_incomplete(result == VK_TIMEOUT
                          ? "Contents were left out, because the GPU was waiting for an event or "
                            "a shared semaphore that the program had yet to signal"
                          : "The device was lost, or ran out of memory");
    return false;
}

// One that has been reset and not submitted would never be signalled, so it goes.
static VkResult submit_fence(struct queue *queue)
{
    const struct driver *driver = queue->driver;
    VkResult result = driver->call.vkResetFences(driver->handle, 1, &queue->fence)
                          ?: driver->call.vkQueueSubmit(queue->handle, 0, NULL, queue->fence);
    if (result) {
        driver->call.vkDestroyFence(driver->handle, queue->fence, NULL);
        queue->fence = VK_NULL_HANDLE;
    }
    return result;
}

bool queue_finish(struct queue *queue)
{
    if (stalled_in == capture_epoch())
        return false;
    const struct driver *driver = queue->driver;
    uint64_t patience = driver->may_stall ? PATIENCE_SECONDS * UINT64_C(1000000000) : UINT64_MAX;
    // A wait that ran out in an earlier capture has left the fence in use.
    VkFenceCreateInfo info = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL,
                              VK_FENCE_CREATE_SIGNALED_BIT};
    VkResult result = queue->fence
                          ? VK_SUCCESS
                          : MAKE(&queue->fence, driver->call.vkCreateFence, driver->handle, &info);
    result =
        result ?: driver->call.vkWaitForFences(driver->handle, 1, &queue->fence, true, patience);
    result = result ?: submit_fence(queue);
    result =
        result ?: driver->call.vkWaitForFences(driver->handle, 1, &queue->fence, true, patience);
    return !result || give_up(result);
}

// The program may be waiting on the queue, and so holding its lock.
static bool finish_another(struct queue *queue)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_SECONDS;
    if (queue->driver->may_stall ? pthread_mutex_timedlock(&queue->lock, &deadline)
                                 : pthread_mutex_lock(&queue->lock))
        return give_up(VK_TIMEOUT);
    bool finished = queue_finish(queue);
    pthread_mutex_unlock(&queue->lock);
    return finished;
}

bool queue_may_be_blocked(const struct driver *driver)
{
    return stalled_in == capture_epoch() ||
           (driver->may_stall && driver->settled_in != capture_epoch());
}

struct transfer *queue_enter(struct queue *queue)
{
    struct driver *driver = queue->driver;
    bool is_first = driver->settled_in != capture_epoch();
    VECTOR_EACH(each, &driver->queues)
        if (is_first && !finish_another(*each))
            break;
    driver->settled_in = capture_epoch();
    pthread_mutex_lock(&queue->lock);
    if (stalled_in == capture_epoch())
        return NULL;
    driver->may_stall = false;
    struct transfer *transfer = queue_borrow(queue, queue);
    if (is_first)
        (void)transfer_reach_host(transfer);
    return transfer;
}

void queue_leave(struct queue *queue)
{
    pthread_mutex_unlock(&queue->lock);
}

struct transfer *queue_borrow(const struct queue *entered, struct queue *queue)
{
    const struct driver *driver = queue->driver;
    if (queue != entered)
        pthread_mutex_lock(&queue->lock);
    if (!queue->transfer)
        queue->transfer = transfer_create(&(struct transfer_setup){
            driver->handle, driver_function, driver_adopt, driver->memory, queue->handle,
            queue->family, driver->families[queue->family].queueFlags,
            .granularity = driver->families[queue->family].minImageTransferGranularity,
            .separate_layouts = driver->has_separate_layouts, .physical = driver->physical,
            .get_image_properties =
                driver_of(driver->physical)->call.vkGetPhysicalDeviceImageFormatProperties});
    return queue->transfer;
}

void queue_give_back(const struct queue *entered, struct queue *queue)
{
    if (queue != entered)
        pthread_mutex_unlock(&queue->lock);
}

struct queue *queue_in_family(struct queue *queue, uint32_t family)
{
    if (queue->family != family)
        VECTOR_EACH(each, &queue->driver->queues)
            if ((*each)->family == family)
                return *each;
    return queue;
}

struct queue *queue_for_graphics(const struct driver *driver)
{
    VECTOR_EACH(queue, &driver->queues)
        if (driver->families[(*queue)->family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return *queue;
    return NULL;
}
