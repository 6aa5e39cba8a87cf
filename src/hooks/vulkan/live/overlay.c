#include "hooks/vulkan/live/overlay.h"

#include "hooks/live/hud/hud.h"
#include "hooks/live/live.h"
#include "hooks/vulkan/live/session.h"

enum {
    MARGIN = 8,
    // The corner that is kept is made of such squares, since a queue for transfers alone may copy
    // no finer. It has room for the largest HUD.
    GRAIN = 64,
    CORNER_WIDTH = 6 * GRAIN,
    CORNER_HEIGHT = 5 * GRAIN,
};

static uint32_t scale_of(const struct screen *screen)
{
    return hud_scale(screen->info->imageExtent.height);
}

static VkExtent2D largest_corner(const struct screen *screen)
{
    VkExtent2D whole = screen->info->imageExtent;
    return (VkExtent2D){MINIMUM(CORNER_WIDTH * scale_of(screen), whole.width),
                        MINIMUM(CORNER_HEIGHT * scale_of(screen), whole.height)};
}

// Each image has a slot in the underlay. Its offset is a multiple of 4 and of the texel's size.
static uint64_t slot_size(const struct screen *screen)
{
    VkExtent2D corner = largest_corner(screen);
    return ((uint64_t)corner.width * corner.height + 1) / 2 * 2 *
           palette_texel_size(screen->palette);
}

static VkBufferImageCopy hidden_region(const struct screen_image *image)
{
    return (VkBufferImageCopy){
        .bufferOffset = (image - image->screen->images) * slot_size(image->screen),
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {image->hidden.width, image->hidden.height, 1},
    };
}

static void copy_to_image(const struct errand *errand, const struct screen_image *image,
                          VkImageLayout *layout, VkBuffer buffer, VkBufferImageCopy region)
{
    VkImage handle = HANDLE(VkImage, image->image);
    errand_change_layout(errand, handle, layout, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    image->screen->driver->call.vkCmdCopyBufferToImage(errand->commands, buffer, handle, *layout, 1,
                                                       &region);
}

static bool upload(struct errand *errand, const struct screen *screen, struct live_hud hud)
{
    if (errand->picture_serial == hud.serial && errand->picture_screen == screen->id)
        return true;
    size_t scale = scale_of(screen), row = hud.width * scale * palette_texel_size(screen->palette);
    errand->picture_serial = 0;
    if (!stash_reserve_mapped(&errand->picture, screen->driver, row * hud.height * scale))
        return false;
    for (size_t y = 0; y < hud.height * scale; y++)
        palette_encode(screen->palette, hud.pixels + y / scale * hud.width * 4, hud.width, scale,
                       errand->picture.mapped + y * row);
    stash_flush(&errand->picture, screen->driver);
    errand->picture_serial = hud.serial;
    errand->picture_screen = screen->id;
    return true;
}

static uint32_t hidden_length(uint32_t end, uint32_t limit)
{
    return MINIMUM((end + GRAIN - 1) / GRAIN * GRAIN, limit);
}

void overlay_draw(struct errand *errand, struct screen_image *image, VkImageLayout *layout)
{
    struct screen *screen = image->screen;
    struct driver *driver = screen->driver;
    uint32_t scale = scale_of(screen), margin = MARGIN * scale;
    VkExtent2D limit = largest_corner(screen);
    if (limit.width <= margin || limit.height <= margin)
        return;
    if (!screen->is_writable) {
        live_log("There is no HUD, because the driver allows no copy to the window.");
        return;
    }
    struct live_hud hud = live_hud();
    if (!upload(errand, screen, hud) ||
        !stash_reserve_beside(&screen->underlay, driver, screen->image_count * slot_size(screen),
                              screen->info)) {
        live_log("There is no HUD, because the device has no memory for it.");
        return;
    }
    uint32_t right = MINIMUM(margin + hud.width * scale, limit.width);
    uint32_t bottom = MINIMUM(margin + hud.height * scale, limit.height);
    image->hidden =
        (VkExtent2D){hidden_length(right, limit.width), hidden_length(bottom, limit.height)};
    image->hidden_by = errand->queue->family;
    driver->session->hidden_images++;

    VkImage handle = HANDLE(VkImage, image->image);
    VkBufferImageCopy region = hidden_region(image);
    errand_change_layout(errand, handle, layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    driver->call.vkCmdCopyImageToBuffer(errand->commands, handle, *layout, screen->underlay.buffer,
                                        1, &region);
    copy_to_image(errand, image, layout, errand->picture.buffer,
                  (VkBufferImageCopy){.bufferRowLength = hud.width * scale,
                                      .imageSubresource = region.imageSubresource,
                                      .imageOffset = {(int32_t)margin, (int32_t)margin, 0},
                                      .imageExtent = {right - margin, bottom - margin, 1}});
}

void overlay_lift(struct errand *errand, struct screen_image *image, VkImageLayout *layout)
{
    if (!image->hidden.width)
        return;
    copy_to_image(errand, image, layout, image->screen->underlay.buffer, hidden_region(image));
    overlay_forget(image);
}

void overlay_forget(struct screen_image *image)
{
    image->screen->driver->session->hidden_images -= image->hidden.width != 0;
    image->hidden = (VkExtent2D){0};
}
