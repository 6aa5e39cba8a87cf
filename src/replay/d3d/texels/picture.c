#include "replay/d3d/texels/picture.h"

#include <stdio.h>

#include "d3d/transfer.h"
#include "replay/choice.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/texels/aim.h"
#include "replay/d3d/texels/blocks.h"

struct reading {
    struct replay *replay;
    const struct image_question *asked;
    struct object_use source;
    bool is_named_view;
    struct image_facts facts;
    struct region region;
    struct image image;
};

static bool decode(struct reading *reading, const struct texel_rows *rows, struct region region)
{
    if (dxgi_format_is_compressed(rows->format))
        return blocks_decode(reading->replay, rows, region, &reading->image);
    return decode_region(rows, region, &reading->image) ||
           FAIL(reading->replay->error, ERROR_LIMIT,
                "There is not enough memory to show resource %llu.", reading->facts.place.resource);
}

// A typeless texture is read as its first target view would have it, or else any other view.
static DXGI_FORMAT meant_format(const struct reading *reading)
{
    const struct object *texture = reading->source.object, *view = reading->source.view;
    const struct dxgi_format *own = dxgi_format_get(texture->storage.format);
    if (reading->facts.aspect != ASPECT_COLOR)
        return dxgi_format_depth_views(own->format).target;
    VECTOR_EACH(other, &texture->contents->views) {
        bool is_better =
            !view || (view->kind != OBJECT_TARGET_VIEW && (*other)->kind == OBJECT_TARGET_VIEW);
        if (!reading->source.view && own->number == DXGI_NUMBER_TYPELESS && is_better)
            view = *other;
    }
    const struct dxgi_format *viewed = view ? dxgi_format_get(view->view.format) : NULL;
    bool fits = viewed && viewed->block_size == own->block_size &&
                viewed->block_width == own->block_width &&
                viewed->block_height == own->block_height;
    return dxgi_format_typed(fits ? viewed->format : own->format);
}

static void offer_aspects(struct reading *reading)
{
    const struct resource_shape *shape = &reading->source.object->storage;
    struct dxgi_depth_views views = dxgi_format_depth_views(shape->format);
    const struct object *view = reading->source.view;
    struct image_facts *facts = &reading->facts;
    if (!resource_shape_is_depth(shape)) {
        facts->aspects = 1U << ASPECT_COLOR;
        return;
    }
    facts->aspects = 1U << ASPECT_DEPTH | (views.stencil ? 1U << ASPECT_STENCIL : 0);
    if (!view || view->kind == OBJECT_DEPTH_VIEW)
        return;
    // A shader sees depth as red, and may see its bits as integers.
    facts->aspects |= 1U << ASPECT_COLOR;
    facts->aspect = view->view.format == views.depth     ? ASPECT_DEPTH
                    : view->view.format == views.stencil ? ASPECT_STENCIL
                                                         : ASPECT_COLOR;
}

// Within the view if one is named, and then in the texture's own terms.
static bool choose(struct reading *reading)
{
    const struct object *texture = reading->source.object;
    const struct resource_shape *shape = &texture->storage;
    struct object_view range =
        reading->is_named_view
            ? reading->source.view->view
            : (struct object_view){.levels = shape->levels, .layers = UINT32_MAX};
    struct image_facts *facts = &reading->facts;
    struct error *error = reading->replay->error;
    facts->place = (struct picture_place){reading->asked->place.resource ?: texture->id,
                                          reading->source.first_level, reading->source.first_layer};
    offer_aspects(reading);
    if (!choice_level(reading->asked, (1U << range.levels) - 1, facts, error) ||
        !choice_aspect(reading->asked, facts, error))
        return false;
    uint32_t level = facts->place.level += range.first_level;
    facts->is_volume = shape->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
    facts->is_cube = (shape->misc_flags & D3D11_RESOURCE_MISC_TEXTURECUBE) != 0;
    facts->samples = shape->samples;
    facts->width = object_side(shape->width, level);
    facts->height = object_side(shape->height, level);
    uint32_t layers = facts->is_volume ? object_side(shape->depth, level) : shape->layers;
    facts->layers = MINIMUM(range.layers, layers - range.first_layer);
    if (!choice_layer(reading->asked, facts, error))
        return false;
    facts->place.resource = texture->id;
    facts->place.layer += range.first_layer;
    facts->levels = shape->levels;
    facts->layers = layers;
    return choice_region(reading->asked, facts, &reading->region, error);
}

// Copies only the region, which is how a pixel's history stays quick on a large target.
static bool read_cut(struct reading *reading, uint32_t index, struct texel_rows rows)
{
    struct replay *replay = reading->replay;
    struct object *texture = reading->source.object;
    struct region region = reading->region;
    uint32_t slice = reading->facts.is_volume ? reading->facts.place.layer : 0;
    struct resource_shape shape = {texture->storage.dimension,
                                   texture->storage.format,
                                   region.width,
                                   region.height,
                                   1,
                                   1,
                                   1,
                                   1,
                                   .usage = D3D11_USAGE_STAGING,
                                   .access_flags = D3D11_CPU_ACCESS_READ};
    ID3D11Resource *cut;
    if (!replay_check(replay, resource_shape_create(&shape, texture->device->made, NULL, &cut),
                      "making a texture to read through"))
        return false;
    contents_copy(texture->device, cut, texture->made, index,
                  &(D3D11_BOX){region.x, region.y, slice, region.x + region.width,
                               region.y + region.height, slice + 1});
    ID3D11DeviceContext *context = texture->device->own.context;
    D3D11_MAPPED_SUBRESOURCE mapped;
    bool worked =
        replay_check(replay, ID3D11DeviceContext_Map(context, cut, 0, D3D11_MAP_READ, 0, &mapped),
                     "reading a texture");
    if (worked) {
        rows.data = mapped.pData;
        rows.pitch = mapped.RowPitch;
        worked = decode(reading, &rows, (struct region){0, 0, region.width, region.height});
        ID3D11DeviceContext_Unmap(context, cut, 0);
    }
    RELEASE(cut);
    return worked;
}

