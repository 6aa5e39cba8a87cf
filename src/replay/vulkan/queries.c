#include "replay/vulkan/queries.h"

#include "replay/vulkan/make.h"
#include "vulkan/operands.h"

enum {
    QUERY_LIMIT = 1 << 24, // in one pool
    VALUE_LIMIT = 33,      // of one query, with the word that says whether it is available
};

struct query {
    bool has_ended;
    const uint64_t *results; // the program's, or NULL
};

static uint32_t count_of(const struct entity *pool)
{
    return MINIMUM(((const VkQueryPoolCreateInfo *)pool->object.info)->queryCount, QUERY_LIMIT);
}

static struct query *queries_of(struct replay *replay, struct entity *pool)
{
    return pool->queries
               ?: (pool->queries =
                       arena_allocate(&replay->arena, count_of(pool) * sizeof(struct query)));
}

void queries_mark(struct replay *replay, struct entity *pool, uint32_t first, uint32_t count,
                  bool has_ended)
{
    for (uint64_t i = first; pool && i < MINIMUM((uint64_t)first + count, count_of(pool)); i++) {
        struct query *query = &queries_of(replay, pool)[i];
        query->has_ended = has_ended;
        query->results = NULL;
    }
}

static bool reset_now(struct replay *replay, struct entity *pool, uint32_t first, uint32_t count)
{
    struct device *device = ENTITY(pool->object.device)->device;
    if (!device_begin_aside(replay, device))
        return false;
    device->call.vkCmdResetQueryPool(device->aside, HANDLE(VkQueryPool, &pool->object), first,
                                     count);
    queries_mark(replay, pool, first, count, false);
    return device_end_aside(replay, device);
}

bool queries_restore(struct replay *replay, struct entity *pool)
{
    return reset_now(replay, pool, 0, count_of(pool));
}

bool queries_reset(struct replay *replay, const struct vkResetQueryPool *given)
{
    struct entity *pool = ENTITY(given->queryPool);
    return !pool || !pool->object.handle ||
           reset_now(replay, pool, given->firstQuery, given->queryCount);
}

bool queries_keep_results(struct replay *replay, const struct dsVkQueries *given)
{
    struct entity *pool = ENTITY(given->pool);
    if (!pool || !given->results)
        return true;
    if (!make_object(replay, &pool->object))
        return false;
    uint32_t values = operands_query_values(&pool->object) + 1;
    for (uint64_t i = 0; i < given->count / values && given->first + i < count_of(pool); i++)
        queries_of(replay, pool)[given->first + i].results = given->results + i * values;
    return true;
}

static void copy_kept(const struct device *device, const struct vkCmdCopyQueryPoolResults *real,
                      const uint64_t *results, uint32_t values)
{
    static const uint64_t none[VALUE_LIMIT];
    results = results ?: none;
    bool is_wide = real->flags & VK_QUERY_RESULT_64_BIT;
    size_t size = is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    uint32_t narrow[VALUE_LIMIT];
    for (uint32_t i = 0; i <= values; i++)
        narrow[i] = (uint32_t)results[i];
    // Of a query that is not available, only the word that says so is written.
    uint32_t first = results[values] || real->flags & VK_QUERY_RESULT_PARTIAL_BIT ? 0 : values;
    uint32_t end = values + !!(real->flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
    if (first < end)
        device->call.vkCmdUpdateBuffer(device->commands, real->dstBuffer,
                                       real->dstOffset + first * size, (end - first) * size,
                                       is_wide ? (const void *)(results + first) : narrow + first);
}

bool queries_copy(struct replay *replay, const struct vkCmdCopyQueryPoolResults *given)
{
    struct entity *pool = ENTITY(given->queryPool);
    struct vkCmdCopyQueryPoolResults *real =
        make_real(replay, &shape_vkCmdCopyQueryPoolResults, given, 0);
    if (!real || !pool)
        return real;
    const struct query *queries = queries_of(replay, pool);
    uint64_t end = MINIMUM((uint64_t)given->firstQuery + given->queryCount, count_of(pool));
    for (uint32_t first = given->firstQuery; first < end; first += real->queryCount) {
        real->firstQuery = first;
        real->dstOffset = given->dstOffset + (first - given->firstQuery) * given->stride;
        for (real->queryCount = 0;
             first + real->queryCount < end && queries[first + real->queryCount].has_ended;)
            real->queryCount++;
        if (real->queryCount &&
            !make_call(replay, replay->device, COMMAND_vkCmdCopyQueryPoolResults, real))
            return false;
        if (real->queryCount)
            continue;
        copy_kept(replay->device, real, queries[first].results,
                  operands_query_values(&pool->object));
        real->queryCount = 1;
    }
    return true;
}
