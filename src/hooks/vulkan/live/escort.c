#include "hooks/vulkan/live/escort.h"

#include "hooks/vulkan/live/overlay.h"
#include "hooks/vulkan/live/session.h"
#include "hooks/vulkan/recorder.h"

struct search {
    struct recorder_walk walk;
    VECTOR(struct screen_image *) found; // some may be there twice
};

static void note_change(const struct layout_change *change, void *search)
{
    struct screen_image *image = screen_image_of(change->image);
    if (image && image->hidden.width)
        VECTOR_PUSH(&((struct search *)search)->found, image);
}

static void note_command(struct recorder_walk *walk, const struct recorder *recorder,
                         const struct recorded *command, void *arguments)
{
    (void)recorder;
    layouts_visit_changes(command->id, arguments, note_change, walk);
}

// A presented image is of no use until its layout has changed, so that finds every use. The result
// lasts until the next search.
static const struct search *find_hidden(const struct session *session,
                                        const struct submission *batch)
{
    static struct arena arena;
    static struct search search = {.walk = {note_command, &arena, .only_notable = true}};
    search.found.count = 0;
    if (session->hidden_images)
        submission_walk(batch, &search.walk);
    arena_reset(&arena);
    return &search;
}

static void lift(struct errand *errand, struct screen_image *image)
{
    VkImageLayout layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    if (!image->hidden.width)
        return;
    overlay_lift(errand, image, &layout);
    errand_change_layout(errand, HANDLE(VkImage, image->image), &layout,
                         VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    image->last_errand = errand_ticket(errand);
}

bool escort_is_needed(const struct queue *queue)
{
    const struct session *session = queue->driver->session;
    return session && (session->hidden_images || meter_wants(&session->meter, queue));
}

struct errand *escort_prepare(struct queue *queue, struct submission *batch, struct arena *arena)
{
    uint32_t count = submission_buffer_count(batch);
    if (!escort_is_needed(queue) || !count)
        return NULL;
    struct session *session = queue->driver->session;
    const struct search *search = find_hidden(session, batch);
    bool measures = meter_wants(&session->meter, queue);
    struct errand *errand = (measures || search->found.count) && !submission_is_protected(batch)
                                ? errand_begin(queue)
                                : NULL;
    // A family that takes an image with no transfer may find anything there, so it may lift too.
    VECTOR_EACH(image, &search->found)
        if (errand)
            lift(errand, *image);
        else
            overlay_forget(*image);
    bool is_replaced = errand && measures && meter_record(&session->meter, errand, batch);
    if (!errand || !errand_end(errand)) {
        if (measures)
            meter_miss(&session->meter);
        return NULL;
    }
    *batch = submission_surround(batch, errand->commands, !is_replaced,
                                 errand->has_later_commands ? errand->later_commands : NULL, arena);
    return errand;
}

void escort_finish(struct errand *errand)
{
    errand_submit(errand, NULL);
}

void escort_lift_now(struct queue *entered, struct screen_image *image)
{
    if (!image || !image->hidden.width)
        return;
    struct queue *queue = queue_in_family(entered, image->hidden_by);
    queue_borrow(entered, queue);
    struct errand *errand = errand_begin(queue);
    if (errand) {
        lift(errand, image);
        VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                             .pCommandBuffers = &errand->commands};
        if (errand_end(errand) && errand_submit(errand, &info))
            queue_finish(queue);
    }
    queue_give_back(entered, queue);
}

void escort_before_capture(struct queue *queue, const struct submission *batch)
{
    const struct session *session = queue->driver->session;
    if (!session)
        return;
    const struct search *search = find_hidden(session, batch);
    VECTOR_EACH(image, &search->found)
        escort_lift_now(queue, *image);
}
