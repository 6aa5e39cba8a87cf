#include "hooks/vulkan/live/showing.h"

#include "hooks/vulkan/live/overlay.h"
#include "hooks/vulkan/live/pulse.h"
#include "hooks/vulkan/live/session.h"
#include "hooks/vulkan/surface.h"

struct showing {
    struct queue *queue;
    struct live_wishes wishes;
    struct errand *errand;
    VkSemaphore ready;
    bool has_hud;
    struct arena arena;
};

static struct object *surface_of(const struct tracked *swapchain)
{
    return OBJECT(((const VkSwapchainCreateInfoKHR *)swapchain->object.info)->surface);
}

static bool can_copy(const struct queue *queue)
{
    if (queue->driver->families[queue->family].queueFlags &
        (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT))
        return true;
    live_log("There is no preview or HUD, because the queue that presents can neither draw nor "
             "compute.");
    return false;
}

static void record_image(struct showing *showing, struct screen_image *image)
{
    struct preview *preview = &showing->queue->driver->session->preview;
    VkImageLayout layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    if (!image->screen->palette || layouts_of(image->image)[0] != layout)
        return;
    bool previews = preview_wants(preview, image->screen);
    if (!(previews || showing->wishes.shows_hud || image->hidden.width) ||
        !can_copy(showing->queue) ||
        !(showing->ready = showing->ready ?: screen_ready_semaphore(image)) ||
        !(showing->errand = showing->errand ?: errand_begin(showing->queue)))
        return;
    showing->has_hud |= showing->wishes.shows_hud || image->hidden.width;
    // The program may present an image again as it is.
    overlay_lift(showing->errand, image, &layout);
    if (previews)
        preview_record(preview, showing->errand, image, &layout);
    if (showing->wishes.shows_hud)
        overlay_draw(showing->errand, image, &layout);
    errand_change_layout(showing->errand, HANDLE(VkImage, image->image), &layout,
                         VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    image->last_errand = errand_ticket(showing->errand);
}

static struct screen_image *image_at(const struct queue *queue, const VkPresentInfoKHR *info,
                                     uint32_t index)
{
    struct tracked *swapchain = TRACKED_FIND(queue->driver, SWAPCHAIN, info->pSwapchains[index]);
    if (swapchain && !swapchain->chain.screen)
        session_describe(queue->driver, surface_of(swapchain));
    return screen_image_at(swapchain, info->pImageIndices[index]);
}

static bool submit(struct showing *showing, const VkPresentInfoKHR *info)
{
    VkPipelineStageFlags *stages =
        arena_allocate(&showing->arena, info->waitSemaphoreCount * sizeof(*stages));
    for (uint32_t i = 0; i < info->waitSemaphoreCount; i++)
        stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo batch = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = info->waitSemaphoreCount,
        .pWaitSemaphores = info->pWaitSemaphores,
        .pWaitDstStageMask = stages,
        .commandBufferCount = 1,
        .pCommandBuffers = &showing->errand->commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = &showing->ready,
    };
    pthread_mutex_lock(&showing->queue->lock);
    bool is_submitted = errand_end(showing->errand) && errand_submit(showing->errand, &batch);
    pthread_mutex_unlock(&showing->queue->lock);
    return is_submitted;
}

// The HUD changes outside the parts that the program says have changed.
static void present_whole(VkPresentInfoKHR *info, struct arena *arena)
{
    const struct chain_link *regions = CHAINED(info->pNext, PRESENT_REGIONS_KHR);
    struct chain_link **next = (struct chain_link **)&info->pNext;
    for (; regions && *next != regions && shape_tagged((*next)->tag); next = &(*next)->next)
        *next = arena_copy(arena, *next, shape_tagged((*next)->tag)->size);
    if (regions && *next == regions)
        *next = regions->next;
}

static void prepare(struct showing *showing, VkPresentInfoKHR *info)
{
    struct preview *preview = &showing->queue->driver->session->preview;
    (showing->wishes.preview_is_urgent ? preview_finish : preview_collect)(preview);
    preview->is_wanted |= showing->wishes.wants_preview;
    VkExtent2D extent = {0};
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        struct screen_image *image = image_at(showing->queue, info, i);
        if (!image)
            continue;
        extent = extent.width ? extent : image->screen->info->imageExtent;
        record_image(showing, image);
    }
    pulse_note_present(extent);
    if (!showing->errand)
        return;
    if (submit(showing, info)) {
        info->waitSemaphoreCount = 1;
        info->pWaitSemaphores = &showing->ready;
        if (showing->has_hud)
            present_whole(info, &showing->arena);
        return;
    }
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        struct screen_image *image = image_at(showing->queue, info, i);
        if (image) {
            overlay_forget(image);
            preview_forget(preview, image->screen);
        }
    }
}

// The window system is asked without the lock, which one of its callbacks might want.
static void poll_keys(const struct driver *driver, const VkPresentInfoKHR *info, uint32_t keysym)
{
    for (uint32_t i = 0; keysym && i < info->swapchainCount; i++) {
        tracked_lock();
        const struct tracked *swapchain = TRACKED_FIND(driver, SWAPCHAIN, info->pSwapchains[i]);
        struct object *surface = swapchain ? surface_of(swapchain) : NULL;
        tracked_unlock();
        if (tracked_is_alive(surface))
            surface_poll_key(TRACKED(surface), keysym);
    }
}

struct span showing_present(enum command_id id, struct vkQueuePresentKHR *given)
{
    struct showing showing = {.wishes = live_wishes()};
    VkPresentInfoKHR info = *given->pPresentInfo;
    struct vkQueuePresentKHR ours = {.queue = given->queue, .pPresentInfo = &info};
    tracked_lock();
    showing.queue = TRACKED_FIND(NULL, QUEUE, given->queue)->queue;
    prepare(&showing, &info);
    tracked_unlock();
    struct span span = queue_call(id, &ours);
    given->result = ours.result;
    arena_release(&showing.arena);
    if (showing.wishes.preview_is_urgent) {
        tracked_lock();
        preview_finish(&showing.queue->driver->session->preview);
        tracked_unlock();
    }
    poll_keys(showing.queue->driver, &info, showing.wishes.capture_key);
    return span;
}
