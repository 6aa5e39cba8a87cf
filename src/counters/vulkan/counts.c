// Vulkan's pipeline statistics and its occlusion query: two sources that differ only in their
// pools.
#include <stdlib.h>

#include "base/memory.h"
#include "counters/vulkan/pool.h"

// In the order of the bits of VkQueryPipelineStatisticFlags, which is that of their results.
static const enum counter_id statistics[POOL_VALUE_LIMIT] = {
    COUNTER_VerticesIn, COUNTER_PrimitivesSubmitted, COUNTER_VSVerticesIn,  COUNTER_GSPrimsIn,
    COUNTER_GSPrimsOut, COUNTER_PrimitivesIn,        COUNTER_PrimitivesOut, COUNTER_PSInvocations,
    COUNTER_HSPatches,  COUNTER_DSVerticesIn,        COUNTER_CSThreads,
};

struct counts {
    struct source source;
    const struct vulkan_driver *vulkan;
    VkQueryType type;
    VkQueryControlFlags control;
    struct source_counter counters[POOL_VALUE_LIMIT];
};

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **meter)
{
    const struct counts *counts = (struct counts *)source;
    VkQueryPipelineStatisticFlags flags = 0;
    for (uint32_t i = 0; counts->type != VK_QUERY_TYPE_OCCLUSION && i < setup->counter_count; i++)
        flags |= 1U << setup->counters[i];
    return pool_create(counts->vulkan, counts->type, flags, setup->stretches, meter);
}

static enum drawscope_status begin(struct meter *meter, const struct stretch *stretch)
{
    struct pool *pool = (struct pool *)meter;
    pool_use(pool, stretch->number, stretch);
    pool->vulkan->CmdBeginQuery(stretch->commands, pool->handle, stretch->number,
                                ((struct counts *)meter->source)->control);
    return DRAWSCOPE_OK;
}

static enum drawscope_status end(struct meter *meter, const struct stretch *stretch)
{
    const struct pool *pool = (struct pool *)meter;
    pool->vulkan->CmdEndQuery(stretch->commands, pool->handle, stretch->number);
    return DRAWSCOPE_OK;
}

// A driver may share a count among the views' queries in any way.
static enum drawscope_status read_counts(struct meter *meter, const struct stretch *stretch,
                                         double *values)
{
    const struct pool *pool = (struct pool *)meter;
    for (uint32_t view = 0; view < pool_views(pool, stretch); view++) {
        uint64_t results[POOL_VALUE_LIMIT + 1];
        enum drawscope_status status = pool_read(pool, stretch->number + view, results);
        if (status)
            return status;
        for (uint32_t i = 0; i < pool->values; i++)
            values[i] = (view ? values[i] : 0) + (double)results[i];
    }
    return DRAWSCOPE_OK;
}

static const struct source_functions functions = {
    .create = create,
    .pass_begin = pool_pass_begin,
    .pass_end = pool_pass_end,
    .begin = begin,
    .end = end,
    .read = read_counts,
    .destroy = pool_destroy,
};

static struct counts *counts_create(const struct source_device *device, VkQueryType type,
                                    const char *name)
{
    struct counts *counts = memory_allocate(sizeof(*counts));
    counts->source =
        (struct source){.functions = &functions, .name = name, .counters = counts->counters};
    counts->vulkan = vulkan_driver_of(device);
    counts->type = type;
    return counts;
}

// `reason` is NULL if the device has the feature.
static void offer(struct counts *counts, enum counter_id id, const char *reason)
{
    VkQueueFlags needed = id == COUNTER_CSThreads ? VK_QUEUE_COMPUTE_BIT : VK_QUEUE_GRAPHICS_BIT;
    if (!(counts->vulkan->family.queueFlags & needed))
        reason = "This queue family cannot do the kind of work that it counts.";
    counts->counters[counts->source.counter_count++] =
        (struct source_counter){.id = id, .description = {.available = !reason, .reason = reason}};
}

#define UNLESS_ENABLED(counts, feature)                                                    \
    ((counts)->vulkan->enabled.feature ? NULL                                              \
                                       : "It needs the feature " #feature ". Enable that " \
                                         "when making the device, and give `device_info`.")

struct source *vulkan_statistics_open(const struct source_device *device)
{
    struct counts *counts =
        counts_create(device, VK_QUERY_TYPE_PIPELINE_STATISTICS, "Vulkan's pipeline statistics");
    ARRAY_EACH(id, statistics)
        offer(counts, *id, UNLESS_ENABLED(counts, pipelineStatisticsQuery));
    return &counts->source;
}

struct source *vulkan_occlusion_open(const struct source_device *device)
{
    struct counts *counts =
        counts_create(device, VK_QUERY_TYPE_OCCLUSION, "Vulkan's occlusion query");
    counts->control = VK_QUERY_CONTROL_PRECISE_BIT;
    offer(counts, COUNTER_SamplesPassed, UNLESS_ENABLED(counts, occlusionQueryPrecise));
    return &counts->source;
}
