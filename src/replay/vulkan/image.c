#include "replay/vulkan/image.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/srgb.h"
#include "replay/choice.h"
#include "replay/vulkan/contents.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/pictures.h"
#include "replay/vulkan/target.h"
#include "replay/vulkan/texels/aim.h"
#include "replay/vulkan/texels/unresolved.h"
#include "vulkan/operands.h"

static const VkImageAspectFlagBits aspect_bits[ASPECT_COUNT] = {
    [ASPECT_COLOR] = VK_IMAGE_ASPECT_COLOR_BIT,     [ASPECT_DEPTH] = VK_IMAGE_ASPECT_DEPTH_BIT,
    [ASPECT_STENCIL] = VK_IMAGE_ASPECT_STENCIL_BIT, [ASPECT_PLANE_0] = VK_IMAGE_ASPECT_PLANE_0_BIT,
    [ASPECT_PLANE_1] = VK_IMAGE_ASPECT_PLANE_1_BIT, [ASPECT_PLANE_2] = VK_IMAGE_ASPECT_PLANE_2_BIT,
};

struct reading {
    struct replay *replay;
    const struct image_question *asked;
    struct target source;
    const VkImageViewCreateInfo *view; // if one was named
    struct image_facts facts;
    struct region region;
    struct image image;
};

static bool lacks_memory(const struct reading *reading)
{
    return FAIL(reading->replay->error, ERROR_LIMIT,
                "There is not enough memory to show resource %" PRIu64 ".",
                reading->facts.place.resource);
}

// The image comes with the first sample.
static bool average(const struct format *format, const char *texels, size_t sample_size,
                    uint32_t samples, struct image *image)
{
    size_t count = (size_t)image->width * image->height * 4;
    double *sums = calloc(count, sizeof(*sums));
    bool worked = sums;
    for (uint32_t index = 0; worked && index < samples; index++) {
        struct image sample = {.width = image->width, .height = image->height};
        worked =
            format_decode(format, VK_IMAGE_ASPECT_COLOR_BIT, texels + index * sample_size, &sample);
        for (size_t i = 0; worked && i < count; i++)
            sums[i] += format->is_srgb && i % 4 < 3 ? srgb_to_linear(image_value(&sample, i))
                                                    : image_value(&sample, i);
        free(sample.pixels);
    }
    for (size_t i = 0; worked && i < count; i++) {
        double mean =
            format->is_srgb && i % 4 < 3 ? srgb_from_linear(sums[i] / samples) : sums[i] / samples;
        if (image->storage == IMAGE_BYTES) // a tie goes up, whatever the sum has lost
            ((uint8_t *)image->pixels)[i] = (uint8_t)lround(mean * 255 + 1e-9);
        else
            ((float *)image->pixels)[i] = (float)mean;
    }
    free(sums);
    return worked;
}

// A resolve averages colours. Of integers, depth and stencil it takes the first sample.
static bool decode_samples(struct reading *reading, const struct format *format,
                           const struct transfer_image *part, const char *texels)
{
    struct image *image = &reading->image;
    size_t sample_size = transfer_image_size(part) / reading->facts.samples;
    uint32_t sample = reading->asked->sample;
    return format_decode(format, part->aspect, texels + (sample ? sample - 1 : 0) * sample_size,
                         image) &&
           (sample || reading->facts.samples == 1 || part->aspect != VK_IMAGE_ASPECT_COLOR_BIT ||
            image_is_integer(image) ||
            average(format, texels, sample_size, reading->facts.samples, image));
}

static const struct format *decompressed(const struct format *format)
{
    bool is_wide = strstr(format->name, "FLOAT") || strstr(format->name, "SNORM") ||
                   strstr(format->name, "EAC");
    return format_find(is_wide           ? VK_FORMAT_R32G32B32A32_SFLOAT
                       : format->is_srgb ? VK_FORMAT_R8G8B8A8_SRGB
                                         : VK_FORMAT_R8G8B8A8_UNORM);
}

static bool is_plain_color(const struct format *format)
{
    return format && format->aspects == VK_IMAGE_ASPECT_COLOR_BIT && format->block.width == 1;
}

// A view may give the same bytes another meaning.
static const struct format *meant_format(const struct reading *reading, const struct format *own)
{
    const struct format *viewed = reading->view ? format_find(reading->view->format) : NULL;
    return is_plain_color(own) && is_plain_color(viewed) &&
                   viewed->parts[0].block_size == own->parts[0].block_size
               ? viewed
               : own;
}

