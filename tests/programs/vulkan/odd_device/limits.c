/* The limits, refusals and handles of a device that is less forgiving than lavapipe. */

#include "next.h"

#include <string.h>

/* What a call that fails may leave in its output. */
#define GARBAGE(type) ((type)(uintptr_t)0xdead0)

void odd_vkGetPhysicalDeviceProperties(VkPhysicalDevice physical,
                                       VkPhysicalDeviceProperties *properties)
{
    next.vkGetPhysicalDeviceProperties(physical, properties);
    VkPhysicalDeviceLimits *limits = &properties->limits;
    if (getenv("ODD_NAME"))
        snprintf(properties->deviceName, sizeof properties->deviceName, "%s", getenv("ODD_NAME"));
    if (is_set_to("ODD_LACKS", "allocations"))
        limits->maxMemoryAllocationCount = FEW_ALLOCATIONS;
    if (is_set_to("ODD_LACKS", "minUniformBufferOffsetAlignment"))
        limits->minUniformBufferOffsetAlignment = 1 << 16;
    if (is_set_to("ODD_LACKS", "maxPushConstantsSize"))
        limits->maxPushConstantsSize = 4;
}

void odd_vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                             VkFormatProperties *properties)
{
    next.vkGetPhysicalDeviceFormatProperties(physical, format, properties);
    if (format == VK_FORMAT_R32_SFLOAT && is_set_to("ODD_LACKS", "blending"))
        properties->optimalTilingFeatures &= ~VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    if (format == VK_FORMAT_R32G32_SFLOAT && is_set_to("ODD_LACKS", "VK_FORMAT_R32G32_SFLOAT"))
        properties->bufferFeatures = 0;
}

uint64_t
odd_vkGetDeviceMemoryOpaqueCaptureAddress(VkDevice device,
                                          const VkDeviceMemoryOpaqueCaptureAddressInfo *info)
{
    return getenv("ODD_TOKENS") ? (uintptr_t)info->memory
                                : next.vkGetDeviceMemoryOpaqueCaptureAddress(device, info);
}

VkResult odd_vkCreateBuffer(VkDevice device, const VkBufferCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkBuffer *buffer)
{
    if (!(info->usage & VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT) ||
        !is_set_to("ODD_LACKS", "feedback"))
        return next.vkCreateBuffer(device, info, allocator, buffer);
    *buffer = GARBAGE(VkBuffer);
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

/* The latest pool that counts a stage before the rasteriser. */
static VkQueryPool geometry_pool;
static bool counts_geometry;

VkResult odd_vkCreateQueryPool(VkDevice device, const VkQueryPoolCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkQueryPool *pool)
{
    const VkFlags harmless = VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT |
                             VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT;
    if (is_set_to("ODD_LACKS", "queries")) {
        *pool = GARBAGE(VkQueryPool);
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    VkResult result = next.vkCreateQueryPool(device, info, allocator, pool);
    if (info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS)
        geometry_pool = info->pipelineStatistics & ~harmless ? *pool : VK_NULL_HANDLE;
    return result;
}

void odd_vkCmdBeginQuery(VkCommandBuffer commands, VkQueryPool pool, uint32_t query,
                         VkQueryControlFlags flags)
{
    counts_geometry |= pool == geometry_pool;
    next.vkCmdBeginQuery(commands, pool, query, flags);
}

void odd_vkCmdEndQuery(VkCommandBuffer commands, VkQueryPool pool, uint32_t query)
{
    counts_geometry &= pool != geometry_pool;
    next.vkCmdEndQuery(commands, pool, query);
}

/* It draws nothing. */
void odd_vkCmdDrawMeshTasksEXT(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    (void)commands, (void)x, (void)y, (void)z;
    REQUIRE(!counts_geometry);
}

/* With ODD_HANDLES, a module's handle is its place in its own device's row. */
static struct row {
    VkDevice device;
    VkShaderModule modules[8];
} rows[2];

static VkShaderModule *modules_of(VkDevice device)
{
    struct row *row = rows;
    while (row->device && row->device != device)
        REQUIRE(++row < rows + COUNT(rows));
    row->device = device;
    return row->modules;
}

static VkShaderModule real_module(VkDevice device, VkShaderModule module)
{
    return getenv("ODD_HANDLES") ? modules_of(device)[(uintptr_t)module] : module;
}

VkResult odd_vkCreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    VkResult result = next.vkCreateShaderModule(device, info, allocator, module);
    if (result != VK_SUCCESS || !getenv("ODD_HANDLES"))
        return result;
    uintptr_t place = 1;
    while (modules_of(device)[place])
        REQUIRE(++place < COUNT(rows->modules));
    modules_of(device)[place] = *module;
    *module = (VkShaderModule)place;
    return result;
}

void odd_vkDestroyShaderModule(VkDevice device, VkShaderModule module,
                               const VkAllocationCallbacks *allocator)
{
    next.vkDestroyShaderModule(device, real_module(device, module), allocator);
    if (getenv("ODD_HANDLES"))
        modules_of(device)[(uintptr_t)module] = VK_NULL_HANDLE;
}

VkResult odd_vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                      const VkComputePipelineCreateInfo *infos,
                                      const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count; i++) {
        VkComputePipelineCreateInfo real = infos[i];
        real.stage.module = real_module(device, real.stage.module);
        result = next.vkCreateComputePipelines(device, cache, 1, &real, allocator, &pipelines[i])
                     ?: result;
    }
    return result;
}