// A window shows what the driver's own resolve gives.
static bool read_resolved(struct reading *reading)
{
    struct object *texture = reading->source.object;
    struct image whole;
    if (!transfer_read_presented(texture->device->own.transfer, texture->made, &whole,
                                 reading->replay->error))
        return false;
    const struct dxgi_format *format = dxgi_format_get(
        whole.storage == IMAGE_BYTES ? DXGI_FORMAT_R8G8B8A8_UNORM : DXGI_FORMAT_R32G32B32A32_FLOAT);
    bool worked = decode(reading,
                         &(struct texel_rows){format, ASPECT_COLOR, whole.pixels,
                                              (size_t)whole.width * format->block_size, 0, 1},
                         reading->region);
    free(whole.pixels);
    return worked;
}

static bool read_texels(struct reading *reading, const struct dxgi_format *format)
{
    struct object *texture = reading->source.object;
    const struct resource_shape *shape = &texture->storage;
    const struct image_facts *facts = &reading->facts;
    uint32_t index =
        facts->place.level + (facts->is_volume ? 0 : facts->place.layer * shape->levels);
    uint32_t sample = reading->asked->sample;
    struct subresource part = subresource_at(shape, index);
    struct texel_rows rows = {format, facts->aspect, .pitch = part.row_size,
                              .sample_pitch = part.sample_size,
                              .samples = sample ? 1 : shape->samples};
    if (shape->samples == 1 && format->block_width == 1 && !resource_shape_is_depth(shape))
        return read_cut(reading, index, rows);
    if (texture->is_surface && !sample)
        return read_resolved(reading);
    uint8_t *texels = contents_read(reading->replay, texture, index);
    if (!texels)
        return false;
    rows.data = texels + (sample ? sample - 1 : 0) * part.sample_size +
                (facts->is_volume ? facts->place.layer * part.slice_size : 0);
    bool worked = decode(reading, &rows, reading->region);
    free(texels);
    return worked;
}

static bool read_texture(struct reading *reading)
{
    struct replay *replay = reading->replay;
    struct object *texture = reading->source.object;
    if (!resource_shape_size(&texture->storage))
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Texture %llu is of DXGI format %u, which Drawscope cannot show.", texture->id,
                    (UINT)texture->storage.format);
    if (!objects_make(replay, texture) || !choose(reading))
        return false;
    const struct dxgi_format *format = dxgi_format_get(meant_format(reading));
    if (!read_texels(reading, format))
        return false;
    (void)snprintf(reading->image.format, sizeof(reading->image.format), "%s", format->name);
    // A window's alpha is not shown.
    if (texture->is_surface && !reading->is_named_view)
        reading->image.channels = MINIMUM(reading->image.channels, 3);
    return true;
}

// It is one row.
static bool read_buffer_view(struct reading *reading, const struct object *object)
{
    struct replay *replay = reading->replay;
    const struct object_view *view = &object->view;
    const struct dxgi_format *format = dxgi_format_get(view->format);
    if (!format || format->number == DXGI_NUMBER_TYPELESS || format->block_width > 1)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "View %llu has no texels. `drawscope buffer --resource %llu` shows its buffer.",
                    object->id, view->resource->id);
    struct region region;
    if (!choice_row(reading->asked, object->id, view->size / format->block_size, &reading->facts,
                    &region, replay->error))
        return false;
    size_t size = (size_t)region.width * format->block_size;
    uint8_t *texels = memory_try_large(size);
    bool worked = (texels || replay_check(replay, E_OUTOFMEMORY, "reading a buffer")) &&
                  contents_read_buffer(replay, view->resource,
                                       view->offset + (uint64_t)region.x * format->block_size, size,
                                       texels) &&
                  decode(reading, &(struct texel_rows){format, ASPECT_COLOR, texels, size, 0, 1},
                         (struct region){0, 0, region.width, 1});
    free(texels);
    (void)snprintf(reading->image.format, sizeof(reading->image.format), "%s", format->name);
    return worked;
}

static bool read_asked(struct reading *reading)
{
    struct replay *replay = reading->replay;
    uint64_t id = reading->asked->place.resource;
    struct object *object = objects_find(replay, id);
    reading->is_named_view = object && object_is_view(object);
    if (id && !reading->is_named_view && (!object || object->kind != OBJECT_TEXTURE))
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Resource %llu is no texture or view, so there is no image of it.", id);
    if (!execute_seek(replay, reading->asked->moment))
        return false;
    if (!id)
        return aim_find(replay, reading->asked, &reading->source) && read_texture(reading);
    reading->source.view = reading->is_named_view ? object : NULL;
    reading->source.object = reading->is_named_view ? object->view.resource : object;
    return reading->source.object->kind == OBJECT_BUFFER ? read_buffer_view(reading, object)
                                                         : read_texture(reading);
}

bool picture_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct reading reading = {replay, .asked = question};
    if (!read_asked(&reading)) {
        free(reading.image.pixels);
        return false;
    }
    image_pack(&reading.image);
    choice_answer(answer, reading.image, reading.facts);
    return true;
}
