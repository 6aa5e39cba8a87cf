// The command buffer and the staging memory in which transfers gather until they are submitted.
#pragma once

#include "vulkan/result.h"
#include "vulkan/texels/transfer.h"

// clang-format off
#define BATCH_FUNCTIONS(X)                                                                         \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer)    \
    X(BindBufferMemory) X(BindImageMemory) X(CmdBeginRenderPass) X(CmdBindDescriptorSets)          \
    X(CmdBindPipeline) X(CmdBlitImage) X(CmdCopyBuffer) X(CmdCopyBufferToImage) X(CmdCopyImage)    \
    X(CmdCopyImageToBuffer) X(CmdDispatch) X(CmdDraw) X(CmdEndRenderPass) X(CmdPipelineBarrier)    \
    X(CmdPushConstants) X(CmdSetScissor) X(CmdSetStencilWriteMask) X(CmdSetViewport)               \
    X(CreateBuffer) X(CreateCommandPool) X(CreateComputePipelines) X(CreateDescriptorPool)         \
    X(CreateDescriptorSetLayout) X(CreateFence) X(CreateFramebuffer) X(CreateGraphicsPipelines)    \
    X(CreateImage) X(CreateImageView) X(CreatePipelineLayout) X(CreateRenderPass)                  \
    X(CreateShaderModule) X(DestroyBuffer) X(DestroyCommandPool) X(DestroyDescriptorPool)          \
    X(DestroyDescriptorSetLayout) X(DestroyFence) X(DestroyFramebuffer) X(DestroyImage)            \
    X(DestroyImageView) X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroyRenderPass)           \
    X(DestroyShaderModule) X(EndCommandBuffer) X(FlushMappedMemoryRanges) X(FreeMemory)            \
    X(GetBufferMemoryRequirements) X(GetImageMemoryRequirements) X(InvalidateMappedMemoryRanges)   \
    X(MapMemory) X(QueueSubmit) X(ResetCommandPool) X(ResetFences) X(UpdateDescriptorSets)         \
    X(WaitForFences)
// clang-format on

enum {
    BATCH_CAPACITY = 16 << 20
};

struct batch {
    struct transfer_setup setup;
    struct {
#define X(name) PFN_vk##name name;
        BATCH_FUNCTIONS(X)
#undef X
    } vk;

    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    bool is_recording;

    VkBuffer staging;
    VkDeviceMemory memory;
    uint8_t *mapped; // NULL until there is staging
    bool is_coherent;
    uint64_t used;
};

void batch_init(struct batch *batch, const struct transfer_setup *setup);
void batch_release(struct batch *batch);

// Makes sure that `commands` is recording.
VkResult batch_begin(struct batch *batch);
// Sets aside up to BATCH_CAPACITY bytes of staging, aligned for any format, and begins. It may
// flush first, so call it before recording the commands that use them.
VkResult batch_reserve(struct batch *batch, uint64_t size, uint64_t *offset);
// Submits and waits. What the device wrote to the staging can be read until the next reservation.
VkResult batch_flush(struct batch *batch);

// Records a full barrier, with these changes of layout.
void batch_barrier(struct batch *batch, uint32_t count, const VkImageMemoryBarrier *changes);
VkImageMemoryBarrier batch_layout_change(VkImage image, VkImageSubresourceRange range,
                                         VkImageLayout from, VkImageLayout to);

// Allocates memory that has the `required` properties, and the `preferred` ones if it can. Gives
// the properties that it has.
VkResult batch_allocate(struct batch *batch, VkMemoryRequirements needs,
                        VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                        VkDeviceMemory *memory, VkMemoryPropertyFlags *properties);
