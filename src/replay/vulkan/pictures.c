#include "replay/vulkan/pictures.h"

#include <inttypes.h>
#include <string.h>

#include "replay/vulkan/contents.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/needs.h"
#include "replay/vulkan/script.h"

bool pictures_adapt(struct replay *replay, const struct object *image, VkImageCreateInfo *info)
{
    info->initialLayout = VK_IMAGE_LAYOUT_UNDEFINED;
    info->flags &= ~(VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT |
                     VK_IMAGE_CREATE_SPARSE_ALIASED_BIT | VK_IMAGE_CREATE_DISJOINT_BIT |
                     VK_IMAGE_CREATE_PROTECTED_BIT);
    // Drivers differ most in what they offer of linear images, which look the same when tiled.
    if (info->tiling == VK_IMAGE_TILING_LINEAR && needs_check_image(replay, image, info))
        return true;
    info->tiling = VK_IMAGE_TILING_OPTIMAL;
    return needs_check_image(replay, image, info);
}

// A part that the program left undefined is kept in a layout in which we can fill it.
struct transfer_image pictures_part(struct object *image, size_t index)
{
    struct transfer_image part = layouts_part(image, index);
    part.layout = make_layout(part.layout) ?: VK_IMAGE_LAYOUT_GENERAL;
    return part;
}

static bool write_part(struct replay *replay, struct object *image, const struct call *call)
{
    const struct argument *given = call->arguments;
    size_t index = layouts_index(image, (VkImageAspectFlagBits)given[1].value.u,
                                 (uint32_t)given[2].value.u, (uint32_t)given[3].value.u);
    struct transfer_image part =
        index == SIZE_MAX ? (struct transfer_image){0} : pictures_part(image, index);
    if (index == SIZE_MAX || transfer_image_size(&part) != given[4].value.u)
        return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                    "The capture is damaged: it has texels that do not fit image %" PRIu64 ".",
                    image->id);
    const void *texels = script_bulk(replay, call);
    replay->progress->steps++;
    bool written =
        texels &&
        replay_check(replay,
                     transfer_write_image(ENTITY(image->device)->device->transfer, &part, texels),
                     "filling an image");
    script_release_bulk(replay);
    return written;
}

bool pictures_write(struct replay *replay, const struct call *call)
{
    struct entity *image = map_get(&replay->entities, call->arguments[0].value.u);
    if (!image || image->object.kind != KIND_IMAGE)
        return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                    "The capture is damaged: it has texels for no image.");
    bool worked = make_object(replay, &image->object) && write_part(replay, &image->object, call);
    contents_note_image(image);
    return worked;
}

static bool can_clear(const struct format *format)
{
    return !format->is_compressed && format->block.width == 1 &&
           !(format->aspects & VK_IMAGE_ASPECT_PLANE_0_BIT);
}

// Leaves all of it in the general layout.
static bool clear(struct replay *replay, struct device *device, const struct object *image,
                  VkFlags aspects)
{
    if (!device_begin_aside(replay, device))
        return false;
    VkImageSubresourceRange all = {aspects, 0, VK_REMAINING_MIP_LEVELS, 0,
                                   VK_REMAINING_ARRAY_LAYERS};
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .image = HANDLE(VkImage, image), .subresourceRange = all};
    device->call.vkCmdPipelineBarrier(device->aside, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                      VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1,
                                      &barrier);
    if (aspects & VK_IMAGE_ASPECT_COLOR_BIT)
        device->call.vkCmdClearColorImage(device->aside, barrier.image, barrier.newLayout,
                                          &(VkClearColorValue){0}, 1, &all);
    else
        device->call.vkCmdClearDepthStencilImage(device->aside, barrier.image, barrier.newLayout,
                                                 &(VkClearDepthStencilValue){0}, 1, &all);
    return device_end_aside(replay, device);
}

static VkResult settle_part(const struct device *device, struct object *image, size_t index,
                            VkImageLayout from)
{
    const struct format *format = format_find(image_info(image)->format);
    struct transfer_image part = pictures_part(image, index);
    bool is_planar = format->aspects & VK_IMAGE_ASPECT_PLANE_0_BIT;
    bool moves_as_one = is_planar || !device->has_separate_layouts;
    if (moves_as_one && part.aspect != format->parts[0].aspect)
        return VK_SUCCESS;
    VkFlags aspects = is_planar      ? VK_IMAGE_ASPECT_COLOR_BIT
                      : moves_as_one ? format->aspects
                                     : part.aspect;
    return transfer_change_layout(device->transfer, part.image,
                                  (VkImageSubresourceRange){aspects, part.level, 1, part.layer, 1},
                                  from, part.layout);
}

bool pictures_restore(struct replay *replay, struct entity *entity)
{
    struct object *image = &entity->object;
    struct device *device = ENTITY(image->device)->device;
    const struct format *format = format_find(image_info(image)->format);
    size_t count = layouts_count(image);
    for (size_t i = 0; i < count; i++)
        layouts_of(image)[i] =
            entity->first_layouts ? entity->first_layouts[i] : VK_IMAGE_LAYOUT_UNDEFINED;

    bool has_gaps = entity->contents.count < count && !entity->is_shared;
    bool is_cleared = has_gaps && can_clear(format);
    if (is_cleared && !clear(replay, device, image, format->aspects))
        return false;
    VkResult result = VK_SUCCESS;
    for (size_t i = 0; !result && i < count; i++)
        result = settle_part(device, image, i,
                             is_cleared ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_UNDEFINED);
    for (size_t i = 0; !result && has_gaps && !is_cleared && i < count; i++) {
        struct transfer_image part = pictures_part(image, i);
        result = transfer_write_image(device->transfer, &part, NULL);
    }
    if (!replay_check(replay, result, "preparing an image"))
        return false;
    VECTOR_EACH(call, &entity->contents)
        if (!write_part(replay, image, *call))
            return false;
    entity->is_dirty = false;
    return true;
}
