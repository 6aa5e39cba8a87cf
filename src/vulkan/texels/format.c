#include "vulkan/texels/format.h"

#include "base/memory.h"
#include "vulkan/texels/format_table.h"

const struct format *format_find(VkFormat format)
{
    // The core formats come first, numbered from 1.
    size_t guess = (size_t)format - 1;
    if (guess < format_table_count && format_table[guess].format == format)
        return &format_table[guess];
    for (size_t i = 0; i < format_table_count; i++)
        if (format_table[i].format == format)
            return &format_table[i];
    return NULL;
}

const struct format_part *format_part(const struct format *format, VkImageAspectFlagBits aspect)
{
    ARRAY_EACH(part, format->parts)
        if (aspect && part->aspect == aspect)
            return part;
    return NULL;
}

static uint32_t divide_up(uint32_t number, uint32_t divisor)
{
    return number / divisor + (number % divisor != 0);
}

static uint32_t shrink(uint32_t size, uint32_t level)
{
    return level < 32 ? MAXIMUM(size >> level, 1) : 1;
}

VkExtent3D format_extent(const struct format *format, VkImageAspectFlagBits aspect,
                         VkExtent3D extent, uint32_t level)
{
    const struct format_part *part = format_part(format, aspect) ?: format->parts;
    return (VkExtent3D){shrink(divide_up(extent.width, part->width_divisor), level),
                        shrink(divide_up(extent.height, part->height_divisor), level),
                        shrink(extent.depth, level)};
}

// a * b + c, or UINT64_MAX if that is more.
static uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c)
{
    uint64_t result;
    if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result))
        return UINT64_MAX;
    return result;
}

uint64_t format_size(const struct format *format, VkImageAspectFlagBits aspect, VkExtent3D extent)
{
    VkImageSubresourceLayers one_layer = {.aspectMask = aspect, .layerCount = 1};
    return format_copy_span(format, &one_layer, extent, 0, 0);
}

uint64_t format_copy_span(const struct format *format, const VkImageSubresourceLayers *subresource,
                          VkExtent3D extent, uint32_t row_length, uint32_t image_height)
{
    const struct format_part *part = format_part(format, subresource->aspectMask);
    uint64_t columns = divide_up(extent.width, format->block.width);
    uint64_t rows = divide_up(extent.height, format->block.height);
    uint64_t slices =
        (uint64_t)divide_up(extent.depth, format->block.depth) * subresource->layerCount;
    if (!part || !columns || !rows || !slices)
        return 0;
    uint64_t row_pitch = divide_up(row_length, format->block.width) ?: columns;
    uint64_t slice_rows = divide_up(image_height, format->block.height) ?: rows;
    uint64_t last_row = multiply_add(slices - 1, slice_rows, rows - 1);
    return multiply_add(multiply_add(last_row, row_pitch, columns), part->block_size, 0);
}
