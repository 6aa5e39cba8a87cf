// VK_KHR_performance_query: a pool for each meter, and a query for each stretch.
#include <string.h>

#include "counters/hardware/diagnosis.h"
#include "counters/hardware/hardware.h"
#include "counters/hardware/vulkan_catalogue.h"
#include "counters/hardware/vulkan_lock.h"
#include "counters/vulkan/driver.h"

enum {
    PASS_LIMIT = 256
};

// Beyond those that the core has.
#define FUNCTIONS(X)                                         \
    X(GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR) \
    X(AcquireProfilingLockKHR)                               \
    X(ReleaseProfilingLockKHR)                               \
    X(ResetQueryPool)                                        \
    X(GetEventStatus)                                        \
    X(ResetEvent)

struct performance {
    struct source source;
    struct vulkan_catalogue catalogue;
    const struct vulkan_driver *vulkan;
    bool has_lock;
    // The pass that was ended last, until its session is read or given up.
    struct {
        const struct performance_meter *meter;
        uint32_t pass;
        VkCommandBuffer commands;
    } last;
    // They outlast a session's meters.
    VkPerformanceQuerySubmitInfoKHR submit_infos[PASS_LIMIT];
#define X(name) PFN_vk##name name;
    FUNCTIONS(X)
#undef X
};

struct performance_meter {
    struct meter meter;
    const struct meter_setup *setup;
    VkQueryPool pool;
    VkEvent has_run[PASS_LIMIT];
    uint32_t result_count;
    uint32_t *slots; // where each of the meter's counters is in a result
    VkPerformanceCounterResultKHR *results;
};

// GPUBusy and the counter behind it are one to the driver. `slots` may be NULL. The caller frees
// pCounterIndices.
static VkQueryPoolPerformanceCreateInfoKHR choose(const struct performance *performance,
                                                  const uint32_t *counters, uint32_t count,
                                                  uint32_t *slots)
{
    uint32_t *indices = memory_allocate(count * sizeof(*indices)), chosen = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = performance->catalogue.counters.items[counters[i]].index;
        if (!chosen || indices[chosen - 1] != index)
            indices[chosen++] = index;
        if (slots)
            slots[i] = chosen - 1;
    }
    return (VkQueryPoolPerformanceCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR,
        .queueFamilyIndex = performance->vulkan->platform.device.vulkan.queue_family,
        .counterIndexCount = chosen,
        .pCounterIndices = indices,
    };
}

static uint32_t pass_count(struct source *source, const uint32_t *counters, uint32_t count)
{
    const struct performance *performance = (struct performance *)source;
    VkQueryPoolPerformanceCreateInfoKHR chosen = choose(performance, counters, count, NULL);
    uint32_t passes = 0;
    performance->GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR(
        performance->vulkan->platform.device.vulkan.physical_device, &chosen, &passes);
    free((void *)chosen.pCounterIndices);
    // One too many is enough for `create` to refuse.
    return MINIMUM(passes, PASS_LIMIT + 1);
}

