#include "replay/d3d/texels/decode.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/srgb.h"

// The formats whose texels are not a row of plain numbers.
static void decode_odd(const struct dxgi_format *format, const uint8_t *block, uint32_t x,
                       double rgba[4])
{
    if (format->format == DXGI_FORMAT_R1_UNORM) {
        rgba[0] = *block >> (7 - x % 8) & 1;
    } else if (format->format == DXGI_FORMAT_R9G9B9E5_SHAREDEXP) {
        for (uint8_t i = 0; i < 3; i++)
            rgba[i] = ldexp(dxgi_channel_bits((struct dxgi_channel){i * 9, 9}, block),
                            (block[3] >> 3) - 15 - 9);
    } else {
        // Two texels share red and blue.
        unsigned green = format->format == DXGI_FORMAT_R8G8_B8G8_UNORM;
        rgba[0] = block[1 - green] / 255.0;
        rgba[1] = block[green + x % 2 * 2] / 255.0;
        rgba[2] = block[3 - green] / 255.0;
    }
}

static void decode_texel(const struct texel_rows *rows, const uint8_t *block, uint32_t x,
                         double rgba[4])
{
    const struct dxgi_format *format = rows->format;
    memcpy(rgba, (double[]){0, 0, 0, 1}, sizeof(double[4]));
    if (rows->aspect == ASPECT_STENCIL) {
        rgba[0] = dxgi_channel_bits(format->channels[1], block);
    } else if (rows->aspect == ASPECT_DEPTH) {
        rgba[0] = dxgi_channel_value(format->channels[0], format->number, block);
    } else if (!format->channels[format->channel_count - 1].bits) {
        decode_odd(format, block, x, rgba);
    } else {
        for (unsigned i = 0; i < format->channel_count; i++)
            rgba[i] = dxgi_channel_value(format->channels[i], format->number, block);
        for (unsigned i = 0; format->format == DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM && i < 3; i++)
            rgba[i] = ((double)dxgi_channel_bits(format->channels[i], block) - 384) / 510;
    }
}

static void average(const struct texel_rows *rows, const uint8_t *block, uint32_t x, double rgba[4])
{
    bool is_srgb = rows->format->number == DXGI_NUMBER_SRGB;
    double sums[4] = {0};
    for (uint32_t sample = 0; sample < rows->samples; sample++) {
        decode_texel(rows, block + sample * rows->sample_pitch, x, rgba);
        for (unsigned i = 0; i < 4; i++)
            sums[i] += is_srgb && i < 3 ? srgb_to_linear(rgba[i]) : rgba[i];
    }
    for (unsigned i = 0; i < 4; i++)
        rgba[i] =
            is_srgb && i < 3 ? srgb_from_linear(sums[i] / rows->samples) : sums[i] / rows->samples;
}

static enum image_storage storage_of(const struct texel_rows *rows)
{
    const struct dxgi_format *format = rows->format;
    if (rows->aspect == ASPECT_STENCIL || format->number == DXGI_NUMBER_UINT)
        return IMAGE_UNSIGNED;
    if (format->number == DXGI_NUMBER_SINT)
        return IMAGE_SIGNED;
    bool is_fraction = format->number == DXGI_NUMBER_UNORM || format->number == DXGI_NUMBER_SRGB;
    return is_fraction && format->channels[0].bits <= 8 ? IMAGE_BYTES : IMAGE_FLOATS;
}

static void store(struct image *image, size_t index, double value)
{
    switch (image->storage) {
    case IMAGE_BYTES: // a tie goes up, whatever a sum has lost
        ((uint8_t *)image->pixels)[index] = (uint8_t)lround(value * 255 + 1e-9);
        break;
    case IMAGE_FLOATS:
        ((float *)image->pixels)[index] = (float)value;
        break;
    default:
        ((uint32_t *)image->pixels)[index] = (uint32_t)(int64_t)value;
    }
}

// For channels that the picture stores just as they are, which also keeps a NaN's bits.
static bool copy_row(const struct texel_rows *rows, const uint8_t *block, const struct image *image,
                     uint8_t *out)
{
    const struct dxgi_format *format = rows->format;
    size_t size = image->storage == IMAGE_BYTES ? 1 : 4;
    if (format->channels[0].bits != size * 8 || rows->aspect == ASPECT_STENCIL)
        return false;
    uint32_t one = image->storage == IMAGE_FLOATS ? 0x3f800000 : size == 1 ? UINT8_MAX : 1;
    for (uint32_t x = 0; x < image->width; x++, block += format->block_size) {
        for (unsigned i = 0; i < 4; i++, out += size) {
            const void *value = i < image->channels ? block + format->channels[i].offset / 8
                                                    : (const void *)&(uint32_t){i == 3 ? one : 0};
            size == 1 ? memcpy(out, value, 1) : memcpy(out, value, 4);
        }
    }
    return true;
}

bool decode_region(const struct texel_rows *rows, struct region region, struct image *image)
{
    const struct dxgi_format *format = rows->format;
    bool is_color = rows->aspect == ASPECT_COLOR;
    *image = (struct image){region.width, region.height, storage_of(rows),
                            .channels = is_color ? format->channel_count : 1};
    image->pixels = memory_try_large(image_size(image));
    if (!image->pixels)
        return false;
    bool averages = rows->samples > 1 && is_color && !image_is_integer(image);
    size_t row_size = image_size(image) / region.height;
    for (size_t y = 0; y < region.height; y++) {
        const uint8_t *row = rows->data + (region.y + y) * rows->pitch;
        if (!averages && copy_row(rows, row + (size_t)region.x * format->block_size, image,
                                  (uint8_t *)image->pixels + y * row_size))
            continue;
        for (uint32_t x = 0; x < region.width; x++) {
            const uint8_t *block =
                row + (size_t)((region.x + x) / format->block_width) * format->block_size;
            double rgba[4];
            (averages ? average : decode_texel)(rows, block, region.x + x, rgba);
            for (unsigned i = 0; i < 4; i++)
                store(image, (y * region.width + x) * 4 + i, rgba[i]);
        }
    }
    return true;
}
