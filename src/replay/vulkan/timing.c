#include "replay/vulkan/timing.h"

#include "base/clock.h"
#include "replay/vulkan/device.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/system.h"

enum {
    POOL_SIZE = 4096
};

struct pool {
    struct device *device;
    VkQueryPool handle;
    uint32_t used;
    uint64_t *ticks;
};

struct stamp {
    size_t pool;
    uint32_t query;
};

struct timer {
    struct replay_timing *timing;
    VECTOR(struct pool) pools;
    VECTOR(struct stamp) stamps; // two for each sample
};

static struct pool *add_pool(struct replay *replay)
{
    struct device *device = replay->device;
    struct pool pool = {.device = device};
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = POOL_SIZE};
    if (!replay_check(replay,
                      device->call.vkCreateQueryPool(device->handle, &info, NULL, &pool.handle),
                      "making timestamps"))
        return NULL;
    VECTOR_PUSH(&replay->timer->pools, pool);
    if (!device_begin_aside(replay, device))
        return NULL;
    device->call.vkCmdResetQueryPool(device->aside, pool.handle, 0, POOL_SIZE);
    return device_end_aside(replay, device)
               ? &replay->timer->pools.items[replay->timer->pools.count - 1]
               : NULL;
}

// Each stamp waits for all that came before it, so two in a row give what an action adds.
static bool stamp(struct replay *replay)
{
    struct timer *timer = replay->timer;
    uint32_t views = rendering_views(scope_rendering(replay->scope));
    struct pool *pool = timer->pools.count ? &timer->pools.items[timer->pools.count - 1] : NULL;
    if (!pool || pool->device != replay->device || pool->used + views > POOL_SIZE)
        pool = add_pool(replay);
    if (!pool)
        return false;
    replay->device->call.vkCmdWriteTimestamp(
        replay->device->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool->handle, pool->used);
    VECTOR_PUSH(&timer->stamps, (struct stamp){timer->pools.count - 1, pool->used});
    pool->used += views;
    return true;
}

bool timing_before(struct replay *replay)
{
    return !replay->timer || !system_has_timestamps() || stamp(replay);
}

bool timing_after(struct replay *replay)
{
    if (!replay->timer)
        return true;
    struct replay_sample sample = {.event = replay->event};
    if (!system_has_timestamps()) {
        // Uploads are no part of the action.
        if (!replay_check(replay, transfer_flush(replay->device->transfer), "filling resources"))
            return false;
        uint64_t start = clock_now();
        if (!scope_finish(replay))
            return false;
        sample.milliseconds = (double)(clock_now() - start) / 1e6;
    }
    VECTOR_PUSH(&replay->timer->timing->samples, sample);
    return !system_has_timestamps() || stamp(replay);
}

static bool collect(struct replay *replay, struct timer *timer)
{
    VECTOR_EACH(pool, &timer->pools) {
        const struct device *device = pool->device;
        pool->ticks = memory_allocate(POOL_SIZE * sizeof(*pool->ticks));
        if (!replay_check(
                replay,
                device->call.vkGetQueryPoolResults(device->handle, pool->handle, 0, pool->used,
                                                   POOL_SIZE * sizeof(*pool->ticks), pool->ticks,
                                                   sizeof(*pool->ticks), VK_QUERY_RESULT_64_BIT),
                "reading timestamps"))
            return false;
    }
    for (size_t i = 0; i < timer->stamps.count / 2; i++) {
        const struct stamp *pair = &timer->stamps.items[2 * i];
        unsigned spare_bits = 64 - vulkan.family_properties.timestampValidBits;
        int64_t ticks = (int64_t)((timer->pools.items[pair[1].pool].ticks[pair[1].query] -
                                   timer->pools.items[pair[0].pool].ticks[pair[0].query])
                                  << spare_bits) >>
                        spare_bits;
        timer->timing->samples.items[i].milliseconds =
            (double)MAXIMUM(ticks, 0) * vulkan.properties.limits.timestampPeriod / 1e6;
    }
    return true;
}

static bool time_whole(struct replay *replay, struct replay_timing *timing)
{
    if (!execute_reset(replay, PACE_FAITHFUL))
        return false;
    uint64_t start = clock_now();
    bool worked = execute_through(replay, UINT64_MAX);
    timing->whole_milliseconds = (double)(clock_now() - start) / 1e6;
    return worked;
}

bool timing_replay(struct replay *replay, struct replay_timing *timing)
{
    struct timer timer = {.timing = timing};
    if (!execute_reset(replay, system_has_timestamps() ? PACE_FAITHFUL : PACE_STEPWISE))
        return false;
    replay->timer = &timer;
    bool worked = execute_through(replay, UINT64_MAX) && collect(replay, &timer);
    replay->timer = NULL;
    VECTOR_EACH(pool, &timer.pools) {
        pool->device->call.vkDestroyQueryPool(pool->device->handle, pool->handle, NULL);
        free(pool->ticks);
    }
    VECTOR_RELEASE(&timer.pools);
    VECTOR_RELEASE(&timer.stamps);
    return worked && time_whole(replay, timing);
}
