#include "hooks/vulkan/live/screen.h"

#include "hooks/live/live.h"
#include "hooks/vulkan/live/session.h"
#include "vulkan/texels/batch.h"

static struct palette *choose_palette(const struct tracked *swapchain)
{
    const VkSwapchainCreateInfoKHR *info = swapchain->object.info;
    if (swapchain->is_unreadable || info->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR) {
        live_log("There is no preview or HUD, because the driver allows no copy from the window.");
        return NULL;
    }
    struct palette *palette = palette_create(info->imageFormat, info->imageColorSpace);
    const struct format *format = format_find(info->imageFormat);
    if (!palette)
        live_log("There is no preview or HUD for a window of %s.",
                 format ? format->name : "an unknown format");
    return palette;
}

static struct screen *create(const struct tracked *swapchain)
{
    size_t count = swapchain->chain.images.count;
    struct screen *screen = memory_allocate(sizeof(*screen) + count * sizeof(*screen->images));
    screen->driver = tracked_driver(&swapchain->object);
    screen->id = swapchain->object.id;
    screen->info = swapchain->object.info;
    screen->palette = choose_palette(swapchain);
    screen->is_writable =
        swapchain->is_made_writable || screen->info->imageUsage & VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    screen->image_count = count;
    for (size_t i = 0; i < count; i++)
        screen->images[i] =
            (struct screen_image){.screen = screen, .image = swapchain->chain.images.items[i]};
    return screen;
}

struct screen_image *screen_image_at(struct tracked *swapchain, uint32_t index)
{
    if (!swapchain || index >= swapchain->chain.images.count)
        return NULL;
    struct screen *screen = swapchain->chain.screen = swapchain->chain.screen ?: create(swapchain);
    return index < screen->image_count ? &screen->images[index] : NULL;
}

struct screen_image *screen_image_of(const struct object *image)
{
    if (!tracked_is_alive(image) || image->created_by != COMMAND_dsVkSwapchainImage)
        return NULL;
    struct screen *screen = TRACKED(image)->owner->chain.screen;
    for (size_t i = 0; screen && i < screen->image_count; i++)
        if (screen->images[i].image == image)
            return &screen->images[i];
    return NULL;
}

VkSemaphore screen_ready_semaphore(struct screen_image *image)
{
    const struct driver *driver = image->screen->driver;
    __auto_type spares = &driver->session->spare_semaphores;
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    if (!image->ready && spares->count)
        image->ready = spares->items[--spares->count];
    if (!image->ready)
        (void)MAKE(&image->ready, driver->call.vkCreateSemaphore, driver->handle, &info);
    return image->ready;
}

void screen_destroy(struct tracked *swapchain)
{
    struct screen *screen = swapchain ? swapchain->chain.screen : NULL;
    if (!screen)
        return;
    struct session *session = screen->driver->session;
    preview_forget(&session->preview, screen);
    for (size_t i = 0; i < screen->image_count; i++) {
        const struct screen_image *image = &screen->images[i];
        errand_await(image->last_errand);
        session->hidden_images -= image->hidden.width != 0;
        // Nothing tells when a present is done with its semaphore, so that one lasts.
        if (image->ready)
            VECTOR_PUSH(&session->spare_semaphores, image->ready);
    }
    stash_release(&screen->underlay, screen->driver);
    palette_destroy(screen->palette);
    free(screen);
    swapchain->chain.screen = NULL;
}
