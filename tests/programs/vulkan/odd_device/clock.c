#include "clock.h"

#define POOL_LIMIT 64
#define QUERY_LIMIT 4096

static uint64_t now = UINT64_MAX - 2000;
static struct stamps {
    VkQueryPool pool;
    uint64_t ticks[QUERY_LIMIT];
} pools[POOL_LIMIT];

void odd_vkGetPhysicalDeviceProperties(VkPhysicalDevice physical,
                                       VkPhysicalDeviceProperties *properties)
{
    next.vkGetPhysicalDeviceProperties(physical, properties);
    if (!getenv("ODD_CLOCK"))
        return;
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    properties->limits.timestampPeriod = 2;
}

void clock_note_draw(uint32_t vertices)
{
    now += 500 * vertices;
}

static uint64_t *stamps_of(VkQueryPool pool)
{
    struct stamps *each = pools;
    while (each->pool && each->pool != pool)
        REQUIRE(++each < pools + POOL_LIMIT);
    each->pool = pool;
    return each->ticks;
}

void odd_vkCmdWriteTimestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage,
                             VkQueryPool pool, uint32_t query)
{
    if (getenv("ODD_CLOCK") && query < QUERY_LIMIT)
        stamps_of(pool)[query] = now;
    next.vkCmdWriteTimestamp(commands, stage, pool, query);
}

VkResult odd_vkGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                   uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                   VkQueryResultFlags flags)
{
    VkResult result =
        next.vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    for (uint32_t i = 0; getenv("ODD_CLOCK") && i < count && first + i < QUERY_LIMIT; i++)
        *(uint64_t *)((char *)data + i * stride) = stamps_of(pool)[first + i];
    return result;
}
