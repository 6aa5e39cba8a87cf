#include "hooks/vulkan/image.h"

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "hooks/stream.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/memory.h"
#include "hooks/vulkan/ownership.h"

// The host may write to these two layouts of a linear image.
static bool is_open_to_host(const struct object *image, VkImageLayout layout)
{
    return image_info(image)->tiling == VK_IMAGE_TILING_LINEAR && image->memory &&
           memory_is_host_visible(image->memory) &&
           (layout == VK_IMAGE_LAYOUT_GENERAL || layout == VK_IMAGE_LAYOUT_PREINITIALIZED);
}

// The device cannot read a preinitialised image without changing its layout for good.
static bool read_rows(const struct object *image, const struct transfer_image *part, char *out)
{
    const struct driver *driver = tracked_driver(image);
    const struct format *format = format_find(part->format);
    VkSubresourceLayout layout;
    driver->call.vkGetImageSubresourceLayout(
        driver->handle, part->image, &(VkImageSubresource){part->aspect, part->level, part->layer},
        &layout);
    VkExtent3D extent = format_extent(format, part->aspect, part->extent, part->level);
    uint64_t row = format_size(format, part->aspect, (VkExtent3D){extent.width, 1, 1});
    uint64_t rows = (extent.height + format->block.height - 1) / format->block.height;
    uint64_t start = image->offset + layout.offset;
    uint64_t size = (extent.depth - 1) * layout.depthPitch + (rows - 1) * layout.rowPitch + row;
    char *data = malloc(size);
    bool worked = data && memory_peek(image->memory, (struct range){start, start + size}, data);
    for (uint64_t z = 0; worked && z < extent.depth; z++)
        for (uint64_t y = 0; y < rows; y++, out += row)
            memcpy(out, data + z * layout.depthPitch + y * layout.rowPitch, row);
    free(data);
    return worked;
}

void *image_read(struct object *image, const struct transfer_image *part, struct queue *queue)
{
    if (TRACKED(image)->is_unreadable && part->layout != VK_IMAGE_LAYOUT_PREINITIALIZED) {
        stream_incomplete("Image %" PRIu64
                          " could not be read, because the driver allows no copy from it",
                          image->id);
        return NULL;
    }
    void *texels = queue ? malloc(transfer_image_size(part)) : NULL;
    if (texels && (part->layout == VK_IMAGE_LAYOUT_PREINITIALIZED
                       ? read_rows(image, part, texels)
                       : !ownership_read(queue, image, part, texels)))
        return texels;
    if (queue)
        stream_incomplete("Image %" PRIu64 " could not be read", image->id);
    free(texels);
    return NULL;
}

// Sends a part if it is new, or differs from what a replay has.
static void send_part(struct object *image, size_t index, struct queue *queue, unsigned flags)
{
    struct transfer_image part = layouts_part(image, index);
    void *texels = image_read(image, &part, queue);
    if (!texels)
        return;
    uint64_t size = transfer_image_size(&part), *hashes = TRACKED(image)->resource.hashes;
    uint64_t hash = hashes ? hash_bytes(texels, size) : 0;
    if (!hashes || hashes[index] != hash)
        EMIT(flags, dsVkTexels, LINKED(VkImage, image), part.aspect, part.level, part.layer, size,
             texels);
    if (hashes)
        hashes[index] = hash;
    free(texels);
}

static bool is_aliased(const struct object *image)
{
    return memory_next_alias(image, &(size_t){0});
}

// Whether what it holds means anything to a resource that has the same bytes.
static bool can_share(const struct object *image)
{
    return image_info(image)->tiling == VK_IMAGE_TILING_LINEAR ||
           image_info(image)->flags & VK_IMAGE_CREATE_ALIAS_BIT;
}

// Whether another image has taken its memory over. To change its layout then could harm that one.
static bool is_displaced(const struct object *image)
{
    size_t place = 0;
    for (const struct tracked *other; (other = memory_next_alias(image, &place));)
        if (other->object.kind == KIND_IMAGE &&
            other->resource.discarded_at > TRACKED(image)->resource.discarded_at &&
            !(can_share(image) && can_share(&other->object)))
            return true;
    return false;
}

