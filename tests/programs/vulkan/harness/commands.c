#include "commands.h"

#include "sync.h"

static VkCommandPool set_up_pool;

VkCommandPool commands_create_pool(const struct queue *queue)
{
    VkCommandPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = queue->family,
    };
    VkCommandPool pool;
    CHECK(vkCreateCommandPool(device.handle, &info, NULL, &pool));
    return pool;
}

VkCommandBuffer commands_allocate(VkCommandPool pool, VkCommandBufferLevel level)
{
    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .level = level,
        .commandBufferCount = 1,
    };
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(device.handle, &info, &commands));
    return commands;
}

void commands_begin(VkCommandBuffer commands, VkCommandBufferUsageFlags usage)
{
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = usage};
    CHECK(vkBeginCommandBuffer(commands, &info));
}

void commands_begin_inside(VkCommandBuffer commands, VkRenderPass pass)
{
    VkCommandBufferInheritanceInfo inheritance = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
        .renderPass = pass,
    };
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT,
        .pInheritanceInfo = &inheritance,
    };
    CHECK(vkBeginCommandBuffer(commands, &info));
}

VkCommandBuffer commands_begin_once(void)
{
    if (!set_up_pool)
        set_up_pool = commands_create_pool(&device.queue);
    VkCommandBuffer commands = commands_allocate(set_up_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    return commands;
}

void commands_finish_once(VkCommandBuffer commands)
{
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    VkFence fence = sync_create_fence(false);
    sync_submit(&device.queue, 1, &commands, &(struct submission){.fence = fence});
    sync_wait_for_fence(fence);
    vkDestroyFence(device.handle, fence, NULL);
    vkFreeCommandBuffers(device.handle, set_up_pool, 1, &commands);
}

void commands_barrier(VkCommandBuffer commands)
{
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT;
    vkCmdPipelineBarrier(commands, stages, stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void commands_begin_label(VkCommandBuffer commands, const char *name)
{
    VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
    device.vkCmdBeginDebugUtilsLabelEXT(commands, &label);
}

void commands_end_label(VkCommandBuffer commands)
{
    device.vkCmdEndDebugUtilsLabelEXT(commands);
}
