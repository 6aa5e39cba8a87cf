// Image views, buffer views and samplers, as a shader sees them.
#include <string.h>

#include "replay/texels.h"
#include "replay/vulkan/shading/parts.h"
#include "replay/vulkan/system.h"
#include "vulkan/operands.h"
#include "vulkan/texels/format.h"

static void refuse(struct shading_binding binding, const char *why, struct answer *answer)
{
    binding.kind = SHADING_REFUSAL;
    shading_add(answer, binding, NULL, why, strlen(why));
}

static struct shading_format describe_compressed(const char *name)
{
    bool has_one = strstr(name, "BC4") || strstr(name, "EAC_R11_");
    bool has_two = strstr(name, "BC5") || strstr(name, "R11G11");
    bool has_three = strstr(name, "_RGB_") || strstr(name, "BC6H") || strstr(name, "R8G8B8_");
    struct shading_format described = {.encoding = strstr(name, "FLOAT")   ? SAMPLING_FLOAT
                                                   : strstr(name, "SNORM") ? SAMPLING_SNORM
                                                                           : SAMPLING_UNORM};
    memset(described.bits, 8, has_one ? 1 : has_two ? 2 : has_three ? 3 : 4);
    return described;
}

static struct shading_format describe_format(const struct format *format,
                                             VkImageAspectFlagBits aspect)
{
    static const uint8_t encodings[] = {
        [FORMAT_UNORM] = SAMPLING_UNORM, [FORMAT_SRGB] = SAMPLING_UNORM,
        [FORMAT_SNORM] = SAMPLING_SNORM, [FORMAT_UINT] = SAMPLING_UNSIGNED,
        [FORMAT_SINT] = SAMPLING_SIGNED,
    };
    const struct format_part *part = format_part(format, aspect) ?: format->parts;
    if (format->is_compressed)
        return describe_compressed(format->name);
    struct shading_format described = {.encoding = encodings[part->components[0].numeric]};
    for (size_t i = 0; i < 4; i++)
        described.bits[i] = part->components[i].bits;
    return described;
}

static bool describe_buffer_view(const struct object *object, struct shading_view *view)
{
    const VkBufferViewCreateInfo *info = object->info;
    const struct format *format = format_find(info->format);
    if (!format || !info->buffer)
        return false;
    struct range range = operands_range(OBJECT(info->buffer), info->offset, info->range);
    uint64_t width = (range.end - range.start) / format->parts[0].block_size;
    view->first.resource = width ? object->id : 0;
    view->shape = SAMPLING_BUFFER;
    view->width = (uint32_t)MINIMUM(MAXIMUM(width, 1), INT32_MAX);
    view->format = describe_format(format, VK_IMAGE_ASPECT_COLOR_BIT);
    return true;
}

static void describe_shape(const VkImageViewCreateInfo *info, const VkImageCreateInfo *image,
                           VkExtent3D extent, struct shading_view *view)
{
    static const uint8_t shapes[] = {
        [VK_IMAGE_VIEW_TYPE_1D] = SAMPLING_1D,
        [VK_IMAGE_VIEW_TYPE_1D_ARRAY] = SAMPLING_1D,
        [VK_IMAGE_VIEW_TYPE_3D] = SAMPLING_3D,
        [VK_IMAGE_VIEW_TYPE_CUBE] = SAMPLING_CUBE,
        [VK_IMAGE_VIEW_TYPE_CUBE_ARRAY] = SAMPLING_CUBE,
    };
    const VkImageSubresourceRange *range = &info->subresourceRange;
    uint32_t layers = image->imageType == VK_IMAGE_TYPE_3D ? extent.depth : image->arrayLayers;
    view->shape = (size_t)info->viewType < sizeof(shapes) ? shapes[info->viewType] : SAMPLING_2D;
    view->is_arrayed = info->viewType >= VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    view->width = extent.width;
    view->height = extent.height;
    if (view->shape == SAMPLING_3D)
        view->depth = extent.depth;
    else
        view->layers = MINIMUM(range->layerCount, layers - range->baseArrayLayer);
    view->levels = MINIMUM(range->levelCount, image->mipLevels - range->baseMipLevel);
    view->samples = MAXIMUM(image->samples, 1);
}