// It is undefined only to us until it is acquired, and may hold what another process or API drew.
static bool is_external(const struct object *image)
{
    return CHAINED(image_info(image)->pNext, EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
}

// A dispatch may write only some of an image, whose proof then depends on what happened to be
// there.
static void save_undefined(struct object *image, size_t index, struct queue *queue)
{
    struct transfer_image part = layouts_part(image, index);
    VkImageSubresourceRange range = {part.aspect, part.level, 1, part.layer, 1};
    if (!queue || !(image_info(image)->usage & VK_IMAGE_USAGE_STORAGE_BIT) ||
        part.aspect != VK_IMAGE_ASPECT_COLOR_BIT || part.samples > 1 || is_aliased(image) ||
        is_external(image) ||
        transfer_change_layout(queue->transfer, part.image, range, VK_IMAGE_LAYOUT_UNDEFINED,
                               VK_IMAGE_LAYOUT_GENERAL) ||
        transfer_flush(queue->transfer))
        return;
    layouts_of(image)[index] = VK_IMAGE_LAYOUT_GENERAL;
    send_part(image, index, queue, CALL_PROLOGUE);
    layouts_of(image)[index] = VK_IMAGE_LAYOUT_UNDEFINED;
}

static void save(struct object *image, struct queue *queue)
{
    struct tracked *tracked = TRACKED(image);
    VkImageLayout *layouts = layouts_of(image);
    size_t count = layouts_count(image);
    tracked->saved_in = capture_epoch();
    free(tracked->resource.hashes);
    tracked->resource.hashes = is_open_to_host(image, VK_IMAGE_LAYOUT_GENERAL)
                                   ? memory_allocate(count * sizeof(uint64_t))
                                   : NULL;
    if (is_displaced(image))
        memset(layouts, 0, count * sizeof(*layouts));
    EMIT(CALL_PROLOGUE, dsVkLayouts, LINKED(VkImage, image), (uint32_t)count, layouts);
    // A transient attachment cannot be copied, and is not meant to outlast a pass.
    if (image_info(image)->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT)
        return;
    // Shared bytes may have changed since the capture began, through the other resource.
    unsigned flags = can_share(image) && is_aliased(image) ? CALL_HIDDEN : CALL_PROLOGUE;
    for (size_t i = 0; i < count && stream_is_open(); i++)
        if (layout_is_defined(layouts[i]) || is_open_to_host(image, layouts[i]))
            send_part(image, i, queue, flags);
        else if (layouts[i] == VK_IMAGE_LAYOUT_UNDEFINED)
            save_undefined(image, i, queue);
}

static bool is_exposed(struct object *image, size_t index)
{
    return TRACKED(image)->resource.hashes && is_open_to_host(image, layouts_of(image)[index]) &&
           memory_is_exposed(image->memory);
}

void image_before_use(struct object *image, struct queue *queue)
{
    if (TRACKED(image)->saved_in != capture_epoch()) {
        save(image, queue);
        return;
    }
    for (size_t i = 0; TRACKED(image)->resource.hashes && i < layouts_count(image); i++)
        if (is_exposed(image, i))
            send_part(image, i, queue, CALL_HIDDEN);
}

void *image_read_changed(struct object *image, size_t index, struct queue *queue,
                         struct threads *threads)
{
    struct transfer_image part = layouts_part(image, index);
    void *texels = image_read(image, &part, queue);
    if (!texels || !is_exposed(image, index))
        return texels;
    uint64_t size = transfer_image_size(&part), hash = hash_bytes(texels, size);
    if (hash != TRACKED(image)->resource.hashes[index] && threads_have_run(threads)) {
        struct patch patch = {0};
        patch_add_run(&patch, (struct range){0, size}, texels);
        EMIT(CALL_HIDDEN, dsVkDoubt, .length = size, .image = LINKED(VkImage, image),
             .part = (uint32_t)index, .size = patch.runs.size, .patch = patch.runs.data);
        bytes_release(&patch.runs);
    }
    TRACKED(image)->resource.hashes[index] = hash;
    return texels;
}

void image_after_change(struct object *image, const range_set *done, struct queue *queue,
                        struct threads *threads)
{
    for (size_t i = 0; TRACKED(image)->resource.hashes && i < layouts_count(image); i++)
        if (is_exposed(image, i) && !ranges_overlap(done, (struct range){i, i + 1}))
            free(image_read_changed(image, i, queue, threads));
}

void image_follow(const struct layout_change *change)
{
    static uint64_t discards;
    if (change->from == change->to && !layout_change_is_arrival(change))
        return;
    if (change->from == VK_IMAGE_LAYOUT_UNDEFINED)
        TRACKED(change->image)->resource.discarded_at = ++discards;
    layouts_set(change->image, change->range, change->to);
}

static void send_again(struct object *image, size_t index, void *queue)
{
    if (layout_is_defined(layouts_of(image)[index]))
        send_part(image, index, queue, CALL_HIDDEN);
}

void image_before_change(const struct layout_change *change, struct queue *queue)
{
    struct object *image = change->image;
    bool is_saved = TRACKED(image)->saved_in == capture_epoch();
    if (!tracked_is_alive(image))
        return;
    // Another process or API may have written to it, and changed its layout.
    if (layout_change_is_arrival(change)) {
        TRACKED(image)->resource.outside = change->from_family;
        if (layout_is_defined(change->from))
            layouts_set(image, change->range, change->from);
        if (is_saved)
            layouts_visit(image, change->range, send_again, queue);
    }
    // Programs often get away with counting on what they discard, so it is mostly kept. But samples
    // are costly, and an aliased image's bytes may be another's by now.
    if (!is_saved && change->from == VK_IMAGE_LAYOUT_UNDEFINED && change->to != change->from &&
        (image_info(image)->samples > 1 || is_aliased(image)))
        layouts_set(image, change->range, VK_IMAGE_LAYOUT_UNDEFINED);
}
