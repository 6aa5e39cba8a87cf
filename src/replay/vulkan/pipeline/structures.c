// Vulkan's own objects and structures, as nodes.
#include <inttypes.h>

#include "replay/structure.h"
#include "replay/texels.h"
#include "replay/vulkan/contents.h"
#include "replay/vulkan/pipeline/sections.h"
#include "replay/vulkan/scope.h"
#include "vulkan/operands.h"

static const char *kind_of(const struct object *object)
{
    switch (object ? object->kind : KIND_COUNT) {
    case KIND_BUFFER:
        return "buffer";
    case KIND_IMAGE:
        return object->created_by == COMMAND_dsVkSwapchainImage ? "surface" : "image";
    case KIND_IMAGE_VIEW:
        return "image view";
    case KIND_SAMPLER:
        return "sampler";
    case KIND_PIPELINE:
        return "pipeline";
    case KIND_SHADER_MODULE:
        return "shader";
    case KIND_RENDER_PASS:
        return "render pass";
    case KIND_FRAMEBUFFER:
        return "framebuffer";
    case KIND_QUERY_POOL:
        return "query pool";
    default:
        return "object";
    }
}

void sections_object(struct sections *sections, const char *name, unsigned flags,
                     const struct object *object)
{
    tree_resource(sections->tree, name, object ? flags : 0,
                  (struct tree_resource){.place.resource = object ? object->id : 0},
                  kind_of(object), object ? object->name : NULL);
}

struct bytes sections_read(struct sections *sections, struct object *buffer, struct range range,
                           uint64_t limit)
{
    uint64_t size = MINIMUM(range.end - range.start, limit);
    struct bytes contents = {malloc(size ?: 1), size, size};
    if (!contents.data && !sections->has_failed)
        error_set(sections->replay->error, ERROR_LIMIT,
                  "There is not enough memory for a buffer of %" PRIu64 " bytes.", size);
    sections->has_failed =
        sections->has_failed || !contents.data || !scope_finish(sections->replay) ||
        !contents_read(sections->replay, buffer, (struct range){range.start, range.start + size},
                       contents.data, NULL);
    if (sections->has_failed)
        contents.size = 0;
    return contents;
}

void sections_buffer(struct sections *sections, struct object *buffer, uint64_t offset,
                     uint64_t size, unsigned flags)
{
    struct tree *tree = sections->tree;
    sections_object(sections, "buffer", flags, buffer);
    if (!buffer)
        return;
    struct range range = operands_range(buffer, offset, size);
    tree_integer(tree, "offset", TREE_INCIDENTAL | tree_usual(!offset), (int64_t)offset);
    tree_integer(tree, "size", TREE_INCIDENTAL, (int64_t)(range.end - range.start));
    if (!pipeline_has_contents(tree->detail))
        return;
    struct bytes contents = sections_read(sections, buffer, range, UINT64_MAX);
    tree_digest(tree, "contents", flags, contents.data, contents.size);
    bytes_release(&contents);
}

void sections_view(struct sections *sections, const char *name, const struct object *view,
                   unsigned aspect, unsigned flags)
{
    struct tree *tree = sections->tree;
    const struct object *image = view_image(view);
    if (!image) {
        sections_object(sections, name, 0, NULL);
        return;
    }
    const VkImageViewCreateInfo *info = view->info;
    const VkImageSubresourceRange *range = &info->subresourceRange;
    const VkImageCreateInfo *whole = image_info(image);
    uint32_t level = MINIMUM(range->baseMipLevel, 31);
    uint32_t levels = MINIMUM(range->levelCount, whole->mipLevels - level);
    uint32_t layers = MINIMUM(range->layerCount, MAXIMUM(whole->arrayLayers, whole->extent.depth) -
                                                     range->baseArrayLayer);
    bool is_volume = info->viewType == VK_IMAGE_VIEW_TYPE_3D;
    if (!aspect && range->aspectMask == VK_IMAGE_ASPECT_STENCIL_BIT)
        aspect = ASPECT_STENCIL;
    tree_resource(tree, name, flags,
                  (struct tree_resource){outputs_place(view), aspect, levels,
                                         .layers = is_volume ? 0 : layers},
                  kind_of(image), image->name);
    sections_object(sections, "view", tree_usual(!view->name), view);
    tree_numbers(tree, "size", 0, (struct tree_numbers){VALUE_U32, is_volume ? 3 : 2, .columns = 1},
                 (uint32_t[]){MAXIMUM(whole->extent.width >> level, 1),
                              MAXIMUM(whole->extent.height >> level, 1),
                              MAXIMUM(whole->extent.depth >> level, 1)});
    tree_enumerant(tree, "format", 0, "VkFormat", info->format);
    tree_enumerant(tree, "type", tree_usual(info->viewType == VK_IMAGE_VIEW_TYPE_2D),
                   "VkImageViewType", info->viewType);
    tree_integer(tree, "samples", tree_usual(whole->samples == 1), whole->samples);
    tree_integer(tree, "level", tree_usual(!level), level);
    tree_integer(tree, "levels", tree_usual(levels == 1), levels);
    tree_integer(tree, "layer", tree_usual(!range->baseArrayLayer), range->baseArrayLayer);
    tree_integer(tree, "layers", tree_usual(layers == 1 || is_volume), layers);
    const VkComponentSwizzle swizzles[] = {info->components.r, info->components.g,
                                           info->components.b, info->components.a};
    char swizzle[5] = "rgba";
    for (unsigned i = 0; i < 4; i++)
        if (swizzles[i] && swizzles[i] <= VK_COMPONENT_SWIZZLE_A)
            swizzle[i] = " 01rgba"[swizzles[i]];
    tree_words(tree, "swizzle", tree_usual(!strcmp(swizzle, "rgba")), "%s", swizzle);
}

static bool hides(const struct member *member)
{
    return member->kind == KIND_COMMAND_BUFFER;
}

static bool write_handle(void *sections, const struct member *member, const char *name,
                         uint64_t value)
{
    if (member->kind >= KIND_FIRST_OBJECT)
        sections_object(sections, name, 0, OBJECT(value));
    return member->kind >= KIND_FIRST_OBJECT;
}

static const struct structure_style style = {hides, write_handle, .respells = true,
                                             .zero_is_usual = true};

void sections_structure(struct sections *sections, const struct shape *shape, const void *source)
{
    structure_write(&(struct structure_writer){sections->tree, &style, sections}, shape, source);
}

void sections_chain(struct sections *sections, const void *chain)
{
    structure_write_chain(&(struct structure_writer){sections->tree, &style, sections}, chain);
}

void sections_call(struct sections *sections)
{
    const struct step *step = sections->merged->step;
    tree_open(sections->tree, "arguments");
    if (sections->action && step && step->arguments &&
        command_table[step->id].flags & COMMAND_RECORDED)
        sections_structure(sections, command_table[step->id].shape, step->arguments);
    tree_close(sections->tree);
}
