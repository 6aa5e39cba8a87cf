#include "vulkan/texels/scratch.h"

#include "vulkan/texels/format.h"

VkResult scratch_init(struct scratch *scratch, struct batch *batch, VkFormat format,
                      VkExtent2D extent, VkSampleCountFlagBits samples, VkImageUsageFlags usage)
{
    VkDevice device = batch->setup.device;
    *scratch = (struct scratch){.aspects = format_find(format)->aspects};
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = samples,
        .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    TRY(MAKE(&scratch->image, batch->vk.CreateImage, device, &info));
    VkMemoryRequirements needs;
    batch->vk.GetImageMemoryRequirements(device, scratch->image, &needs);
    VkMemoryPropertyFlags properties;
    TRY(batch_allocate(batch, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &scratch->memory,
                       &properties));
    return batch->vk.BindImageMemory(device, scratch->image, scratch->memory, 0);
}

void scratch_release(struct scratch *scratch, struct batch *batch)
{
    batch->vk.DestroyImage(batch->setup.device, scratch->image, NULL);
    batch->vk.FreeMemory(batch->setup.device, scratch->memory, NULL);
}

void scratch_enter(struct scratch *scratch, struct batch *batch, VkImageLayout layout)
{
    VkImageSubresourceRange all = {scratch->aspects, 0, 1, 0, 1};
    VkImageMemoryBarrier change = batch_layout_change(scratch->image, all, scratch->layout, layout);
    batch_barrier(batch, 1, &change);
    scratch->layout = layout;
}
