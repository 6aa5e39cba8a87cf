#include "hooks/vulkan/live/preview.h"

#include "hooks/live/live.h"

enum {
    // How many presents of other windows it takes to give up on the favourite.
    LOYALTY = 32
};

struct grid {
    uint32_t step, width, height;
    size_t row_size; // a multiple of 4 and of the texel's size, as a copy's offset must be
};

static struct grid grid_of(const struct screen *screen)
{
    VkExtent2D whole = screen->info->imageExtent;
    uint32_t step = (MAXIMUM(whole.width, whole.height) - 1) / BOARD_PREVIEW_SIDE + 1;
    return (struct grid){step, whole.width / step ?: 1, whole.height / step ?: 1,
                         (whole.width + whole.width % 2) * palette_texel_size(screen->palette)};
}

static uint64_t area_of(const struct screen *screen)
{
    return (uint64_t)screen->info->imageExtent.width * screen->info->imageExtent.height;
}

bool preview_wants(struct preview *preview, const struct screen *screen)
{
    if (!preview->favourite || preview->favourite == screen ||
        area_of(screen) > area_of(preview->favourite) || ++preview->presents_without_it > LOYALTY) {
        preview->favourite = screen;
        preview->presents_without_it = 0;
    }
    return preview->is_wanted && !preview->source && preview->favourite == screen;
}

// The middle of the first cell, which a thin window may not reach.
static uint32_t first_of(struct grid grid, uint32_t length)
{
    return MINIMUM(grid.step, length) / 2;
}

void preview_record(struct preview *preview, struct errand *errand,
                    const struct screen_image *image, VkImageLayout *layout)
{
    const struct screen *screen = image->screen;
    VkExtent2D whole = screen->info->imageExtent;
    struct grid grid = grid_of(screen);
    preview->is_wanted = false;
    if (!stash_reserve_mapped(&preview->rows, screen->driver, grid.row_size * grid.height)) {
        live_log("There is no preview, because the device has no memory for it.");
        return;
    }
    uint32_t count = grid.step == 1 ? 1 : grid.height;
    VkBufferImageCopy *regions = memory_allocate(count * sizeof(*regions));
    for (uint32_t i = 0; i < count; i++)
        regions[i] = (VkBufferImageCopy){
            .bufferOffset = i * grid.row_size,
            .bufferRowLength = whole.width + whole.width % 2,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
            .imageOffset.y = (int32_t)(first_of(grid, whole.height) + i * grid.step),
            .imageExtent = {whole.width, grid.height / count, 1},
        };
    VkImage handle = HANDLE(VkImage, image->image);
    errand_change_layout(errand, handle, layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    screen->driver->call.vkCmdCopyImageToBuffer(errand->commands, handle, *layout,
                                                preview->rows.buffer, count, regions);
    free(regions);
    preview->source = screen;
    preview->ticket = errand_ticket(errand);
}

void preview_collect(struct preview *preview)
{
    const struct screen *screen = preview->source;
    if (!screen || !errand_is_over(preview->ticket))
        return;
    preview->source = NULL;
    struct grid grid = grid_of(screen);
    stash_invalidate(&preview->rows, screen->driver);
    preview->pixels = memory_resize(preview->pixels, (size_t)grid.width * grid.height * 4);
    const uint8_t *first = preview->rows.mapped + first_of(grid, screen->info->imageExtent.width) *
                                                      palette_texel_size(screen->palette);
    for (size_t y = 0; y < grid.height; y++)
        palette_decode(screen->palette, first + y * grid.row_size, grid.width, grid.step,
                       preview->pixels + y * grid.width * 4);
    live_send_preview(preview->pixels, grid.width, grid.height);
}

void preview_finish(struct preview *preview)
{
    if (preview->source)
        errand_await(preview->ticket);
    preview_collect(preview);
}

void preview_forget(struct preview *preview, const struct screen *screen)
{
    if (preview->source == screen)
        preview->source = NULL;
    if (preview->favourite == screen)
        preview->favourite = NULL;
}

void preview_release(struct preview *preview, const struct driver *driver)
{
    stash_release(&preview->rows, driver);
    free(preview->pixels);
}
