#include "hooks/vulkan/present.h"

#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/image.h"
#include "hooks/vulkan/live/escort.h"
#include "hooks/vulkan/submit.h"

static void send_image(struct object *object, struct queue *queue, uint32_t context)
{
    image_before_use(object, queue);
    if (!layouts_count(object) || !layout_is_defined(layouts_of(object)[0]))
        return;
    struct transfer_image part = layouts_part(object, 0);
    void *texels = image_read(object, &part, queue);
    struct image image = {.width = part.extent.width, .height = part.extent.height};
    if (texels && format_decode(format_find(part.format), part.aspect, texels, &image))
        capture_emit(COMMAND_dsVkPresented,
                     &(struct dsVkPresented){LINKED(VkImage, object), image.width, image.height,
                                             image.storage, image.pixels},
                     CALL_HIDDEN, context);
    free(image.pixels);
    free(texels);
}

void present_prepare(const struct vkQueuePresentKHR *given)
{
    tracked_lock();
    submit_before_present(driver_of(given->queue), given->pPresentInfo->waitSemaphoreCount,
                          given->pPresentInfo->pWaitSemaphores);
    struct queue *presenter = TRACKED_FIND(NULL, QUEUE, given->queue)->queue;
    // A queue that presents need not be able to copy.
    struct queue *queue = queue_for_graphics(presenter->driver) ?: presenter;
    const VkPresentInfoKHR *info = given->pPresentInfo;
    for (uint32_t i = 0; capture_epoch() && i < info->swapchainCount; i++) {
        const struct tracked *chain =
            TRACKED_FIND(presenter->driver, SWAPCHAIN, info->pSwapchains[i]);
        struct queue *reader = queue_enter(queue) ? queue : NULL;
        if (chain && info->pImageIndices[i] < chain->chain.images.count) {
            // Its surface says which window system this is.
            capture_describe((struct object *)&chain->object);
            if (reader)
                escort_lift_now(reader,
                                screen_image_of(chain->chain.images.items[info->pImageIndices[i]]));
            send_image(chain->chain.images.items[info->pImageIndices[i]], reader,
                       queue_context(presenter));
        }
        queue_leave(queue);
    }
    tracked_unlock();
}
