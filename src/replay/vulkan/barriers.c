#include "replay/vulkan/barriers.h"

#include "replay/vulkan/make.h"
#include "replay/vulkan/pictures.h"
#include "vulkan/layouts.h"
#include "vulkan/texels/batch.h"

// A transfer between two of the program's families names one change of layout twice. The release
// makes it, even if that was before the capture.
static bool is_acquire(const struct replay *replay, uint32_t from, uint32_t to)
{
    return from != to && to == replay->family && from < VK_QUEUE_FAMILY_FOREIGN_EXT;
}

// The barriers are our own copies.
#define DROP_FAMILIES(replay, owner, Buffer, Image)                                                \
    do {                                                                                           \
        for (uint32_t at = 0; at < (owner)->bufferMemoryBarrierCount; at++) {                      \
            __typeof__(Buffer) *barrier = (void *)&(owner)->pBufferMemoryBarriers[at];             \
            barrier->srcQueueFamilyIndex = barrier->dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED; \
        }                                                                                          \
        for (uint32_t at = 0; at < (owner)->imageMemoryBarrierCount; at++) {                       \
            __typeof__(Image) *barrier = (void *)&(owner)->pImageMemoryBarriers[at];               \
            if (is_acquire(replay, barrier->srcQueueFamilyIndex, barrier->dstQueueFamilyIndex))    \
                barrier->oldLayout = barrier->newLayout;                                           \
            barrier->srcQueueFamilyIndex = barrier->dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED; \
        }                                                                                          \
    } while (0)

static bool record_first_kind(struct replay *replay, const struct vkCmdPipelineBarrier *given)
{
    struct vkCmdPipelineBarrier *real = make_real(replay, &shape_vkCmdPipelineBarrier, given, 0);
    if (!real)
        return false;
    DROP_FAMILIES(replay, real, VkBufferMemoryBarrier, VkImageMemoryBarrier);
    return make_call(replay, replay->device, COMMAND_vkCmdPipelineBarrier, real);
}

static bool record_second_kind(struct replay *replay, const VkDependencyInfo *given)
{
    VkDependencyInfo *real = make_real(replay, &shape_VkDependencyInfo, given, 0);
    if (!real)
        return false;
    DROP_FAMILIES(replay, real, VkBufferMemoryBarrier2, VkImageMemoryBarrier2);
    return make_call(replay, replay->device, COMMAND_vkCmdPipelineBarrier2,
                     &(struct vkCmdPipelineBarrier2){replay->device->commands, real});
}

static void find_part(struct object *image, size_t index, void *found)
{
    (void)image;
    *(size_t *)found = index;
}

// The other process or API is not replayed, and may have left the image in another layout.
static void meet_arrival(const struct layout_change *change, void *context)
{
    const struct device *device = ((struct replay *)context)->device;
    size_t index = SIZE_MAX;
    if (layout_change_is_arrival(change) && layout_is_defined(change->from) &&
        change->image->handle)
        layouts_visit(change->image, change->range, find_part, &index);
    if (index == SIZE_MAX)
        return;
    VkImageMemoryBarrier barrier =
        batch_layout_change(HANDLE(VkImage, change->image), change->range,
                            pictures_part(change->image, index).layout, make_layout(change->from));
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT;
    if (barrier.oldLayout != barrier.newLayout)
        device->call.vkCmdPipelineBarrier(device->commands, stages, stages, 0, 0, NULL, 0, NULL, 1,
                                          &barrier);
}

bool barriers_record(struct replay *replay, enum command_id id, const void *arguments)
{
    layouts_visit_changes(id, arguments, meet_arrival, replay);
    switch (command_table[id].canonical) {
    case COMMAND_vkCmdPipelineBarrier:
        return record_first_kind(replay, arguments);
    case COMMAND_vkCmdPipelineBarrier2:
        return record_second_kind(
            replay, ((const struct vkCmdPipelineBarrier2 *)arguments)->pDependencyInfo);
    case COMMAND_vkCmdWaitEvents: {
        GIVEN(vkCmdWaitEvents, arguments);
        return record_first_kind(replay,
                                 &(struct vkCmdPipelineBarrier){
                                     given->commandBuffer, given->srcStageMask, given->dstStageMask,
                                     0, given->memoryBarrierCount, given->pMemoryBarriers,
                                     given->bufferMemoryBarrierCount, given->pBufferMemoryBarriers,
                                     given->imageMemoryBarrierCount, given->pImageMemoryBarriers});
    }
    default: {
        GIVEN(vkCmdWaitEvents2, arguments);
        for (uint32_t i = 0; i < given->eventCount; i++)
            if (!record_second_kind(replay, &given->pDependencyInfos[i]))
                return false;
        return true;
    }
    }
}