static void keep_columns(struct image *image, uint32_t first, uint32_t count)
{
    size_t size = image_size(image) / image->width / image->height;
    char *pixels = image->pixels;
    for (size_t row = 0; count < image->width && row < image->height; row++)
        memmove(pixels + row * count * size, pixels + (row * image->width + first) * size,
                count * size);
    image->width = count;
}

static bool read_part(struct reading *reading, const struct format *own, struct transfer_image part,
                      uint32_t slice)
{
    const struct object *object = reading->source.image;
    struct transfer *transfer = ENTITY(object->device)->device->transfer;
    const struct format *format = own->is_compressed ? decompressed(own) : own;
    // The two texels of a 4:2:2 block are copied together.
    struct region region = reading->region;
    uint32_t block = format->block.width, extra = region.x % block;
    uint32_t width = (extra + region.width + block - 1) / block * block;
    part.box_offset = (VkOffset3D){(int32_t)(region.x - extra), (int32_t)region.y, (int32_t)slice};
    part.box_extent =
        (VkExtent3D){MINIMUM(width, reading->facts.width - (region.x - extra)), region.height, 1};
    struct image *image = &reading->image;
    *image = (struct image){.width = part.box_extent.width, .height = region.height};
    char *texels = malloc(own->is_compressed ? format_size(format, part.aspect, part.box_extent)
                                             : transfer_image_size(&part));
    if (!texels)
        return lacks_memory(reading);
    VkResult result = own->is_compressed
                          ? transfer_read_decompressed(transfer, &part, format->format, texels)
                          : transfer_read_image(transfer, &part, texels);
    bool worked = replay_check(reading->replay, result, "reading an image") &&
                  (decode_samples(reading, format, &part, texels) || lacks_memory(reading));
    free(texels);
    if (worked)
        keep_columns(image, extra, region.width);
    (void)snprintf(image->format, sizeof(image->format), "%s", own->name);
    // A window's alpha is not shown.
    if (object->created_by == COMMAND_dsVkSwapchainImage)
        image->channels = MINIMUM(image->channels, 3);
    return worked;
}

// Of `total`, those from `first` on, up to `count`.
static uint32_t within(uint32_t total, uint32_t first, uint32_t count)
{
    return first < total ? MINIMUM(total - first, count) : 0;
}

// Within the view if there is one, and then in the image's own terms.
static bool choose(struct reading *reading, const struct format *format)
{
    const VkImageCreateInfo *info = image_info(reading->source.image);
    const VkImageViewCreateInfo *view = reading->view;
    VkImageSubresourceRange range =
        view ? view->subresourceRange : (VkImageSubresourceRange){0, 0, UINT32_MAX, 0, UINT32_MAX};
    struct image_facts *facts = &reading->facts;
    struct error *error = reading->replay->error;
    for (uint32_t aspect = ASPECT_COUNT; aspect--;) {
        facts->aspects |= format->aspects & aspect_bits[aspect] ? 1U << aspect : 0;
        if (format->aspects & reading->source.aspects & aspect_bits[aspect])
            facts->aspect = aspect;
    }
    facts->place = (struct picture_place){
        reading->asked->place.resource ?: reading->source.image->id,
        reading->source.level - range.baseMipLevel, reading->source.layer - range.baseArrayLayer};
    uint32_t levels = within(MINIMUM(info->mipLevels, 31), range.baseMipLevel, range.levelCount);
    if (!choice_level(reading->asked, (1U << MAXIMUM(levels, 1)) - 1, facts, error) ||
        !choice_aspect(reading->asked, facts, error))
        return false;
    facts->place.level += range.baseMipLevel;
    VkExtent3D extent =
        format_extent(format, aspect_bits[facts->aspect], info->extent, facts->place.level);
    facts->is_volume = info->imageType == VK_IMAGE_TYPE_3D;
    facts->is_cube = (info->flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) != 0;
    facts->samples = MAXIMUM(info->samples, 1);
    facts->width = extent.width;
    facts->height = extent.height;
    uint32_t layers = facts->is_volume ? extent.depth : info->arrayLayers;
    bool has_all = view && view->viewType == VK_IMAGE_VIEW_TYPE_3D;
    facts->layers = has_all ? layers : within(layers, range.baseArrayLayer, range.layerCount);
    if (!choice_layer(reading->asked, facts, error))
        return false;
    facts->place.resource = reading->source.image->id;
    facts->place.layer += range.baseArrayLayer;
    facts->levels = info->mipLevels;
    facts->layers = layers;
    return choice_region(reading->asked, facts, &reading->region, error);
}

