#include "hooks/vulkan/live/rerecord.h"

#include "hooks/vulkan/recorder.h"
#include "vulkan/execution.h"

enum {
    ALL_KINDS = QUERY_OCCLUSION | QUERY_STATISTICS
};

struct inspection {
    struct recorder_walk walk;
    unsigned kinds;
    bool joins_buffers;
    struct obstacle obstacle;
};

static bool has_lost_layout(const struct recorder *recorder)
{
    MAP_EACH(entry, &recorder->layouts)
        if (!tracked_is_alive(entry->value))
            return true;
    return false;
}

// Vulkan allows one query of a type at a time. And what one command buffer has pushed would reach
// the next one's queries, which lavapipe 22.3 does not survive.
static unsigned rivals_of(const struct inspection *inspection, const struct vkCmdBeginQuery *given)
{
    const struct tracked *pool = TRACKED_FIND(driver_for(given), QUERY_POOL, given->queryPool);
    if (!pool || inspection->joins_buffers)
        return ALL_KINDS;
    VkQueryType type = ((const VkQueryPoolCreateInfo *)pool->object.info)->queryType;
    return type == VK_QUERY_TYPE_OCCLUSION             ? QUERY_OCCLUSION
           : type == VK_QUERY_TYPE_PIPELINE_STATISTICS ? QUERY_STATISTICS
                                                       : 0;
}

static void inspect(struct recorder_walk *walk, const struct recorder *recorder,
                    const struct recorded *command, void *arguments)
{
    struct inspection *inspection = (struct inspection *)walk;
    struct obstacle found = {0};
    switch (command->id) {
    case COMMAND_vkBeginCommandBuffer:
        if (has_lost_layout(recorder))
            found = (struct obstacle){ALL_KINDS, "destroys pipeline layouts that it has recorded"};
        break;
    case COMMAND_vkCmdBeginQuery:
    case COMMAND_vkCmdBeginQueryIndexedEXT: // it begins with the same parameters
        found = (struct obstacle){rivals_of(inspection, arguments), "has queries of its own"};
        break;
    case COMMAND_vkCmdDrawMeshTasksEXT:
    case COMMAND_vkCmdDrawMeshTasksIndirectEXT:
    case COMMAND_vkCmdDrawMeshTasksIndirectCountEXT: // no count of vertices may be around these
        found = (struct obstacle){QUERY_STATISTICS, "uses mesh shaders"};
        break;
    default:
        break;
    }
    if (found.kinds & inspection->kinds && !inspection->obstacle.kinds)
        inspection->obstacle = found;
}

struct obstacle rerecord_obstacle(const struct submission *batch, unsigned kinds)
{
    struct inspection inspection = {
        {inspect, .is_unlinked = true}, kinds, .joins_buffers = submission_buffer_count(batch) > 1};
    if (kinds)
        submission_walk(batch, &inspection.walk);
    return inspection.obstacle;
}

struct copy {
    struct recorder_walk walk;
    VkCommandBuffer commands;
};

static void copy_command(struct recorder_walk *walk, const struct recorder *recorder,
                         const struct recorded *command, void *arguments)
{
    static const VkSubpassBeginInfo inlined = {VK_STRUCTURE_TYPE_SUBPASS_BEGIN_INFO, NULL,
                                               VK_SUBPASS_CONTENTS_INLINE};
    enum command_id id = command->id;
    union any_arguments own;
    VkRenderingInfo rendering;
    memcpy(&own, arguments, command_table[id].shape->size);
    own.vkEndCommandBuffer.commandBuffer = ((struct copy *)walk)->commands; // all begin with it
    switch (command_table[id].canonical) {
    case COMMAND_vkBeginCommandBuffer:
    case COMMAND_vkEndCommandBuffer:
    case COMMAND_vkCmdExecuteCommands:
        return;
    case COMMAND_vkCmdBeginRenderPass:
        own.vkCmdBeginRenderPass.contents = inlined.contents;
        break;
    case COMMAND_vkCmdNextSubpass:
        own.vkCmdNextSubpass.contents = inlined.contents;
        break;
    case COMMAND_vkCmdBeginRenderPass2:
        own.vkCmdBeginRenderPass2.pSubpassBeginInfo = &inlined;
        break;
    case COMMAND_vkCmdNextSubpass2:
        own.vkCmdNextSubpass2.pSubpassBeginInfo = &inlined;
        break;
    case COMMAND_vkCmdBeginRendering:
        rendering = *own.vkCmdBeginRendering.pRenderingInfo;
        rendering.flags &= ~VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT;
        own.vkCmdBeginRendering.pRenderingInfo = &rendering;
        break;
    case COMMAND_vkCmdPushDescriptorSetWithTemplateKHR: // its data is gone, and its template may be
        id = COMMAND_vkCmdPushDescriptorSetKHR;
        own.vkCmdPushDescriptorSetKHR =
            execution_plain_push(&own.vkCmdPushDescriptorSetWithTemplateKHR);
        break;
    default:
        break;
    }
    command_table[id].call(recorder->driver->entries[id], &own);
}

void rerecord_batch(const struct submission *batch, VkCommandBuffer commands)
{
    struct copy copy = {{copy_command, .is_unlinked = true}, commands};
    submission_walk(batch, &copy.walk);
}
