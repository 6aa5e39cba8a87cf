#include "hooks/vulkan/live/meter.h"

#include "hooks/live/live.h"
#include "hooks/vulkan/live/rerecord.h"
#include "hooks/vulkan/live/session.h"

// The library's calls go to what lies below the layer, so they are in no capture. The loader is not
// asked: once an instance has been made, it answers with the top of the chain, which is us.
static PFN_vkVoidFunction get_function(const void *handle, const char *name)
{
    if (!strcmp(name, "vkGetDeviceProcAddr"))
        return (PFN_vkVoidFunction)get_function;
    enum command_id id = command_named(name);
    return id == COMMAND_COUNT ? NULL : driver_of(handle)->call.entries[id];
}

static unsigned kinds_of(const struct drawscope_counter *counter)
{
    const char *name = counter->name;
    if (!strcmp(name, "GPUTime") || !strcmp(name, "GPUBusy"))
        return 0;
    return (strstr(name, "Samples") ? QUERY_OCCLUSION : 0) |
           (strcmp(name, "SamplesPassed") != 0 ? QUERY_STATISTICS : 0);
}

static bool needs_any(const struct drawscope_counter *counter, void *kinds)
{
    return kinds_of(counter) & *(unsigned *)kinds;
}

static bool needs_none(const struct drawscope_counter *counter, void *kinds)
{
    return !needs_any(counter, kinds);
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
                                               (PFN_vkVoidFunction)get_function};
    meter->queue = queue;
    meter->gauges = gauges_open_vulkan(&setup, needs_none, &meter->ruled_out);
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
    struct obstacle obstacle = rerecord_obstacle(batch, meter->kinds);
    if (obstacle.kinds) {
        live_log("Some counters cannot be had live, because the program %s.", obstacle.what);
        meter->ruled_out |= obstacle.kinds;
        gauges_choose_again(meter->gauges);
    }
    if (meter->has_missed || obstacle.kinds || (!meter->kinds && !errand_begin_later(errand))) {
        meter_miss(meter);
        return false;
    }
    gauges_begin_sample(meter->gauges, errand->commands);
    if (meter->kinds) {
        rerecord_batch(batch, errand->commands);
        gauges_end_sample(meter->gauges, errand->commands);
    } else {
        gauges_move_sample(meter->gauges, errand->commands, errand->later_commands);
        gauges_end_sample(meter->gauges, errand->later_commands);
    }
    return meter->kinds;
}

void meter_end_frame(struct meter *meter, uint32_t serial, double values[BOARD_COUNTER_LIMIT])
{
    if (serial != meter->serial)
        meter->ruled_out = 0;
    meter->serial = serial;
    meter->is_on = gauges_follow_choice(meter->gauges, serial);
    meter->kinds = 0;
    for (unsigned kind = QUERY_OCCLUSION; kind <= QUERY_STATISTICS; kind <<= 1)
        meter->kinds |= gauges_measure_any(meter->gauges, needs_any, &kind) ? kind : 0;
    meter->has_open_frame = meter->has_missed = false;
    gauges_read(meter->gauges, values);
}

void meter_release(struct meter *meter)
{
    gauges_close(meter->gauges);
}
