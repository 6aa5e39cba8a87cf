#include "hooks/vulkan/live/meter.h"

#include "hooks/live/live.h"
#include "hooks/vulkan/live/rerecord.h"
#include "hooks/vulkan/live/session.h"

// The library's calls go to what lies below the layer, so they are in no capture.
static PFN_vkVoidFunction get_device_function(VkDevice device, const char *name)
{
    return ((PFN_vkGetDeviceProcAddr)driver_of(device)->getter)(device, name);
}

static PFN_vkVoidFunction get_instance_function(VkInstance instance, const char *name)
{
    if (!strcmp(name, "vkGetDeviceProcAddr"))
        return (PFN_vkVoidFunction)get_device_function;
    return ((PFN_vkGetInstanceProcAddr)driver_of(instance)->getter)(instance, name);
}

static void open_gauges(struct meter *meter, const struct queue *queue)
{
    const struct driver *driver = queue->driver;
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pEnabledFeatures = &driver->session->features};
    struct drawscope_vulkan_setup setup = {driver_of(driver->physical)->handle,
                                           driver->physical,
                                           driver->handle,
                                           queue->family,
                                           &info,
                                           .get_instance_function =
                                               (PFN_vkVoidFunction)get_instance_function};
    meter->queue = queue;
    meter->gauges = gauges_open_vulkan(&setup, NULL, NULL);
}

void meter_note_batch(struct meter *meter, const struct queue *queue,
                      const struct submission *batch)
{
    const struct driver *driver = queue->driver;
    VkQueueFlags flags = driver->families[queue->family].queueFlags;
    if (meter->queue == queue || !submission_buffer_count(batch) ||
        !(flags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)))
        return;
    if (meter->is_on)
        live_log(
            "Live counters are for one queue, and leave out the work of the program's others.");
    if (!meter->queue && (flags & VK_QUEUE_GRAPHICS_BIT || !queue_for_graphics(driver)))
        open_gauges(meter, queue);
}

void meter_miss(struct meter *meter)
{
    meter->has_missed = true;
    if (meter->has_open_frame)
        gauges_spoil_frame(meter->gauges);
}

bool meter_record(struct meter *meter, struct errand *errand, const struct submission *batch)
{
    // The last frame ends here too, since the present may have been on another queue.
    if (!meter->has_open_frame) {
        gauges_end_frame(meter->gauges, errand->commands);
        gauges_begin_frame(meter->gauges, errand->commands);
        meter->has_open_frame = true;
    }
    const char *obstacle = meter->counts ? rerecord_obstacle(batch) : NULL;
    if (obstacle)
        live_log("A frame that %s has no live counts. Choose only GPUTime or GPUBusy.", obstacle);
    if (meter->has_missed || obstacle || (!meter->counts && !errand_begin_later(errand))) {
        meter_miss(meter);
        return false;
    }
    gauges_begin_sample(meter->gauges, errand->commands);
    if (meter->counts) {
        rerecord_batch(batch, errand->commands);
        gauges_end_sample(meter->gauges, errand->commands);
    } else {
        gauges_move_sample(meter->gauges, errand->commands, errand->later_commands);
        gauges_end_sample(meter->gauges, errand->later_commands);
    }
    return meter->counts;
}

static bool is_count(const struct drawscope_counter *counter, void *data)
{
    (void)data;
    return strcmp(counter->name, "GPUTime") != 0 && strcmp(counter->name, "GPUBusy") != 0;
}

void meter_end_frame(struct meter *meter, uint32_t serial, double values[BOARD_COUNTER_LIMIT])
{
    meter->is_on = gauges_follow_choice(meter->gauges, serial);
    meter->counts = gauges_measure_any(meter->gauges, is_count, NULL);
    meter->has_open_frame = meter->has_missed = false;
    gauges_read(meter->gauges, values);
}

void meter_release(struct meter *meter)
{
    gauges_close(meter->gauges);
}
