#include "replay/vulkan/tiny.h"

#include "replay/vulkan/device.h"
#include "replay/vulkan/memory.h"

static bool fill(struct replay *replay, const struct device *device, const VkImageCreateInfo *info,
                 VkImage image, VkImageSubresourceRange all)
{
    VkResult result = transfer_change_layout(device->transfer, image, all,
                                             VK_IMAGE_LAYOUT_UNDEFINED, TINY_LAYOUT);
    for (uint32_t layer = 0; !result && layer < info->arrayLayers; layer++) {
        struct transfer_image part = {image,          info->imageType,      info->format,
                                      info->extent,   info->samples,        all.aspectMask,
                                      .layer = layer, .layout = TINY_LAYOUT};
        result = transfer_write_image(device->transfer, &part, &(uint32_t){UINT32_MAX});
    }
    return replay_check(replay, result, "filling a tiny texture");
}

static bool make(struct replay *replay, const struct device *device, VkImageViewType type,
                 bool is_depth, struct tiny_image *tiny)
{
    bool is_cube = type == VK_IMAGE_VIEW_TYPE_CUBE || type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    bool is_line = type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = is_line                         ? VK_IMAGE_TYPE_1D
                     : type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D
                                                     : VK_IMAGE_TYPE_2D,
        .format = is_depth ? VK_FORMAT_D16_UNORM : VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {1, 1, 1},
        .mipLevels = 1,
        .arrayLayers = is_cube ? 6 : 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    const char *doing = "making a tiny texture";
    if (!replay_check(replay, MAKE(&tiny->image, device->call.vkCreateImage, device->handle, &info),
                      doing))
        return false;
    VkMemoryRequirements needs;
    device->call.vkGetImageMemoryRequirements(device->handle, tiny->image, &needs);
    tiny->memory = memory_allocate_like(replay, device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                        NULL, NULL);
    VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = tiny->image,
        .viewType = type,
        .format = info.format,
        .subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                             0, info.arrayLayers},
    };
    return tiny->memory &&
           replay_check(
               replay, device->call.vkBindImageMemory(device->handle, tiny->image, tiny->memory, 0),
               doing) &&
           fill(replay, device, &info, tiny->image, view.subresourceRange) &&
           replay_check(replay,
                        MAKE(&tiny->view, device->call.vkCreateImageView, device->handle, &view),
                        doing);
}

// Integers are data, which may steer a shader's loops.
static bool is_replaceable(const struct object *view)
{
    const VkImageViewCreateInfo *info = view->info;
    const struct object *image = view_image(view);
    const struct format *format = format_find(info->format);
    if (!image || !format || ENTITY(image)->is_read_beyond_fragments ||
        image_info(image)->samples != VK_SAMPLE_COUNT_1_BIT ||
        (unsigned)info->viewType > VK_IMAGE_VIEW_TYPE_CUBE_ARRAY ||
        CHAINED(info->pNext, SAMPLER_YCBCR_CONVERSION_INFO))
        return false;
    const struct format_part *part = format_part(format, info->subresourceRange.aspectMask);
    return part && part->components[0].numeric != FORMAT_UINT &&
           part->components[0].numeric != FORMAT_SINT;
}

static void release(const struct device *device, struct tiny_image *tiny)
{
    device->call.vkDestroyImageView(device->handle, tiny->view, NULL);
    device->call.vkDestroyImage(device->handle, tiny->image, NULL);
    device->call.vkFreeMemory(device->handle, tiny->memory, NULL);
    *tiny = (struct tiny_image){0};
}

bool tiny_replace(struct replay *replay, const struct object *view, VkDescriptorImageInfo *real)
{
    if (!view || !is_replaceable(view))
        return true;
    const VkImageViewCreateInfo *info = view->info;
    struct device *device = ENTITY(view->device)->device;
    bool is_depth = info->subresourceRange.aspectMask & VK_IMAGE_ASPECT_DEPTH_BIT;
    struct tiny_image *tiny = &device->tiny[info->viewType][is_depth];
    if (!tiny->view && !make(replay, device, info->viewType, is_depth, tiny)) {
        (void)transfer_flush(device->transfer);
        release(device, tiny);
        return false;
    }
    real->imageView = tiny->view;
    real->imageLayout = TINY_LAYOUT;
    return true;
}

void tiny_release(struct device *device)
{
    ARRAY_EACH(pair, device->tiny)
        ARRAY_EACH(tiny, *pair)
            release(device, tiny);
}
