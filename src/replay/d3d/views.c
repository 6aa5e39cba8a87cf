#include "replay/d3d/views.h"

#include "replay/d3d/contents.h"
#include "replay/d3d/step.h"

// How the union of a description begins. Every member of it is a row of numbers.
enum layout {
    HAS_LEVEL = 1 << 0,
    HAS_LEVEL_COUNT = 1 << 1,
    HAS_LAYERS = 1 << 2, // the first, and how many
    HAS_CUBES = 1 << 3,  // they are counted in sixes
    HAS_ELEMENTS = 1 << 4,
    HAS_FLAGS = 1 << 5,
    HAS_ALL_LAYERS = 1 << 6,
    HAS_LEVELS = HAS_LEVEL | HAS_LEVEL_COUNT,
};

enum {
    DIMENSION_COUNT = D3D11_SRV_DIMENSION_BUFFEREX + 1,
    CUBE_FACES = 6,
};

static const uint8_t layouts[][DIMENSION_COUNT] = {
    [OBJECT_SHADER_VIEW] =
        {
            [D3D11_SRV_DIMENSION_BUFFER] = HAS_ELEMENTS,
            [D3D11_SRV_DIMENSION_BUFFEREX] = HAS_ELEMENTS | HAS_FLAGS,
            [D3D11_SRV_DIMENSION_TEXTURE1D] = HAS_LEVELS,
            [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = HAS_LEVELS | HAS_LAYERS,
            [D3D11_SRV_DIMENSION_TEXTURE2D] = HAS_LEVELS,
            [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = HAS_LEVELS | HAS_LAYERS,
            [D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY] = HAS_LAYERS,
            [D3D11_SRV_DIMENSION_TEXTURE3D] = HAS_LEVELS | HAS_ALL_LAYERS,
            [D3D11_SRV_DIMENSION_TEXTURECUBE] = HAS_LEVELS | HAS_CUBES,
            [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = HAS_LEVELS | HAS_LAYERS | HAS_CUBES,
        },
    [OBJECT_TARGET_VIEW] =
        {
            [D3D11_RTV_DIMENSION_BUFFER] = HAS_ELEMENTS,
            [D3D11_RTV_DIMENSION_TEXTURE1D] = HAS_LEVEL,
            [D3D11_RTV_DIMENSION_TEXTURE1DARRAY] = HAS_LEVEL | HAS_LAYERS,
            [D3D11_RTV_DIMENSION_TEXTURE2D] = HAS_LEVEL,
            [D3D11_RTV_DIMENSION_TEXTURE2DARRAY] = HAS_LEVEL | HAS_LAYERS,
            [D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY] = HAS_LAYERS,
            [D3D11_RTV_DIMENSION_TEXTURE3D] = HAS_LEVEL | HAS_LAYERS,
        },
    [OBJECT_DEPTH_VIEW] =
        {
            [D3D11_DSV_DIMENSION_TEXTURE1D] = HAS_LEVEL,
            [D3D11_DSV_DIMENSION_TEXTURE1DARRAY] = HAS_LEVEL | HAS_LAYERS,
            [D3D11_DSV_DIMENSION_TEXTURE2D] = HAS_LEVEL,
            [D3D11_DSV_DIMENSION_TEXTURE2DARRAY] = HAS_LEVEL | HAS_LAYERS,
            [D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY] = HAS_LAYERS,
        },
    [OBJECT_UNORDERED_VIEW] =
        {
            [D3D11_UAV_DIMENSION_BUFFER] = HAS_ELEMENTS | HAS_FLAGS,
            [D3D11_UAV_DIMENSION_TEXTURE1D] = HAS_LEVEL,
            [D3D11_UAV_DIMENSION_TEXTURE1DARRAY] = HAS_LEVEL | HAS_LAYERS,
            [D3D11_UAV_DIMENSION_TEXTURE2D] = HAS_LEVEL,
            [D3D11_UAV_DIMENSION_TEXTURE2DARRAY] = HAS_LEVEL | HAS_LAYERS,
            [D3D11_UAV_DIMENSION_TEXTURE3D] = HAS_LEVEL | HAS_LAYERS,
        },
};

static void read_description(struct object *object, const UINT *words)
{
    struct object_view *view = &object->view;
    const struct resource_shape *shape = &view->resource->storage;
    view->format = *words++ ?: shape->format;
    UINT dimension = *words++;
    unsigned layout = dimension < DIMENSION_COUNT ? layouts[object->kind][dimension] : 0;
    if (object->kind == OBJECT_DEPTH_VIEW)
        view->flags = *words++;
    if (layout & HAS_ELEMENTS) {
        const struct dxgi_format *format = dxgi_format_get(view->format);
        uint64_t element = format ? format->block_size : shape->stride;
        view->offset = MINIMUM(words[0] * element, shape->width);
        view->size = MINIMUM(words[1] * element, shape->width - view->offset);
        view->flags = layout & HAS_FLAGS ? words[2] : 0;
        return;
    }
    view->first_level = layout & HAS_LEVEL ? *words++ : 0;
    view->levels = layout & HAS_LEVEL_COUNT ? *words++ : 1;
    view->first_layer = layout & HAS_LAYERS ? *words++ : 0;
    uint64_t layers = layout & HAS_LAYERS ? *words : layout & HAS_ALL_LAYERS ? UINT32_MAX : 1;
    view->layers = (uint32_t)MINIMUM(layers * (layout & HAS_CUBES ? CUBE_FACES : 1), UINT32_MAX);
}

bool views_describe(struct replay *replay, struct object *object)
{
    // Each of the methods has these parameters.
    const struct ID3D11Device_CreateShaderResourceView *given = object->definition->given;
    struct object *resource = step_object(replay, given->pResource);
    if (!resource && replay->capture->incomplete.count) {
        object->kind = OBJECT_OTHER;
        object->family = FAMILY_ANY;
        return true;
    }
    if (!resource || !object_is_resource(resource) || resource->device != object->device)
        return replay_damaged(replay, "what it shows is no resource of its device");
    const struct resource_shape *shape = &resource->storage;
    struct object_view *view = &object->view;
    *view = (struct object_view){
        resource, shape->format, .levels = object->kind == OBJECT_SHADER_VIEW ? UINT32_MAX : 1,
        .layers = UINT32_MAX, .size = resource->kind == OBJECT_BUFFER ? shape->width : 0};
    if (given->pDesc)
        read_description(object, (const UINT *)given->pDesc);
    view->first_level = MINIMUM(view->first_level, shape->levels - 1);
    view->levels = MINIMUM(view->levels ?: 1, shape->levels - view->first_level);
    uint32_t layers = MAXIMUM(shape->layers, object_side(shape->depth, view->first_level));
    view->first_layer = MINIMUM(view->first_layer, layers - 1);
    view->layers = MINIMUM(view->layers ?: 1, layers - view->first_layer);

    VECTOR_PUSH(&resource->contents->views, object);
    // Only a swap chain's own buffer can be seen both with and without sRGB, unless it is typeless.
    resource->contents->is_made_typeless |= resource->is_surface && view->format != shape->format;
    if (object_has_counter(object))
        VECTOR_PUSH(&replay->counted_views, object);
    return true;
}

const void *views_description(struct replay *replay, const struct object *view, const void *given)
{
    const struct object *resource = view->view.resource;
    if (!resource->contents->is_made_typeless || (given && *(const DXGI_FORMAT *)given))
        return given;
    // For a texture of one picture, every kind of colour view can be described alike.
    D3D11_SHADER_RESOURCE_VIEW_DESC1 whole = {
        view->view.format,
        resource->storage.samples > 1 ? D3D11_SRV_DIMENSION_TEXTURE2DMS
                                      : D3D11_SRV_DIMENSION_TEXTURE2D,
        .Texture2D.MipLevels = view->kind == OBJECT_SHADER_VIEW};
    return arena_copy(&replay->scratch, &whole, sizeof(whole));
}
