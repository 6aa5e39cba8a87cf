// Direct3D's own objects and structures, as nodes.
#include <inttypes.h>
#include <stdio.h>

#include "calls/enums.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/pipeline/sections.h"

// In the words of the capture's own version.
static void append_name(const struct sections *sections, const char *name, struct bytes *out)
{
    bool is_renamed = sections->replay->is_d3d10 && !strncmp(name, "D3D11_", strlen("D3D11_"));
    bytes_print(out, "%s%s", is_renamed ? "D3D10" : "", name + (is_renamed ? strlen("D3D11") : 0));
}

void sections_enumerant(struct sections *sections, const char *name, unsigned flags,
                        const char *group, uint32_t value)
{
    const char *known = enum_name(group, VALUE_ENUM, value);
    struct bytes words = {0};
    if (known)
        append_name(sections, known, &words);
    else
        bytes_print(&words, "%#" PRIx32, value);
    tree_add(sections->tree, TREE_WORDS, name, flags, words.data, words.size);
    bytes_release(&words);
}

static void write_mask(struct sections *sections, const char *name, const char *group,
                       uint32_t mask)
{
    struct bytes words = {0};
    for (uint32_t bit = 1; bit && bit <= mask; bit <<= 1) {
        const char *known = enum_name(group, VALUE_BITS, bit);
        if (!(mask & bit))
            continue;
        bytes_print(&words, "%s", words.size ? " | " : "");
        if (known)
            append_name(sections, known, &words);
        else
            bytes_print(&words, "%#" PRIx32, bit);
    }
    tree_words(sections->tree, name, tree_usual(!mask), "%s", mask ? (char *)words.data : "0");
    bytes_release(&words);
}

// A node has little room for its kind.
static const char *kind_of(const struct object *object)
{
    return !object                  ? "object"
           : object->is_surface     ? "surface"
           : object_is_view(object) ? "view"
                                    : objects_kind_name(object->kind);
}

void sections_object(struct sections *sections, const char *name, unsigned flags,
                     const struct object *object)
{
    tree_resource(sections->tree, name, object ? flags : flags & ~(TREE_READ | TREE_WRITTEN),
                  (struct tree_resource){.place.resource = object_id(object)}, kind_of(object),
                  object ? object->label : NULL);
}

struct bytes sections_read(struct sections *sections, struct bound_range range, uint64_t limit)
{
    uint64_t size = range.buffer ? MINIMUM(range.size, limit) : 0;
    struct bytes contents = {memory_try_large(size), size, size};
    if (!contents.data && !sections->has_failed)
        error_set(sections->replay->error, ERROR_LIMIT,
                  "There is not enough memory for a buffer of %" PRIu64 " bytes.", size);
    sections->has_failed = sections->has_failed || !contents.data ||
                           (size && !contents_read_buffer(sections->replay, range.buffer,
                                                          range.offset, size, contents.data));
    if (sections->has_failed)
        contents.size = 0;
    return contents;
}

void sections_buffer(struct sections *sections, struct bound_range range, unsigned flags)
{
    struct tree *tree = sections->tree;
    sections_object(sections, "buffer", flags, range.buffer);
    if (!range.buffer)
        return;
    tree_integer(tree, "offset", TREE_INCIDENTAL | tree_usual(!range.offset),
                 (int64_t)range.offset);
    tree_integer(tree, "size", TREE_INCIDENTAL, (int64_t)range.size);
    if (!pipeline_has_contents(tree->detail))
        return;
    struct bytes contents = sections_read(sections, range, UINT64_MAX);
    tree_digest(tree, "contents", flags, contents.data, contents.size);
    bytes_release(&contents);
}

static bool shows_stencil(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_X24_TYPELESS_G8_UINT ||
           format == DXGI_FORMAT_X32_TYPELESS_G8X24_UINT;
}

