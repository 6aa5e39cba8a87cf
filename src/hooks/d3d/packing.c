#include "hooks/d3d/packing.h"

#include "hooks/d3d/capture.h"
#include "hooks/d3d/facet.h"

static bool can_size(const struct object *resource)
{
    if (!resource || !family_is_resource(resource->family))
        return false;
    if (subresource_at(&resource->shape, 0).size)
        return true;
    capture_always_incomplete("texels of DXGI format %u cannot be recorded",
                              resource->shape.format);
    return false;
}

static struct packing take_initial(const struct object *resource,
                                   const D3D11_SUBRESOURCE_DATA *sources,
                                   const struct copier *copier)
{
    if (!can_size(resource) || resource->shape.samples > 1)
        return (struct packing){0};
    const struct resource_shape *shape = &resource->shape;
    uint64_t size = resource_shape_size(shape);
    if (resource->family == FAMILY_BUFFER && copier->borrows)
        return (struct packing){sources->pSysMem, sources->pSysMem ? size : 0};
    char *data = arena_allocate(copier->arena, size), *next = data;
    for (uint32_t i = 0; i < subresource_count(shape); i++) {
        struct subresource part = subresource_at(shape, i);
        D3D11_MAPPED_SUBRESOURCE source = {(void *)sources[i].pSysMem, sources[i].SysMemPitch,
                                           sources[i].SysMemSlicePitch};
        if (source.pData)
            subresource_pack(&part, &source, next);
        next += part.size;
    }
    return (struct packing){data, size};
}

static bool fits_blocks(uint32_t start, uint32_t end, uint32_t side, uint32_t block)
{
    return start % block == 0 && (end % block == 0 || end == side);
}

// The part of a subresource that a box covers. Its size is 0 if the runtime would refuse the box.
static struct subresource part_in(const struct resource_shape *shape, uint32_t index,
                                  const D3D11_BOX *box)
{
    struct subresource part = subresource_at(shape, index);
    if (!box || !part.size)
        return part;
    const struct dxgi_format *format = dxgi_format_get(shape->format);
    if (!subresource_span(shape, index, box, 0, 0) ||
        (format && (!fits_blocks(box->left, box->right, part.width, format->block_width) ||
                    !fits_blocks(box->top, box->bottom, part.height, format->block_height))))
        return (struct subresource){0};
    struct resource_shape inner = *shape;
    inner.width = box->right - box->left;
    inner.height = box->bottom - box->top;
    inner.depth = box->back - box->front;
    return subresource_at(&inner, 0);
}

// Direct3D 10's and 11.1's have these members in the same places.
static struct packing take_update(const struct ID3D11DeviceContext_UpdateSubresource *given,
                                  const struct copier *copier)
{
    const struct object *resource = facet_object(given->pDstResource);
    if (!can_size(resource) || resource->shape.samples > 1)
        return (struct packing){0};
    struct subresource part = part_in(&resource->shape, given->DstSubresource, given->pDstBox);
    if (!part.size)
        return (struct packing){0};
    bool is_tight = (part.row_count == 1 || given->SrcRowPitch == part.row_size) &&
                    (part.depth == 1 || given->SrcDepthPitch == part.slice_size);
    if (is_tight && copier->borrows)
        return (struct packing){given->pSrcData, part.size};
    void *data = arena_allocate(copier->arena, part.size);
    subresource_pack(&part,
                     &(D3D11_MAPPED_SUBRESOURCE){(void *)given->pSrcData, given->SrcRowPitch,
                                                 given->SrcDepthPitch},
                     data);
    return (struct packing){data, part.size};
}

struct packing packing_take(enum method_id id, const void *given, const struct copier *copier)
{
    if (!(method_table[id].flags & METHOD_DEFINES))
        return take_update(given, copier);
    // Every call that makes a resource has the same layout.
    const struct ID3D11Device_CreateBuffer *creation = given;
    return take_initial(creation->ppBuffer ? facet_object(*creation->ppBuffer) : NULL,
                        creation->pInitialData, copier);
}
