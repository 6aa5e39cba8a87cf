#include "hooks/vulkan/ownership.h"

static bool is_exclusive(const struct object *image)
{
    return image_info(image)->sharingMode == VK_SHARING_MODE_EXCLUSIVE;
}

static bool spans_meet(uint64_t first, uint64_t count, uint64_t other, uint64_t other_count)
{
    return first < other + other_count && other < first + count;
}

// The colour aspect stands for all planes.
static bool ranges_meet(const VkImageSubresourceRange *a, const VkImageSubresourceRange *b)
{
    return (a->aspectMask & b->aspectMask ||
            (a->aspectMask | b->aspectMask) & VK_IMAGE_ASPECT_COLOR_BIT) &&
           spans_meet(a->baseMipLevel, a->levelCount, b->baseMipLevel, b->levelCount) &&
           spans_meet(a->baseArrayLayer, a->layerCount, b->baseArrayLayer, b->layerCount);
}

static void set_owner(struct object *image, size_t index, void *queue)
{
    TRACKED(image)->resource.owners[index] = queue;
}

void ownership_follow(struct queue *queue, const struct layout_change *change)
{
    __auto_type image = &TRACKED(change->image)->resource;
    if (change->from_family != change->to_family)
        image->outside = family_is_outside(change->to_family) ? change->to_family : 0;
    if (!is_exclusive(change->image))
        return;
    for (size_t i = image->releases.count; i--;)
        if (ranges_meet(&image->releases.items[i].range, &change->range))
            VECTOR_SWAP_REMOVE(&image->releases, &image->releases.items[i]);
    if (change->from_family == queue->family && change->to_family != queue->family &&
        change->to_family < VK_QUEUE_FAMILY_FOREIGN_EXT)
        VECTOR_PUSH(&image->releases, *change);
    if (!image->owners)
        image->owners = arena_allocate(&change->image->arena,
                                       layouts_count(change->image) * sizeof(struct queue *));
    layouts_visit(change->image, change->range, set_owner, queue);
}

// One half of a transfer between families.
static VkResult run_barrier(struct queue *present, uint32_t family,
                            const struct layout_change *change)
{
    struct queue *queue = queue_in_family(present, family);
    struct transfer *transfer = queue_borrow(present, queue);
    VkResult result =
        transfer_change_family(transfer, HANDLE(VkImage, change->image), change->range,
                               change->from, change->to, change->from_family, change->to_family)
            ?: transfer_flush(transfer);
    queue_give_back(present, queue);
    return result;
}

static VkResult hand_over(struct queue *present, const struct layout_change *change)
{
    return run_barrier(present, change->from_family, change)
               ?: run_barrier(present, change->to_family, change);
}

static struct layout_change reversed(const struct layout_change *change)
{
    return (struct layout_change){change->image,     change->range,
                                  change->to,        change->from ?: change->to,
                                  change->to_family, change->from_family};
}

static VkResult read_on(struct queue *present, struct queue *queue,
                        const struct transfer_image *part, void *out)
{
    VkResult result = transfer_read_image(queue_borrow(present, queue), part, out);
    queue_give_back(present, queue);
    return result;
}

// Takes a part, and all that must go with it, from one family to another.
static struct layout_change moving(const struct driver *driver, struct object *image,
                                   const struct transfer_image *part, uint32_t from, uint32_t to)
{
    VkFlags aspects = !(part->aspect & (VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT))
                          ? VK_IMAGE_ASPECT_COLOR_BIT
                      : driver->has_separate_layouts ? part->aspect
                                                     : format_find(part->format)->aspects;
    return (struct layout_change){
        image, {aspects, part->level, 1, part->layer, 1}, part->layout, part->layout, from, to};
}

// Only a graphics queue can read depth and samples.
static VkResult read_owned(struct queue *present, struct queue *owner, struct object *image,
                           const struct transfer_image *part, void *out)
{
    VkResult result = read_on(present, owner, part, out);
    struct queue *able = queue_for_graphics(present->driver);
    if (result != VK_ERROR_FEATURE_NOT_PRESENT || !able || able->family == owner->family)
        return result;
    if (!is_exclusive(image))
        return read_on(present, able, part, out);
    struct layout_change there = moving(present->driver, image, part, owner->family, able->family);
    struct layout_change back = reversed(&there);
    if ((result = hand_over(present, &there)))
        return result;
    result = read_on(present, able, part, out);
    return hand_over(present, &back) ?: result;
}

// A driver may have to convert what another process or API has, as it is acquired and released.
static VkResult read_outside(struct queue *queue, struct object *image,
                             const struct transfer_image *part, void *out)
{
    struct layout_change here =
        moving(queue->driver, image, part, TRACKED(image)->resource.outside,
               is_exclusive(image) ? queue->family : VK_QUEUE_FAMILY_IGNORED);
    struct layout_change back = reversed(&here);
    VkResult result = run_barrier(queue, queue->family, &here);
    if (result)
        return result;
    result = read_owned(queue, queue, image, part, out);
    return run_barrier(queue, queue->family, &back) ?: result;
}

VkResult ownership_read(struct queue *queue, struct object *image,
                        const struct transfer_image *part, void *out)
{
    __auto_type state = &TRACKED(image)->resource;
    if (state->outside)
        return read_outside(queue, image, part, out);
    VkImageSubresourceRange range = {part->aspect, part->level, 1, part->layer, 1};
    VECTOR_EACH(release, &state->releases) {
        struct queue *taker = queue_in_family(queue, release->to_family);
        // There is no way back to a preinitialised layout.
        if (!ranges_meet(&release->range, &range) || taker->family != release->to_family ||
            release->from == VK_IMAGE_LAYOUT_PREINITIALIZED)
            continue;
        // We make the acquire that the program has yet to, and then give the image back to be
        // released again.
        struct layout_change back = reversed(release);
        VkResult result = run_barrier(queue, release->to_family, release);
        if (result)
            return result;
        result = read_owned(queue, taker, image, part, out);
        return hand_over(queue, &back) ?: run_barrier(queue, release->from_family, release) ?: result;
    }
    const struct queue *owner =
        state->owners ? state->owners[layouts_index(image, part->aspect, part->level, part->layer)]
                      : NULL;
    return read_owned(queue, owner ? queue_in_family(queue, owner->family) : queue, image, part,
                      out);
}