// The lock must be held while any command buffer with our queries is even executable. We cannot
// tell when that ends, so it is kept until the context goes.
static enum drawscope_status prepare(struct source *source)
{
    struct performance *performance = (struct performance *)source;
    if (performance->has_lock)
        return DRAWSCOPE_OK;
    VkResult result =
        vulkan_lock_acquire(performance->vulkan->device, performance->AcquireProfilingLockKHR);
    performance->has_lock = result == VK_SUCCESS;
    if (performance->has_lock || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        return vulkan_check(result, "vkAcquireProfilingLockKHR");
    // anv says VK_TIMEOUT whatever kept it from opening the kernel's stream.
    struct offers scratch = {0};
    bool is_intel = diagnosis_family(&performance->vulkan->platform.device) == FAMILY_INTEL;
    status_describe("The driver did not give the profiling lock (VkResult %d). %s", result,
                    (is_intel ? diagnosis_intel_permission(&scratch) : NULL)
                        ?: "The GPU counts for one user at a time: end any other profiler.");
    offers_release(&scratch);
    return DRAWSCOPE_DRIVER_FAILED;
}

static void release(struct meter *meter)
{
    struct performance *performance = (struct performance *)meter->source;
    if (performance->last.meter == (struct performance_meter *)meter)
        performance->last.meter = NULL;
}

static void destroy(struct meter *base)
{
    struct performance_meter *meter = (struct performance_meter *)base;
    const struct vulkan_driver *vulkan = ((struct performance *)base->source)->vulkan;
    release(base);
    for (uint32_t pass = 0; pass < meter->setup->passes; pass++)
        vulkan->DestroyEvent(vulkan->device, meter->has_run[pass], NULL);
    vulkan->DestroyQueryPool(vulkan->device, meter->pool, NULL);
    free(meter->slots);
    free(meter->results);
    free(meter);
}

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **base)
{
    const struct performance *performance = (struct performance *)source;
    const struct vulkan_driver *vulkan = performance->vulkan;
    if (setup->passes > PASS_LIMIT)
        return status_fail(DRAWSCOPE_LIMIT,
                           "The driver wants more than %d passes for these counters. Choose fewer.",
                           PASS_LIMIT);
    struct performance_meter *meter = memory_allocate(sizeof(*meter));
    meter->meter.source = source;
    meter->setup = setup;
    meter->slots = memory_allocate(setup->counter_count * sizeof(*meter->slots));
    VkQueryPoolPerformanceCreateInfoKHR chosen =
        choose(performance, setup->counters, setup->counter_count, meter->slots);
    meter->result_count = chosen.counterIndexCount;
    VkQueryPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .pNext = &chosen,
                                  .queryType = VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR,
                                  .queryCount = setup->stretches};
    // A handle is undefined after a failure.
    VkQueryPool made = VK_NULL_HANDLE;
    enum drawscope_status status = vulkan_check(
        vulkan->CreateQueryPool(vulkan->device, &pool, NULL, &made), "vkCreateQueryPool");
    meter->pool = status ? VK_NULL_HANDLE : made;
    free((void *)chosen.pCounterIndices);
    for (uint32_t pass = 0; pass < setup->passes && !status; pass++) {
        VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
        VkEvent event = VK_NULL_HANDLE;
        status =
            vulkan_check(vulkan->CreateEvent(vulkan->device, &info, NULL, &event), "vkCreateEvent");
        meter->has_run[pass] = status ? VK_NULL_HANDLE : event;
    }
    if (status)
        destroy(&meter->meter);
    else
        *base = &meter->meter;
    return status;
}

// A command buffer cannot be recorded again while it is pending. So if it ended the last pass, and
// that has not run, this is still the same recording.
static enum drawscope_status check_sharing(const struct performance *performance, uint32_t pass,
                                           VkCommandBuffer commands)
{
    const struct performance_meter *last = performance->last.meter;
    if (!last || performance->last.commands != commands ||
        performance->GetEventStatus(performance->vulkan->device,
                                    last->has_run[performance->last.pass]) != VK_EVENT_RESET)
        return DRAWSCOPE_OK;
    if (performance->last.pass == pass && performance->catalogue.allows_many_pools)
        return DRAWSCOPE_OK;
    return status_fail(DRAWSCOPE_OUT_OF_ORDER,
                       "This command buffer holds an earlier pass with hardware counters, and %s. "
                       "Submit that pass first, or release its session if it will never run.",
                       performance->last.pass == pass
                           ? "the device lacks the feature performanceCounterMultipleQueryPools"
                           : "a submit can name only one pass");
}

static enum drawscope_status pass_begin(struct meter *base, uint32_t pass, void *commands)
{
    const struct performance_meter *meter = (struct performance_meter *)base;
    const struct performance *performance = (struct performance *)base->source;
    VkDevice device = performance->vulkan->device;
    // A game drops a frame's commands now and then, and has no session to release.
    enum drawscope_status status =
        meter->setup->is_live ? DRAWSCOPE_OK : check_sharing(performance, pass, commands);
    if (status)
        return status;
    // The command buffer that begins a performance query must not reset it, and we have no other.
    if (pass == 0)
        performance->ResetQueryPool(device, meter->pool, 0, meter->setup->stretches);
    return vulkan_check(performance->ResetEvent(device, meter->has_run[pass]), "vkResetEvent");
}

