#include "replay/vulkan/resources.h"

#include <stdio.h>

static const char *const listed_kinds[KIND_COUNT] = {
    [KIND_BUFFER] = "buffer",
    [KIND_BUFFER_VIEW] = "buffer view",
    [KIND_DESCRIPTOR_SET] = "descriptor set",
    [KIND_FRAMEBUFFER] = "framebuffer",
    [KIND_IMAGE] = "image",
    [KIND_IMAGE_VIEW] = "image view",
    [KIND_PIPELINE] = "pipeline",
    [KIND_QUERY_POOL] = "query pool",
    [KIND_RENDER_PASS] = "render pass",
    [KIND_SAMPLER] = "sampler",
    [KIND_SHADER_MODULE] = "shader",
};

static void describe_image(const struct object *image, struct replay_resource *resource)
{
    const VkImageCreateInfo *info = image_info(image);
    const struct format *format = format_find(info->format);
    resource->width = info->extent.width;
    resource->height = info->extent.height;
    resource->depth = MAXIMUM(info->extent.depth, info->arrayLayers);
    resource->levels = info->mipLevels;
    resource->samples = info->samples;
    if (!format)
        return;
    (void)snprintf(resource->format, sizeof(resource->format), "%s", format->name);
    ARRAY_EACH(part, format->parts)
        for (uint32_t level = 0; part->aspect && level < info->mipLevels; level++)
            resource->bytes +=
                format_size(format, part->aspect,
                            format_extent(format, part->aspect, info->extent, level)) *
                info->arrayLayers * info->samples;
}

// It is of no more use once its memory, its image or its device has gone.
static uint64_t end_of(const struct object *object)
{
    if (!object)
        return UINT64_MAX;
    uint64_t end = ENTITY(object)->deleted_at ?: UINT64_MAX;
    const struct object *parents[] = {object->memory, object->device,
                                      object->kind == KIND_IMAGE_VIEW ? view_image(object) : NULL};
    ARRAY_EACH(parent, parents) {
        uint64_t theirs = end_of(*parent);
        end = MINIMUM(end, theirs);
    }
    return end;
}

void resources_list(const struct replay *replay, replay_resources *resources)
{
    struct map_entry *entries = map_sorted(&replay->entities);
    for (size_t i = 0; i < replay->entities.count; i++) {
        const struct object *object = entries[i].value;
        if (!listed_kinds[object->kind])
            continue;
        uint64_t end = end_of(object);
        struct replay_resource resource = {.id = object->id,
                                           .name = object->id,
                                           .created_at = ENTITY(object)->created_at,
                                           .deleted_at = end == UINT64_MAX ? 0 : end};
        (void)snprintf(resource.kind, sizeof(resource.kind), "%s",
                       object->created_by == COMMAND_dsVkSwapchainImage
                           ? "surface"
                           : listed_kinds[object->kind]);
        (void)snprintf(resource.label, sizeof(resource.label), "%s", object->name ?: "");
        if (object->kind == KIND_BUFFER)
            resource.bytes = buffer_size(object);
        if (object->kind == KIND_IMAGE)
            describe_image(object, &resource);
        VECTOR_PUSH(resources, resource);
    }
    free(entries);
}
