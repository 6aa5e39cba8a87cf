#include "image.h"

#include "buffer.h"
#include "commands.h"

#include <string.h>

static VkImageLayout best_layout(VkImageUsageFlags usage)
{
    if (usage & VK_IMAGE_USAGE_STORAGE_BIT)
        return VK_IMAGE_LAYOUT_GENERAL;
    if (usage & VK_IMAGE_USAGE_SAMPLED_BIT)
        return VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    if (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)
        return VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    return VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

static struct image with_defaults(struct image image)
{
    image.format = image.format ?: VK_FORMAT_R8G8B8A8_UNORM;
    image.size = image.size ?: WINDOW_SIZE;
    image.levels = image.levels ?: 1;
    image.layers = image.layers ?: 1;
    image.samples = image.samples ?: VK_SAMPLE_COUNT_1_BIT;
    image.view_type = image.view_type ?: VK_IMAGE_VIEW_TYPE_2D;
    image.layout = image.layout ?: best_layout(image.usage);
    return image;
}

static VkExtent3D level_extent(const struct image *image, uint32_t level)
{
    uint32_t size = image->size >> level;
    return (VkExtent3D){size, size, image->view_type == VK_IMAGE_VIEW_TYPE_3D ? size : 1};
}

struct image image_create_unbound(struct image description)
{
    struct image image = with_defaults(description);
    bool cube = image.view_type == VK_IMAGE_VIEW_TYPE_CUBE;
    bool linear = image.tiling == VK_IMAGE_TILING_LINEAR;
    const uint32_t families[] = {device.queue.family, device.second_queue.family};
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = image.flags | (cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0),
        .imageType = image.view_type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = image.format,
        .extent = level_extent(&image, 0),
        .mipLevels = image.levels,
        .arrayLayers = image.layers,
        .samples = image.samples,
        .tiling = image.tiling,
        .usage = image.usage,
        .sharingMode = image.is_concurrent ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = image.is_concurrent ? COUNT(families) : 0,
        .pQueueFamilyIndices = families,
        .initialLayout = linear ? VK_IMAGE_LAYOUT_PREINITIALIZED : VK_IMAGE_LAYOUT_UNDEFINED,
    };
    CHECK(vkCreateImage(device.handle, &info, NULL, &image.handle));
    return image;
}

void image_bind(struct image *image, VkDeviceMemory memory, VkDeviceSize offset)
{
    CHECK(vkBindImageMemory(device.handle, image->handle, memory, offset));
    image->memory = memory;
    image->view = image_create_view(image, image->view_type, image_range(image));
}

struct image image_create(struct image description)
{
    struct image image = image_create_unbound(description);
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device.handle, image.handle, &requirements);
    bool linear = image.tiling == VK_IMAGE_TILING_LINEAR;
    image_bind(&image, memory_allocate(requirements, linear ? MEMORY_ON_HOST : MEMORY_ON_DEVICE),
               0);
    return image;
}

struct image image_adopt(struct image description)
{
    struct image image = with_defaults(description);
    image.view = image_create_view(&image, image.view_type, image_range(&image));
    return image;
}

struct image image_create_depth(VkSampleCountFlagBits samples)
{
    /* Every device has one of the two. */
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device.physical, VK_FORMAT_D24_UNORM_S8_UINT, &properties);
    bool packed = properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return image_create((struct image){
        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
        .format = packed ? VK_FORMAT_D24_UNORM_S8_UINT : VK_FORMAT_D32_SFLOAT_S8_UINT,
        .samples = samples,
    });
}

void image_destroy(const struct image *image)
{
    vkDestroyImageView(device.handle, image->view, NULL);
    vkDestroyImage(device.handle, image->handle, NULL);
    vkFreeMemory(device.handle, image->memory, NULL);
}

VkImageSubresourceRange image_range(const struct image *image)
{
    VkImageAspectFlags aspects = VK_IMAGE_ASPECT_COLOR_BIT;
    if (image->format == VK_FORMAT_D16_UNORM || image->format == VK_FORMAT_D32_SFLOAT)
        aspects = VK_IMAGE_ASPECT_DEPTH_BIT;
    else if (image->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)
        aspects = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    return (VkImageSubresourceRange){aspects, 0, VK_REMAINING_MIP_LEVELS, 0, image->layers};
}

VkImageView image_create_view(const struct image *image, VkImageViewType type,
                              VkImageSubresourceRange range)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = type,
        .format = image->format,
        .subresourceRange = range,
    };
    VkImageView view;
    CHECK(vkCreateImageView(device.handle, &info, NULL, &view));
    return view;
}

static void transition(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                       VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = range,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void image_transition(VkCommandBuffer commands, const struct image *image, VkImageLayout from,
                      VkImageLayout to)
{
    transition(commands, image->handle, image_range(image), from, to);
}

void image_transition_level(VkCommandBuffer commands, const struct image *image, uint32_t level,
                            VkImageLayout from, VkImageLayout to)
{
    VkImageSubresourceRange range = image_range(image);
    range.baseMipLevel = level;
    range.levelCount = 1;
    transition(commands, image->handle, range, from, to);
}

void image_upload(const struct image *image, uint32_t level, const void *texels, size_t size)
{
    const VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    struct buffer staging = buffer_create_mapped(size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    memcpy(staging.map, texels, size);
    VkBufferImageCopy region = {
        .imageSubresource = {image_range(image).aspectMask, level, 0, image->layers},
        .imageExtent = level_extent(image, level),
    };
    VkCommandBuffer commands = commands_begin_once();
    image_transition_level(commands, image, level, VK_IMAGE_LAYOUT_UNDEFINED, receiving);
    vkCmdCopyBufferToImage(commands, staging.handle, image->handle, receiving, 1, &region);
    image_transition_level(commands, image, level, receiving, image->layout);
    commands_finish_once(commands);
    buffer_destroy(&staging);
}