static bool read_source(struct reading *reading)
{
    struct replay *replay = reading->replay;
    struct object *object = reading->source.image;
    const struct image_facts *facts = &reading->facts;
    const struct format *format = format_find(image_info(object)->format);
    if (!format)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Image %" PRIu64 " has a format that Drawscope does not know.", object->id);
    if (!choose(reading, format) ||
        (reading->asked->moment.event &&
         !unresolved_seek(replay, (struct place){object, facts->place.level, facts->place.layer})))
        return false;
    if (!ENTITY(object)->first_layouts)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "No command in the capture uses image %" PRIu64
                    ", so its contents were not kept.",
                    object->id);
    if (!make_object(replay, object))
        return false;
    size_t index = layouts_index(object, aspect_bits[facts->aspect], facts->place.level,
                                 facts->is_volume ? 0 : facts->place.layer);
    if (index == SIZE_MAX || layouts_of(object)[index] == VK_IMAGE_LAYOUT_UNDEFINED)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Image %" PRIu64
                    " holds nothing at that event: its layout is undefined. Choose a later one.",
                    object->id);
    return read_part(reading, meant_format(reading, format), pictures_part(object, index),
                     facts->is_volume ? facts->place.layer : 0);
}

bool image_read(struct replay *replay, struct target target, struct image *image)
{
    struct reading reading = {replay, &(struct image_question){.aspect = ASPECT_FIRST},
                              .source = target};
    bool worked = read_source(&reading);
    *image = reading.image;
    return worked;
}

// It is one row.
static bool read_buffer_view(struct reading *reading, const struct object *view)
{
    const VkBufferViewCreateInfo *info = view->info;
    const struct format *format = format_find(info->format);
    struct object *buffer = OBJECT(info->buffer);
    struct replay *replay = reading->replay;
    if (!buffer || !is_plain_color(format))
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Buffer view %" PRIu64 " has no buffer, or no format that can be shown.",
                    view->id);
    struct range range = operands_range(buffer, info->offset, info->range);
    uint64_t size = format->parts[0].block_size, width = (range.end - range.start) / size;
    struct region region;
    if (!choice_row(reading->asked, view->id, width, &reading->facts, &region, replay->error))
        return false;
    range.start += region.x * size;
    range.end = range.start + region.width * size;
    reading->image = (struct image){.width = region.width, .height = 1};
    void *texels = malloc(region.width * size);
    range_set unknown = {0};
    bool worked = (texels || lacks_memory(reading)) &&
                  contents_read(replay, buffer, range, texels, &unknown) &&
                  (!unknown.count || FAIL(replay->error, ERROR_NO_IMAGE,
                                          "The capture does not hold all of buffer view %" PRIu64
                                          ". Capture again with --all-buffers.",
                                          view->id)) &&
                  (format_decode(format, VK_IMAGE_ASPECT_COLOR_BIT, texels, &reading->image) ||
                   lacks_memory(reading));
    VECTOR_RELEASE(&unknown);
    free(texels);
    return worked;
}

static bool read_resource(struct reading *reading)
{
    struct replay *replay = reading->replay;
    uint64_t resource = reading->asked->place.resource;
    struct object *object = map_get(&replay->entities, resource);
    if (object && object->kind == KIND_BUFFER_VIEW)
        return execute_seek(replay, reading->asked->moment) && read_buffer_view(reading, object);
    reading->source.image = object;
    if (object && object->kind == KIND_IMAGE_VIEW) {
        reading->source = target_of_view(object);
        reading->view = object->info;
    }
    if (!reading->source.image || reading->source.image->kind != KIND_IMAGE)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Resource %" PRIu64 " is a %s, so there is no image of it.", resource,
                    object ? kind_table[object->kind].name : "nothing");
    return execute_seek(replay, reading->asked->moment) && read_source(reading);
}

bool image_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct reading reading = {replay, .asked = question};
    bool worked = reading.asked->place.resource
                      ? read_resource(&reading)
                      : aim_seek(replay, reading.asked, &reading.source) && read_source(&reading);
    if (worked) {
        image_pack(&reading.image);
        choice_answer(answer, reading.image, reading.facts);
    } else {
        free(reading.image.pixels);
    }
    return worked;
}
