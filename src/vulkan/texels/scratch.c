#include "vulkan/texels/scratch.h"

VkResult scratch_init(struct scratch *scratch, struct batch *batch, VkFormat format,
                      VkExtent2D extent, VkSampleCountFlagBits samples, VkImageUsageFlags usage)
{
    VkDevice device = batch->setup.device;
    *scratch = (struct scratch){.format = format_find(format)};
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
    // Vulkan promises no integer image of several samples.
    VkImageFormatProperties most;
    TRY(batch->setup.get_image_properties(batch->setup.physical, format, info.imageType,
                                          info.tiling, info.usage, 0, &most));
    if (!(most.sampleCounts & samples))
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    TRY(MAKE(&scratch->image, batch->vk.CreateImage, device, &info));
    VkMemoryRequirements needs;
    batch->vk.GetImageMemoryRequirements(device, scratch->image, &needs);
    VkMemoryPropertyFlags properties;
    TRY(batch_allocate(batch, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &scratch->memory,
                       &properties));
    return batch->vk.BindImageMemory(device, scratch->image, scratch->memory, 0);
}

VkResult scratch_make_views(struct scratch *scratch, struct batch *batch,
                            VkImageAspectFlags sampled)
{
    VkDevice device = batch->setup.device;
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = scratch->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = scratch->format->format,
                                  .subresourceRange = {scratch->format->aspects, 0, 1, 0, 1}};
    TRY(MAKE(&scratch->attached, batch->vk.CreateImageView, device, &info));
    info.subresourceRange.aspectMask = sampled;
    return sampled ? MAKE(&scratch->sampled, batch->vk.CreateImageView, device, &info) : VK_SUCCESS;
}

void scratch_release(struct scratch *scratch, struct batch *batch)
{
    batch->vk.DestroyImageView(batch->setup.device, scratch->attached, NULL);
    batch->vk.DestroyImageView(batch->setup.device, scratch->sampled, NULL);
    batch->vk.DestroyImage(batch->setup.device, scratch->image, NULL);
    batch->vk.FreeMemory(batch->setup.device, scratch->memory, NULL);
}

void scratch_enter(struct scratch *scratch, struct batch *batch, VkImageLayout layout)
{
    VkImageSubresourceRange all = {scratch->format->aspects, 0, 1, 0, 1};
    VkImageMemoryBarrier change = batch_layout_change(scratch->image, all, scratch->layout, layout);
    batch_barrier(batch, 1, &change);
    scratch->layout = layout;
}
