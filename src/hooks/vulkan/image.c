#include "hooks/vulkan/image.h"

#include <inttypes.h>
#include <string.h>

#include "hooks/stream.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/memory.h"
#include "vulkan/digest.h"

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

void *image_read(struct object *image, const struct transfer_image *part, struct transfer *transfer)
{
    void *texels = transfer ? malloc(transfer_image_size(part)) : NULL;
    if (texels && (part->layout == VK_IMAGE_LAYOUT_PREINITIALIZED
                       ? read_rows(image, part, texels)
                       : !transfer_read_image(transfer, part, texels)))
        return texels;
    if (transfer)
        stream_incomplete("Image %" PRIu64 " could not be read", image->id);
    free(texels);
    return NULL;
}

// Sends a part if it is new, or differs from what a replay has. With no flags, only notes it.
static void send_part(struct object *image, size_t index, struct transfer *transfer, unsigned flags)
{
    struct transfer_image part = layouts_part(image, index);
    void *texels = image_read(image, &part, transfer);
    if (!texels)
        return;
    uint64_t size = transfer_image_size(&part), *hashes = TRACKED(image)->resource.hashes;
    uint64_t hash = hashes ? digest_hash(texels, size) : 0;
    if (flags && (!hashes || hashes[index] != hash))
        EMIT(flags, dsVkTexels, LINKED(VkImage, image), part.aspect, part.level, part.layer, size,
             texels);
    if (hashes)
        hashes[index] = hash;
    free(texels);
}

static void save(struct object *image, struct transfer *transfer)
{
    struct tracked *tracked = TRACKED(image);
    const VkImageLayout *layouts = layouts_of(image);
    size_t count = layouts_count(image);
    tracked->saved_in = capture_epoch();
    free(tracked->resource.hashes);
    tracked->resource.hashes = is_open_to_host(image, VK_IMAGE_LAYOUT_GENERAL)
                                   ? memory_allocate(count * sizeof(uint64_t))
                                   : NULL;
    EMIT(CALL_PROLOGUE, dsVkLayouts, LINKED(VkImage, image), (uint32_t)count, layouts);
    // A transient attachment cannot be copied, and is not meant to outlast a pass.
    if (image_info(image)->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT)
        return;
    for (size_t i = 0; i < count && stream_is_open(); i++)
        if (layout_is_defined(layouts[i]) || is_open_to_host(image, layouts[i]))
            send_part(image, i, transfer, CALL_PROLOGUE);
}

static void look_for_changes(struct object *image, struct transfer *transfer, unsigned flags)
{
    for (size_t i = 0; TRACKED(image)->resource.hashes && i < layouts_count(image); i++)
        if (is_open_to_host(image, layouts_of(image)[i]) && memory_is_exposed(image->memory))
            send_part(image, i, transfer, flags);
}

void image_before_use(struct object *image, struct transfer *transfer)
{
    if (TRACKED(image)->saved_in != capture_epoch())
        save(image, transfer);
    else
        look_for_changes(image, transfer, CALL_HIDDEN);
}

void image_after_change(struct object *image, struct transfer *transfer)
{
    look_for_changes(image, transfer, 0);
}

// Programs often get away with counting on what they discard, so it is mostly kept. But samples are
// costly, and a change to an aliased image's layout may harm the one that has its memory now.
void image_before_change(const struct layout_change *change)
{
    struct object *image = change->image;
    if (change->from == VK_IMAGE_LAYOUT_UNDEFINED && TRACKED(image)->saved_in != capture_epoch() &&
        (image_info(image)->samples > 1 || memory_is_aliased(image)))
        layouts_set(image, change->range, VK_IMAGE_LAYOUT_UNDEFINED);
}
