// Direct3D's own objects and structures, as nodes.
#include <inttypes.h>

#include "replay/d3d/contents.h"
#include "replay/d3d/pipeline/sections.h"
#include "replay/structure.h"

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
    tree_enumerant(tree, "format", 0, "DXGI_FORMAT", part->format);
    tree_integer(tree, "samples", tree_usual(whole->samples == 1), whole->samples);
    tree_integer(tree, "level", tree_usual(!part->first_level), part->first_level);
    tree_integer(tree, "levels", tree_usual(part->levels == 1), part->levels);
    tree_integer(tree, "layer", tree_usual(!part->first_layer), part->first_layer);
    tree_integer(tree, "layers", tree_usual(part->layers == 1), part->layers);
}

static bool hides(const struct member *member)
{
    return !strcmp(member->parameter.name, "This") ||
           member->parameter.flags & (PARAMETER_OUTPUT | PARAMETER_RESULT);
}

static bool write_handle(void *context, const struct member *member, const char *name, uint64_t id)
{
    (void)member;
    struct sections *sections = context;
    const struct object *object = objects_find(sections->replay, id);
    sections_object(sections, name, 0, object);
    if (object && object_is_view(object))
        sections_object(sections, "resource_of_view", 0, object->view.resource);
    return true;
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
    static const struct structure_style style = {.hides = hides, .write_handle = write_handle};
    const struct step *step = sections->step;
    tree_open(sections->tree, "arguments");
    if (step_is_row(step) && step->given && !sections->has_failed) {
        const void *given = step_given(sections->replay, step);
        sections->has_failed = !given;
        if (given)
            structure_write(&(struct structure_writer){sections->tree, &style, sections},
                            method_table[step->method].shape, given);
    }
    if (sections->work.is_indirect)
        write_indirect(sections->tree, sections->action, &sections->work);
    tree_close(sections->tree);
}
