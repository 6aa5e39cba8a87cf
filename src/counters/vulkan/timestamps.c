// GPUTime from pairs of Vulkan timestamps. The pool has a run of queries that begin stretches, and
// then one of those that end them.
//
// Lavapipe shades vertices as it walks the commands, and queues the rest, timestamps among it, for
// its rasteriser. A timestamp is thus taken late, after the vertex work of the draws that follow
// it. vkCmdWaitEvents makes it finish all that is queued, and unlike a barrier is allowed in any
// subpass. With one on each side, a timestamp is taken when nothing else is running. Where
// we may not wait, a spare timestamp behind it at least sends it on its way at once.
#include <stdlib.h>

#include "base/memory.h"
#include "counters/timestamps.h"
#include "counters/vulkan/pool.h"

#define LAST_STAGE VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT

struct timestamps {
    struct source source;
    const struct vulkan_driver *vulkan;
    struct source_counter counter;
    uint64_t mask; // a narrow counter wraps
    VkEvent event; // only on lavapipe; it is always set
};

// The host sets it, so that a wait ends even if the commands that begin the pass never run.
static enum drawscope_status create_event(struct timestamps *timestamps)
{
    const struct vulkan_driver *vulkan = timestamps->vulkan;
    VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent event;
    enum drawscope_status status =
        vulkan_check(vulkan->CreateEvent(vulkan->device, &info, NULL, &event), "vkCreateEvent");
    if (status)
        return status;
    status = vulkan_check(vulkan->SetEvent(vulkan->device, event), "vkSetEvent");
    if (status)
        vulkan->DestroyEvent(vulkan->device, event, NULL);
    else
        timestamps->event = event;
    return status;
}

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **meter)
{
    struct timestamps *timestamps = (struct timestamps *)source;
    uint32_t runs = timestamps->vulkan->is_lavapipe ? 4 : 2; // two of them are the spares
    enum drawscope_status status = DRAWSCOPE_OK;
    if (timestamps->vulkan->is_lavapipe && !timestamps->event)
        status = create_event(timestamps);
    return status
               ?: pool_create(timestamps->vulkan, VK_QUERY_TYPE_TIMESTAMP, 0,
                              runs * setup->stretches, meter);
}

// Inside a render pass, only an event that a command has set may be waited for.
static enum drawscope_status pass_begin(struct meter *meter, uint32_t pass, void *commands)
{
    const struct timestamps *timestamps = (struct timestamps *)meter->source;
    if (timestamps->event)
        timestamps->vulkan->CmdSetEvent(commands, timestamps->event, LAST_STAGE);
    return pool_pass_begin(meter, pass, commands);
}

static void finish(const struct timestamps *timestamps, VkCommandBuffer commands)
{
    timestamps->vulkan->CmdWaitEvents(commands, 1, &timestamps->event, LAST_STAGE,
                                      VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0, NULL, 0, NULL, 0, NULL);
}

static uint32_t run_length(const struct pool *pool)
{
    return pool->count >> (pool->vulkan->is_lavapipe ? 2 : 1);
}

// Both are at the last stage, as GL's are, so that neighbouring samples' times add up.
static inline enum drawscope_status stamp(struct pool *pool, uint32_t query,
                                          const struct stretch *stretch)
{
    const struct timestamps *timestamps = (struct timestamps *)pool->meter.source;
    bool waits = timestamps->event && !stretch->is_secondary;
    pool_use(pool, query, stretch);
    if (waits)
        finish(timestamps, stretch->commands);
    pool->vulkan->CmdWriteTimestamp(stretch->commands, LAST_STAGE, pool->handle, query);
    if (waits)
        finish(timestamps, stretch->commands);
    else if (timestamps->event)
        pool->vulkan->CmdWriteTimestamp(stretch->commands, LAST_STAGE, pool->handle,
                                        query + 2 * run_length(pool));
    return DRAWSCOPE_OK;
}

static enum drawscope_status begin(struct meter *meter, const struct stretch *stretch)
{
    return stamp((struct pool *)meter, stretch->number, stretch);
}

static enum drawscope_status end(struct meter *meter, const struct stretch *stretch)
{
    struct pool *pool = (struct pool *)meter;
    return stamp(pool, run_length(pool) + stretch->number, stretch);
}

// The views' differences add up to the whole.
static enum drawscope_status read_time(struct meter *meter, const struct stretch *stretch,
                                       double *values)
{
    const struct pool *pool = (struct pool *)meter;
    uint32_t views = pool_views(pool, stretch);
    uint64_t ticks = 0;
    for (uint32_t query = stretch->number; query < stretch->number + views; query++) {
        uint64_t before[2], after[2];
        enum drawscope_status status =
            pool_read(pool, query, before) ?: pool_read(pool, run_length(pool) + query, after);
        if (status)
            return status;
        ticks += (after[0] - before[0]) & ((struct timestamps *)meter->source)->mask;
    }
    values[0] = (double)ticks * pool->vulkan->nanoseconds_per_tick / 1e6;
    return DRAWSCOPE_OK;
}

static void close_timestamps(struct source *source)
{
    struct timestamps *timestamps = (struct timestamps *)source;
    if (timestamps->event)
        timestamps->vulkan->DestroyEvent(timestamps->vulkan->device, timestamps->event, NULL);
    free(timestamps);
}

static const struct source_functions functions = {
    .create = create,
    .pass_begin = pass_begin,
    .pass_end = pool_pass_end,
    .begin = begin,
    .end = end,
    .read = read_time,
    .destroy = pool_destroy,
    .close = close_timestamps,
};

struct source *vulkan_timestamps_open(const struct source_device *device)
{
    const struct vulkan_driver *vulkan = vulkan_driver_of(device);
    struct timestamps *timestamps = memory_allocate(sizeof(*timestamps));
    timestamps->source = timestamps_source(&functions, "Vulkan's timestamps");
    timestamps->source.counters = &timestamps->counter;
    timestamps->vulkan = vulkan;
    timestamps->mask = timestamps_mask(vulkan->family.timestampValidBits);
    timestamps->counter.id = COUNTER_GPUTime;
    struct drawscope_counter *description = &timestamps->counter.description;
    description->available = timestamps->mask;
    description->reason = "This queue family has no timestamps.";
    if (vulkan->is_lavapipe) {
        description->description =
            "How long the work took, between timestamps that each have a finish on either side, "
            "since lavapipe's are otherwise not durations. The finishes hold up the queue, and not "
            "the program.";
        description->includes = "Every stage, compiling a shader on its first use, and waking the "
                                "rasteriser's threads for each timestamp.";
        description->excludes =
            "Earlier work, and any overlap that the work would have had with it.";
    }
    return &timestamps->source;
}