void sections_texture_view(struct sections *sections, const char *name, const struct object *view,
                           enum texels_aspect aspect, unsigned flags)
{
    struct tree *tree = sections->tree;
    if (!view) {
        sections_object(sections, name, 0, NULL);
        return;
    }
    const struct object_view *part = &view->view;
    const struct resource_shape *whole = &part->resource->storage;
    bool is_volume = whole->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
    tree_resource(tree, name, flags,
                  (struct tree_resource){object_view_place(view),
                                         shows_stencil(part->format) ? ASPECT_STENCIL : aspect,
                                         part->levels, .layers = part->layers},
                  kind_of(part->resource), part->resource->label);
    sections_object(sections, "view", 0, view);
    tree_numbers(tree, "size", 0, (struct tree_numbers){VALUE_U32, is_volume ? 3 : 2, .columns = 1},
                 (uint32_t[]){object_side(whole->width, part->first_level),
                              object_side(whole->height, part->first_level),
                              object_side(whole->depth, part->first_level)});
    sections_enumerant(sections, "format", 0, "DXGI_FORMAT", part->format);
    tree_integer(tree, "samples", tree_usual(whole->samples == 1), whole->samples);
    tree_integer(tree, "level", tree_usual(!part->first_level), part->first_level);
    tree_integer(tree, "levels", tree_usual(part->levels == 1), part->levels);
    tree_integer(tree, "layer", tree_usual(!part->first_layer), part->first_layer);
    tree_integer(tree, "layers", tree_usual(part->layers == 1), part->layers);
}

static void write_structure(struct sections *sections, const struct shape *shape,
                            const void *source);

static void write_item(struct sections *sections, const struct member *member, const char *name,
                       const void *item)
{
    struct tree *tree = sections->tree;
    enum value_type type = member->parameter.type;
    if (member->shape) {
        tree_open(tree, "%s", name);
        write_structure(sections, member->shape, item);
        tree_close(tree);
        return;
    }
    uint64_t value = member->size <= sizeof(value) ? member_load(member, item) : 0;
    const struct object *object = member->kind ? objects_find(sections->replay, value) : NULL;
    if (member->kind)
        sections_object(sections, name, 0, object);
    else if (type == VALUE_ENUM)
        sections_enumerant(sections, name, 0, member->parameter.group, (uint32_t)value);
    else if (type == VALUE_BITS)
        write_mask(sections, name, member->parameter.group, (uint32_t)value);
    else if (type <= VALUE_BOOL)
        tree_numbers(tree, name, 0, (struct tree_numbers){type, 1, .columns = 1}, &value);
    if (object && object_is_view(object))
        sections_object(sections, "resource_of_view", 0, object->view.resource);
}

static void write_structure(struct sections *sections, const struct shape *shape,
                            const void *source)
{
    struct tree *tree = sections->tree;
    SHAPE_EACH(member, shape) {
        uint64_t count = 0;
        const char *name = member->parameter.name, *items = member_items(member, source, &count);
        enum value_type type = member->parameter.type;
        if (!items || !count || member->form == MEMBER_STRING || !strcmp(name, "This") ||
            member->parameter.flags & (PARAMETER_OUTPUT | PARAMETER_RESULT))
            continue;
        if (member->form == MEMBER_PLAIN || member->parameter.flags & PARAMETER_SINGLE) {
            write_item(sections, member, name, items);
        } else if (member->shape || member->kind) {
            tree_open_list(tree, name);
            for (uint64_t i = 0; i < count; i++) {
                char number[24];
                (void)snprintf(number, sizeof(number), "%" PRIu64, i);
                write_item(sections, member, number, items + i * member->size);
            }
            tree_close(tree);
        } else if (type < VALUE_BOOL && count <= TREE_STORAGE_ELEMENTS) {
            tree_numbers(tree, name, 0, (struct tree_numbers){type, 1, 1, .count = (uint32_t)count},
                         items);
        } else {
            tree_digest(tree, name, 0, items, count * member->size);
        }
    }
}

static void write_indirect(struct tree *tree, enum action action, const struct step_work *work)
{
    tree_open(tree, "indirect");
    if (action == ACTION_DISPATCH) {
        tree_numbers(tree, "groups", 0, (struct tree_numbers){VALUE_U32, 3, .columns = 1},
                     work->groups);
    } else {
        tree_integer(tree, "count", 0, work->count);
        tree_integer(tree, "instances", 0, work->instances);
        tree_integer(tree, "first", 0, work->first);
        tree_integer(tree, "base_vertex", tree_usual(!work->is_indexed), work->base_vertex);
        tree_integer(tree, "first_instance", 0, work->first_instance);
    }
    tree_close(tree);
}

void sections_arguments(struct sections *sections)
{
    const struct step *step = sections->step;
    tree_open(sections->tree, "arguments");
    if (step_is_row(step) && step->given && !sections->has_failed) {
        const void *given = step_given(sections->replay, step);
        sections->has_failed = !given;
        if (given)
            write_structure(sections, method_table[step->method].shape, given);
    }
    if (sections->work.is_indirect)
        write_indirect(sections->tree, sections->action, &sections->work);
    tree_close(sections->tree);
}
