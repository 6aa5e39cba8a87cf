#include "vulkan/texels/multisample.h"

#include <string.h>

#include "vulkan/texels/tile.h"

enum {
    TILE_SIDE_LIMIT = 4096 // what every device allows of a framebuffer
};

static VkFormat tile_format(const struct subresource *subresource)
{
    static const VkFormat by_size[] = {
        [1] = VK_FORMAT_R8_UINT,         [2] = VK_FORMAT_R16_UINT,
        [3] = VK_FORMAT_R8G8B8_UINT,     [4] = VK_FORMAT_R32_UINT,
        [6] = VK_FORMAT_R16G16B16_UINT,  [8] = VK_FORMAT_R32G32_UINT,
        [12] = VK_FORMAT_R32G32B32_UINT, [16] = VK_FORMAT_R32G32B32A32_UINT,
    };
    if (subresource->image.aspect & DEPTH_AND_STENCIL)
        return subresource->image.format;
    size_t size = subresource->part->block_size;
    bool is_plain = subresource->image.aspect == VK_IMAGE_ASPECT_COLOR_BIT &&
                    subresource->format->block.width == 1 && size < ARRAY_COUNT(by_size);
    return is_plain ? by_size[size] : VK_FORMAT_UNDEFINED;
}

// Every channel of a tile is like this one.
static struct format_component tile_channel(const struct tile *tile)
{
    return format_part(tile->format, tile->subresource->image.aspect)->components[0];
}

static bool choose_tile(struct tile *tile)
{
    const struct subresource *subresource = tile->subresource;
    tile->format = format_find(tile_format(subresource));
    // The shaders' sample mask is one word.
    if (!tile->format || subresource->image.samples > VK_SAMPLE_COUNT_32_BIT)
        return false;
    tile->channels = subresource->part->block_size * 8 / tile_channel(tile).bits;
    uint32_t width = MINIMUM(subresource->extent.width, TILE_SIDE_LIMIT);
    uint32_t rows = BATCH_CAPACITY / (width * tile->channels * 4 * subresource->image.samples);
    rows = MINIMUM(rows, TILE_SIDE_LIMIT);
    tile->extent = (VkExtent2D){width, MINIMUM(subresource->extent.height, rows)};
    return true;
}

static void widen(struct format_component channel, const uint8_t *in, uint32_t *words, size_t count)
{
    if (channel.bits == 32) {
        memcpy(words, in, count * 4);
        return;
    }
    uint32_t largest = (1U << channel.bits) - 1;
    unsigned size = channel.bits == 24 ? 4 : channel.bits / 8;
    for (size_t i = 0; i < count; i++, in += size) {
        uint32_t word = 0;
        for (unsigned byte = 0; byte < channel.bits / 8U; byte++)
            word |= (uint32_t)in[byte] << byte * 8;
        if (channel.numeric == FORMAT_UNORM)
            memcpy(&word, &(float){(float)((double)word / largest)}, 4);
        words[i] = word;
    }
}

static void narrow(struct format_component channel, const uint32_t *words, uint8_t *out,
                   size_t count)
{
    if (channel.bits >= 24) {
        memcpy(out, words, count * 4);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t word = words[i];
        if (channel.numeric == FORMAT_UNORM) {
            float depth;
            memcpy(&depth, &word, 4);
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is from 0 to 1, and there is no libm
            word = (uint32_t)((double)depth * UINT16_MAX + 0.5);
        }
        for (unsigned byte = 0; byte < channel.bits / 8U; byte++)
            *out++ = (uint8_t)(word >> byte * 8);
    }
}

// Reads if there is an `out`, and writes if not.
static VkResult move_rectangle(struct tile *tile, VkRect2D rectangle, uint8_t *out,
                               const uint8_t *data)
{
    const struct subresource *subresource = tile->subresource;
    struct format_component channel = tile_channel(tile);
    size_t count = (size_t)rectangle.extent.width * tile->channels;
    uint32_t *first;
    TRY(out ? tile_read(tile, rectangle, &first) : tile_reserve(tile, rectangle, &first));
    uint32_t *words = first;
    for (uint32_t sample = 0; sample < subresource->image.samples; sample++) {
        for (uint32_t y = 0; y < rectangle.extent.height; y++, words += count) {
            uint64_t row = (uint64_t)sample * subresource->extent.height + rectangle.offset.y + y;
            uint64_t at = (row * subresource->extent.width + rectangle.offset.x) *
                          subresource->part->block_size;
            if (out)
                narrow(channel, words, out + at, count);
            else if (data)
                widen(channel, data + at, words, count);
            else
                memset(words, 0, count * 4);
        }
    }
    return out ? VK_SUCCESS : tile_write(tile, rectangle, first);
}

static VkResult move_all(struct tile *tile, uint8_t *out, const uint8_t *data)
{
    if (!choose_tile(tile))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    VkExtent3D whole = tile->subresource->extent;
    VkResult result = out ? tile_init_reading(tile) : tile_init_writing(tile);
    for (uint32_t y = 0; y < whole.height; y += tile->extent.height) {
        for (uint32_t x = 0; result == VK_SUCCESS && x < whole.width; x += tile->extent.width) {
            VkExtent2D extent = {MINIMUM(tile->extent.width, whole.width - x),
                                 MINIMUM(tile->extent.height, whole.height - y)};
            result = move_rectangle(tile, (VkRect2D){{(int32_t)x, (int32_t)y}, extent}, out, data);
        }
    }
    tile_release(tile);
    return result;
}

VkResult multisample_read(struct batch *batch, struct pipelines *pipelines,
                          struct subresource *source, uint8_t *out)
{
    struct tile tile = {.batch = batch, .pipelines = pipelines, .subresource = source};
    return move_all(&tile, out, NULL);
}

VkResult multisample_write(struct batch *batch, struct pipelines *pipelines,
                           struct subresource *target, const uint8_t *data)
{
    struct tile tile = {.batch = batch, .pipelines = pipelines, .subresource = target};
    return move_all(&tile, NULL, data);
}