static bool describe_image_view(const struct object *object, struct shading_view *view)
{
    const VkImageViewCreateInfo *info = object->info;
    const struct object *image = view_image(object);
    const struct format *format = format_find(info->format);
    const struct format *own = image ? format_find(image_info(image)->format) : NULL;
    const VkImageSubresourceRange *range = &info->subresourceRange;
    if (!format || !own || own->is_compressed != format->is_compressed || range->baseMipLevel >= 32)
        return false;
    VkImageAspectFlagBits aspect = 1U << __builtin_ctz(range->aspectMask | 1U << 30);
    describe_shape(info, image_info(image),
                   format_extent(own, aspect, image_info(image)->extent, range->baseMipLevel),
                   view);
    // Where it can, it names the image itself, so that two views see each other's writes.
    view->first = format == own ? (struct picture_place){image->id, range->baseMipLevel,
                                                         range->baseArrayLayer}
                                : (struct picture_place){.resource = object->id};
    view->aspect = aspect == VK_IMAGE_ASPECT_DEPTH_BIT     ? ASPECT_DEPTH
                   : aspect == VK_IMAGE_ASPECT_STENCIL_BIT ? ASPECT_STENCIL
                                                           : ASPECT_FIRST;
    view->is_depth = view->aspect == ASPECT_DEPTH;
    view->is_srgb = format->is_srgb;
    view->format = describe_format(format, aspect);
    const VkComponentSwizzle given[] = {info->components.r, info->components.g, info->components.b,
                                        info->components.a};
    for (size_t i = 0; i < 4; i++)
        view->swizzle[i] = given[i] == VK_COMPONENT_SWIZZLE_ZERO  ? SAMPLING_ZERO
                           : given[i] == VK_COMPONENT_SWIZZLE_ONE ? SAMPLING_ONE
                           : given[i] ? SAMPLING_RED + (given[i] - VK_COMPONENT_SWIZZLE_R) % 4
                                      : SAMPLING_IDENTITY;
    return true;
}

void views_add_view(const struct object *object, struct shading_binding binding,
                    struct answer *answer)
{
    struct shading_view view = {.height = 1, .depth = 1, .layers = 1, .levels = 1, .samples = 1};
    if (!object || !object->info ||
        (object->kind != KIND_BUFFER_VIEW && object->kind != KIND_IMAGE_VIEW))
        return;
    if (!(object->kind == KIND_BUFFER_VIEW ? describe_buffer_view : describe_image_view)(object,
                                                                                         &view)) {
        refuse(binding, "its view's format cannot be read", answer);
        return;
    }
    view.stored = view.format;
    binding.kind = SHADING_VIEW;
    shading_add(answer, binding, NULL, &view, sizeof(view));
}

static union sampling_texel border_of(const VkSamplerCreateInfo *info)
{
    const VkSamplerCustomBorderColorCreateInfoEXT *custom =
        CHAINED(info->pNext, SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT);
    union sampling_texel border = {0};
    if (info->borderColor > VK_BORDER_COLOR_INT_OPAQUE_WHITE) {
        if (custom)
            memcpy(&border, &custom->customBorderColor, sizeof(border));
        return border;
    }
    // They come in pairs, of floats and then integers: transparent black, black and white.
    for (size_t i = 0; i < 4; i++) {
        bool is_one = info->borderColor / 2 >= (i == 3 ? 1U : 2U);
        if (info->borderColor % 2)
            border.integers[i] = is_one;
        else
            border.floats[i] = is_one;
    }
    return border;
}

static const char *refusal_of(const VkSamplerCreateInfo *info)
{
    if (CHAINED(info->pNext, SAMPLER_YCBCR_CONVERSION_INFO))
        return "its sampler converts from YCbCr";
    if (info->magFilter > VK_FILTER_LINEAR || info->minFilter > VK_FILTER_LINEAR)
        return "its filter is cubic";
    return NULL;
}

// Vulkan numbers its filters, address modes, comparisons and reductions as the interpreter does.
void views_add_sampler(const struct object *object, struct shading_binding binding,
                       struct answer *answer)
{
    const VkSamplerCreateInfo *info = object && object->kind == KIND_SAMPLER ? object->info : NULL;
    if (!info)
        return;
    if (refusal_of(info)) {
        refuse(binding, refusal_of(info), answer);
        return;
    }
    const VkSamplerReductionModeCreateInfo *reduction =
        CHAINED(info->pNext, SAMPLER_REDUCTION_MODE_CREATE_INFO);
    struct sampling_sampler sampler = {
        .magnify = (enum sampling_filter)info->magFilter,
        .minify = (enum sampling_filter)info->minFilter,
        .between_levels = (enum sampling_filter)info->mipmapMode,
        .has_levels = true,
        .wrap = {(enum sampling_wrap)info->addressModeU, (enum sampling_wrap)info->addressModeV,
                 (enum sampling_wrap)info->addressModeW},
        .bias = info->mipLodBias,
        .min_lod = info->minLod,
        .max_lod = info->maxLod,
        .anisotropy = info->anisotropyEnable ? info->maxAnisotropy : 1,
        .compares = info->compareEnable,
        .comparison = (enum sampling_comparison)(info->compareOp & 7),
        .border = border_of(info),
        .is_unnormalized = info->unnormalizedCoordinates,
        .is_seamless = !(info->flags & VK_SAMPLER_CREATE_NON_SEAMLESS_CUBE_MAP_BIT_EXT),
        .reduction = (enum sampling_reduction)(reduction ? reduction->reductionMode : 0),
        .style = strstr(vulkan.properties.deviceName, "llvmpipe") &&
                         VK_API_VERSION_MAJOR(vulkan.properties.driverVersion) < 25
                     ? SAMPLING_LIKE_LLVMPIPE
                     : SAMPLING_BY_SPECIFICATION,
    };
    binding.kind = SHADING_SAMPLER;
    shading_add(answer, binding, NULL, &sampler, sizeof(sampler));
}
