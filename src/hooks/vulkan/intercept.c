#include "hooks/vulkan/intercept.h"

#include <errno.h>
#include <string.h>

#include "hooks/boundary.h"
#include "hooks/gap.h"
#include "hooks/threads.h"
#include "hooks/vulkan/bystanders.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/filter.h"
#include "hooks/vulkan/frame.h"
#include "hooks/vulkan/layer.h"
#include "hooks/vulkan/live/pulse.h"
#include "hooks/vulkan/live/session.h"
#include "hooks/vulkan/live/showing.h"
#include "hooks/vulkan/present.h"
#include "hooks/vulkan/queue.h"
#include "hooks/vulkan/residue.h"
#include "hooks/vulkan/submit.h"
#include "hooks/vulkan/tidy.h"
#include "hooks/vulkan/track.h"

static bool has_waited(enum command_id id, const void *arguments)
{
    if (!(command_table[id].flags & COMMAND_WAITS) || command_status(id, arguments) != VK_SUCCESS)
        return false;
    if (command_table[id].canonical != COMMAND_vkGetSemaphoreCounterValue)
        return true;
    GIVEN(vkGetSemaphoreCounterValue, arguments);
    const struct tracked *semaphore =
        TRACKED_FIND(driver_for(arguments), SEMAPHORE, given->semaphore);
    return semaphore && *given->pValue >= semaphore->semaphore.promised;
}

// With the lock, after the call has returned.
static void record(enum command_id id, const void *arguments, struct span span)
{
    static struct arena arena;
    const struct command *command = &command_table[id];
    union any_arguments tidy;
    if (command->flags & COMMAND_UNTIDY) {
        arguments = memcpy(&tidy, arguments, command->shape->size);
        tidy_arguments(id, &tidy, &arena);
    }
    void *linked = tracked_link(id, arguments, NULL, &arena);
    struct tracked *first = *(struct tracked **)linked;
    bool has_queue = command_level(id) == KIND_QUEUE && first;
    uint32_t context = has_queue ? queue_context(first->queue) : 0;
    track_before_sending(id, arguments, linked);
    bool ends_frame = command->action == ACTION_PRESENT
                          ? !boundary_follows_requests()
                          : has_waited(id, arguments) && boundary_is_at_wait();
    if (ends_frame)
        bystanders_end_frame();
    else if (id == COMMAND_vkFlushMappedMemoryRanges)
        bystanders_follow_call(id, arguments);
    capture_send(id, linked, span, context);
    track_after_sending(id, linked);
    arena_reset(&arena);
    if (ends_frame)
        frame_end(driver_for(arguments));
    else if (command->action == ACTION_PRESENT)
        pulse_end_frame(driver_for(arguments));
}

// These never wait for the program. The lock keeps another thread from getting a handle that we
// have yet to forget, or from using a mapping of which we do not know.
static bool runs_locked(enum command_id id)
{
    return command_table[id].flags & COMMAND_DESTROYS || id == COMMAND_vkResetDescriptorPool ||
           id == COMMAND_vkMapMemory || id == COMMAND_vkUnmapMemory;
}

static void call_locked(enum command_id id, void *arguments)
{
    struct driver *driver = driver_for(arguments);
    bool ends_driver = id == COMMAND_vkDestroyDevice || id == COMMAND_vkDestroyInstance;
    tracked_lock();
    if (!driver->is_passive)
        bystanders_follow_call(id, arguments);
    if (driver->session)
        session_before_destroying(driver, id, arguments);
    if (id == COMMAND_vkDestroyDevice) {
        // While the driver can still name it.
        if (!driver->is_passive)
            capture_describe(&TRACKED_FIND(NULL, DEVICE, driver->handle)->object);
        queue_release_all(driver);
    }
    struct span span = driver_call(driver, id, arguments);
    if (!driver->is_passive)
        record(id, arguments, span);
    if (ends_driver)
        driver_destroy(driver);
    tracked_unlock();
}

static struct span call_down(enum command_id id, void *arguments)
{
    const struct command *command = &command_table[id];
    // Waiting for work that the driver never took would be waiting for ever.
    if (command->flags & COMMAND_WAITS && driver_for(arguments)->has_lost_work) {
        const struct member *result = &command->shape->members[command->shape->member_count - 1];
        member_store(result, (char *)arguments + result->offset, (uint32_t)VK_ERROR_DEVICE_LOST);
        return (struct span){0};
    }
    switch (command->canonical) {
    case COMMAND_vkCreateInstance:
        return layer_create_instance(arguments);
    case COMMAND_vkCreateDevice:
        return layer_create_device(arguments);
    case COMMAND_vkQueueSubmit:
    case COMMAND_vkQueueSubmit2:
        return submit_batches(id, arguments);
    case COMMAND_vkQueuePresentKHR:
        present_prepare(arguments);
        return driver_for(arguments)->session ? showing_present(id, arguments)
                                              : queue_call(id, arguments);
    case COMMAND_vkDeviceWaitIdle:
        return queue_call(id, arguments);
    default:
        return command_level(id) == KIND_QUEUE ? queue_call(id, arguments)
                                               : filter_call(id, arguments);
    }
}

static bool may_start_threads(enum command_id id)
{
    id = command_table[id].canonical;
    return id == COMMAND_vkCreateInstance || id == COMMAND_vkEnumeratePhysicalDevices ||
           id == COMMAND_vkEnumeratePhysicalDeviceGroups || id == COMMAND_vkCreateDevice ||
           id == COMMAND_vkCreateSwapchainKHR;
}

static struct span call_noting_threads(enum command_id id, void *arguments)
{
    struct threads threads = threads_before_driver();
    struct span span = call_down(id, arguments);
    threads_after_driver(&threads);
    return span;
}

static bool is_passive(enum command_id id, const void *arguments)
{
    const struct vkCreateInstance *instance = arguments;
    if (id == COMMAND_vkCreateInstance)
        return instance->result || driver_of(*instance->pInstance)->is_passive;
    return driver_for(arguments)->is_passive;
}

void intercept(enum command_id id, void *arguments)
{
    int saved_errno = errno;
    gap_enter(capture_epoch());
    const struct command *command = &command_table[id];
    if (runs_locked(id)) {
        if (*(void **)arguments) // destroying no device is allowed
            call_locked(id, arguments);
    } else {
        struct span span = (may_start_threads(id) ? call_noting_threads : call_down)(id, arguments);
        if (id == COMMAND_vkAllocateMemory)
            residue_wipe_allocation(driver_for(arguments), arguments);
        bool matters = capture_epoch() || track_follows(id) || command->action == ACTION_PRESENT ||
                       (command->flags & COMMAND_WAITS && boundary_follows_waits());
        if (matters && !is_passive(id, arguments)) {
            tracked_lock();
            record(id, arguments, span);
            tracked_unlock();
        }
    }
    gap_leave(capture_epoch());
    errno = saved_errno;
}