static void pass_end(struct meter *base, uint32_t pass, void *commands)
{
    const struct performance_meter *meter = (struct performance_meter *)base;
    struct performance *performance = (struct performance *)base->source;
    performance->vulkan->CmdSetEvent(commands, meter->has_run[pass],
                                     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    performance->last.meter = meter;
    performance->last.pass = pass;
    performance->last.commands = commands;
}

static const void *submit_info(struct meter *meter, uint32_t pass)
{
    return &((struct performance *)meter->source)->submit_infos[pass];
}

static enum drawscope_status begin(struct meter *meter, const struct stretch *stretch)
{
    ((struct performance *)meter->source)
        ->vulkan->CmdBeginQuery(stretch->commands, ((struct performance_meter *)meter)->pool,
                                stretch->number, 0);
    return DRAWSCOPE_OK;
}

static enum drawscope_status end(struct meter *meter, const struct stretch *stretch)
{
    ((struct performance *)meter->source)
        ->vulkan->CmdEndQuery(stretch->commands, ((struct performance_meter *)meter)->pool,
                              stretch->number);
    return DRAWSCOPE_OK;
}

// A driver may spread a multiview query over the views' queries, or put it all in the first and
// zeros in the rest.
static double combine_views(const struct performance_meter *meter, uint32_t place, uint32_t views)
{
    const struct performance *performance = (struct performance *)meter->meter.source;
    uint32_t counter = meter->setup->counters[place], filled = 0;
    double sum = 0;
    for (uint32_t view = 0; view < views; view++) {
        double value =
            vulkan_counter_decode(&performance->catalogue.counters.items[counter],
                                  meter->results[view * meter->result_count + meter->slots[place]]);
        sum += value;
        filled += value != 0;
    }
    const struct source_counter *offered = &performance->source.counters[counter];
    bool is_mean = offered->id == COUNTER_GPUBusy || *offered->description.weight;
    return is_mean && filled ? sum / filled : sum;
}

static enum drawscope_status read_query(struct meter *base, const struct stretch *stretch,
                                        double *values)
{
    struct performance_meter *meter = (struct performance_meter *)base;
    const struct vulkan_driver *vulkan = ((struct performance *)base->source)->vulkan;
    size_t stride = meter->result_count * sizeof(*meter->results);
    meter->results = memory_resize(meter->results, stretch->views * stride);
    // The flags for availability and for 64 bits are forbidden here.
    VkResult result =
        vulkan->GetQueryPoolResults(vulkan->device, meter->pool, stretch->number, stretch->views,
                                    stretch->views * stride, meter->results, stride, 0);
    if (result == VK_NOT_READY)
        return DRAWSCOPE_NOT_READY;
    for (uint32_t i = 0; result == VK_SUCCESS && i < meter->setup->counter_count; i++)
        values[i] = combine_views(meter, i, stretch->views);
    return vulkan_check(result, "vkGetQueryPoolResults");
}

static void close_performance(struct source *source)
{
    struct performance *performance = (struct performance *)source;
    if (performance->has_lock)
        vulkan_lock_release(performance->vulkan->device, performance->ReleaseProfilingLockKHR);
    vulkan_catalogue_release(&performance->catalogue);
    free(performance);
}

static void *find_function(const struct source_device *device, const char *name)
{
    // Before Vulkan 1.2, hostQueryReset is an extension's.
    if (strcmp(name, "vkResetQueryPool") == 0 &&
        device->has_extension(device, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME))
        name = "vkResetQueryPoolEXT";
    return device->get_function(device, name);
}

static void find_functions(struct performance *performance, const struct source_device *device)
{
    const char *missing = NULL;
#define X(name)                                            \
    performance->name = find_function(device, "vk" #name); \
    missing = performance->name ? missing : "vk" #name;
    FUNCTIONS(X)
#undef X
    if (missing) {
        performance->source.counter_count = 0;
        diagnosis_set(&performance->source, &performance->catalogue.offers,
                      DRAWSCOPE_INTERFACE_NO_DRIVER, "The driver has no %s. Update it.", missing);
    }
}

struct source *vulkan_query_open(const struct source_device *device)
{
    static const struct source_functions functions = {
        .pass_count = pass_count,
        .prepare = prepare,
        .create = create,
        .pass_begin = pass_begin,
        .pass_end = pass_end,
        .submit_info = submit_info,
        .begin = begin,
        .end = end,
        .read = read_query,
        .release = release,
        .destroy = destroy,
        .close = close_performance,
    };
    struct performance *performance = memory_allocate(sizeof(*performance));
    struct source *source = &performance->source;
    *source = (struct source){.functions = &functions,
                              .name = VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME,
                              .exclusive = true,
                              .resets_on_host = true};
    performance->vulkan = vulkan_driver_of(device);
    for (uint32_t pass = 0; pass < PASS_LIMIT; pass++)
        performance->submit_infos[pass] = (VkPerformanceQuerySubmitInfoKHR){
            .sType = VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR, .counterPassIndex = pass};
    vulkan_catalogue_read(&performance->catalogue, device, source);
    if (source->interface.state == DRAWSCOPE_INTERFACE_WORKS)
        find_functions(performance, device);
    return source;
}
