// Vulkan's own objects and structures, as nodes.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "calls/enums.h"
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

// "pClearValues" becomes "clear_values".
static void spell(const char *name, char *out, size_t size)
{
    size_t length = 0;
    name += name[0] == 'p' && isupper((unsigned char)name[1]);
    for (const char *at = name; *at && length + 2 < size; at++) {
        if (at > name && isupper((unsigned char)*at) && !isupper((unsigned char)at[-1]))
            out[length++] = '_';
        out[length++] = (char)tolower((unsigned char)*at);
    }
    out[length] = 0;
}

static void write_mask(struct tree *tree, const char *name, const char *group, uint64_t mask)
{
    struct bytes words = {0};
    for (uint64_t bit = 1; bit && bit <= mask; bit <<= 1)
        if (mask & bit)
            bytes_print(&words, "%s%s", words.size ? " | " : "",
                        enum_name(group, VALUE_BITS, bit) ?: "?");
    tree_words(tree, name, tree_usual(!mask), "%s", mask ? (char *)words.data : "0");
    bytes_release(&words);
}

static void write_item(struct sections *sections, const struct member *member, const char *name,
                       const void *item)
{
    struct tree *tree = sections->tree;
    enum value_type type = member->parameter.type;
    if (member->shape) {
        tree_open(tree, "%s", name);
        sections_structure(sections, member->shape, item);
        tree_close(tree);
        return;
    }
    if (member->size > sizeof(uint64_t)) {
        tree_digest(tree, name, 0, item, member->size);
        return;
    }
    uint64_t value = member_load(member, item);
    if (member->kind >= KIND_FIRST_OBJECT)
        sections_object(sections, name, 0, OBJECT(value));
    else if (type == VALUE_ENUM)
        tree_enumerant(tree, name, strstr(name, "filter") ? 0 : tree_usual(!value),
                       member->parameter.group, value);
    else if (type == VALUE_BITS || type == VALUE_BITS64)
        write_mask(tree, name, member->parameter.group, value);
    else if (type <= VALUE_BOOL)
        tree_numbers(tree, name, tree_usual(!value), (struct tree_numbers){type, 1, .columns = 1},
                     &value);
}

void sections_structure(struct sections *sections, const struct shape *shape, const void *source)
{
    struct tree *tree = sections->tree;
    SHAPE_EACH(member, shape) {
        uint64_t count = 0;
        char name[128];
        spell(member->parameter.name, name, sizeof(name));
        if (member->form == MEMBER_CHAIN) {
            sections_chain(sections, ((const struct chain_link *)source)->next);
            continue;
        }
        const char *items = member_items(member, source, &count);
        if (!items || !count || member->form == MEMBER_STRING ||
            member->kind == KIND_COMMAND_BUFFER)
            continue;
        enum value_type type = member->parameter.type;
        if (member->form == MEMBER_PLAIN || member->parameter.flags & PARAMETER_SINGLE) {
            write_item(sections, member, name, items);
        } else if (!member->shape && !member->kind && type < VALUE_BOOL &&
                   member->size == value_size(type) && count <= TREE_STORAGE_ELEMENTS) {
            tree_numbers(tree, name, 0, (struct tree_numbers){type, 1, 1, .count = (uint32_t)count},
                         items);
        } else if (!member->shape && !member->kind) {
            tree_digest(tree, name, 0, items, count * member->size);
        } else {
            tree_open_list(tree, name);
            for (uint64_t i = 0; i < count; i++) {
                (void)snprintf(name, sizeof(name), "%" PRIu64, i);
                write_item(sections, member, name, items + i * member->size);
            }
            tree_close(tree);
        }
    }
}

// The rest of the chain is written inside its first link.
void sections_chain(struct sections *sections, const void *chain)
{
    const struct shape *shape =
        chain ? shape_tagged(((const struct chain_link *)chain)->tag) : NULL;
    if (!shape)
        return;
    tree_open(sections->tree, "%s", shape->name);
    sections_structure(sections, shape, chain);
    tree_close(sections->tree);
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
