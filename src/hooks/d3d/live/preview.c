#include <stdlib.h>

#include "base/memory.h"
#include "base/srgb.h"
#include "d3d/transfer.h"
#include "hooks/d3d/live/screen.h"

// The mean of a square of pixels, as the window shows it.
static void average(const struct image *image, bool is_linear, uint32_t x, uint32_t y,
                    uint32_t side, uint8_t out[4])
{
    uint32_t width = MINIMUM(side, image->width - x), height = MINIMUM(side, image->height - y);
    float sums[3] = {0};
    for (size_t row = y; row < y + height; row++)
        for (size_t at = (row * image->width + x) * 4, end = at + (size_t)width * 4; at < end;
             at += 4)
            for (size_t channel = 0; channel < 3; channel++)
                sums[channel] += image->storage == IMAGE_BYTES
                                     ? (float)((const uint8_t *)image->pixels)[at + channel]
                                     : ((const float *)image->pixels)[at + channel] * 255;
    for (size_t channel = 0; channel < 3; channel++) {
        double mean = sums[channel] / (float)(width * height * 255);
        mean = mean > 0 ? MINIMUM(mean, 1) : 0;
        out[channel] = (uint8_t)((is_linear ? srgb_from_linear(mean) : mean) * 255 + 0.5);
    }
    out[3] = UINT8_MAX;
}

static void send_reduced(const struct image *image, bool is_linear)
{
    uint32_t factor =
        (MAXIMUM(image->width, image->height) + BOARD_PREVIEW_SIDE - 1) / BOARD_PREVIEW_SIDE;
    uint32_t width = MAXIMUM(image->width / factor, 1), height = MAXIMUM(image->height / factor, 1);
    uint8_t *pixels = memory_allocate((size_t)width * height * 4), *out = pixels;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++, out += 4)
            average(image, is_linear, x * factor, y * factor, factor, out);
    live_send_preview(pixels, width, height);
    free(pixels);
}

void preview_send(const struct screen *screen, ID3D11Texture2D *buffer)
{
    D3D11_TEXTURE2D_DESC description;
    ID3D11Texture2D_GetDesc(buffer, &description);
    struct transfer *transfer = transfer_create(screen->context);
    struct image image;
    struct error error;
    if (transfer_read_presented(transfer, buffer, &image, &error)) {
        send_reduced(&image, description.Format == DXGI_FORMAT_R16G16B16A16_FLOAT);
        free(image.pixels);
    } else {
        live_log("There is no preview: %s", error.message);
    }
    transfer_destroy(transfer);
}
