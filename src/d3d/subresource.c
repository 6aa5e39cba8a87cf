#include "d3d/subresource.h"

#include <string.h>

#include "base/memory.h"

enum {
    SIDE_LIMIT = 1 << 16, // above any feature level's, and low enough that no size overflows
    LEVEL_LIMIT = 17,
    SAMPLE_LIMIT = 32,
};

// What all four descriptions have.
#define SHARED(description)                                                \
    .usage = (description)->Usage, .bind_flags = (description)->BindFlags, \
    .access_flags = (description)->CPUAccessFlags, .misc_flags = (description)->MiscFlags

static struct resource_shape complete(struct resource_shape shape)
{
    uint32_t longest = shape.width | shape.height | shape.depth | 1;
    shape.levels = shape.levels ? shape.levels : 32 - (uint32_t)__builtin_clz(longest);
    uint32_t *counts[] = {&shape.width, &shape.height, &shape.depth, &shape.layers, &shape.samples};
    ARRAY_EACH(count, counts)
        **count = MAXIMUM(**count, 1);
    return shape;
}

struct resource_shape resource_shape_of_buffer(const D3D11_BUFFER_DESC *description)
{
    return complete((struct resource_shape){
        D3D11_RESOURCE_DIMENSION_BUFFER, .width = description->ByteWidth, .levels = 1,
        .stride = description->StructureByteStride, SHARED(description)});
}

struct resource_shape resource_shape_of_1d(const D3D11_TEXTURE1D_DESC *description)
{
    return complete((struct resource_shape){D3D11_RESOURCE_DIMENSION_TEXTURE1D, description->Format,
                                            description->Width, .levels = description->MipLevels,
                                            .layers = description->ArraySize, SHARED(description)});
}

struct resource_shape resource_shape_of_2d(const D3D11_TEXTURE2D_DESC *description)
{
    return complete((struct resource_shape){
        D3D11_RESOURCE_DIMENSION_TEXTURE2D, description->Format, description->Width,
        description->Height, .levels = description->MipLevels, .layers = description->ArraySize,
        .samples = description->SampleDesc.Count, .quality = description->SampleDesc.Quality,
        SHARED(description)});
}

struct resource_shape resource_shape_of_3d(const D3D11_TEXTURE3D_DESC *description)
{
    return complete((struct resource_shape){
        D3D11_RESOURCE_DIMENSION_TEXTURE3D, description->Format, description->Width,
        description->Height, description->Depth, description->MipLevels, SHARED(description)});
}

struct resource_shape resource_shape_of(ID3D11Resource *resource)
{
    union {
        D3D11_BUFFER_DESC buffer;
        D3D11_TEXTURE1D_DESC line;
        D3D11_TEXTURE2D_DESC plane;
        D3D11_TEXTURE3D_DESC volume;
    } description;
    D3D11_RESOURCE_DIMENSION dimension;
    ID3D11Resource_GetType(resource, &dimension);
    switch (dimension) {
    case D3D11_RESOURCE_DIMENSION_BUFFER:
        ID3D11Buffer_GetDesc((ID3D11Buffer *)resource, &description.buffer);
        return resource_shape_of_buffer(&description.buffer);
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
        ID3D11Texture1D_GetDesc((ID3D11Texture1D *)resource, &description.line);
        return resource_shape_of_1d(&description.line);
    case D3D11_RESOURCE_DIMENSION_TEXTURE2D:
        ID3D11Texture2D_GetDesc((ID3D11Texture2D *)resource, &description.plane);
        return resource_shape_of_2d(&description.plane);
    default:
        ID3D11Texture3D_GetDesc((ID3D11Texture3D *)resource, &description.volume);
        return resource_shape_of_3d(&description.volume);
    }
}

#define DESCRIBED(shape)                                       \
    .Usage = (shape)->usage, .BindFlags = (shape)->bind_flags, \
    .CPUAccessFlags = (shape)->access_flags, .MiscFlags = (shape)->misc_flags

HRESULT resource_shape_create(const struct resource_shape *shape, ID3D11Device *device,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Resource **resource)
{
    D3D11_BUFFER_DESC buffer = {shape->width, DESCRIBED(shape),
                                .StructureByteStride = shape->stride};
    D3D11_TEXTURE1D_DESC line = {shape->width, shape->levels, shape->layers, shape->format,
                                 DESCRIBED(shape)};
    D3D11_TEXTURE2D_DESC plane = {shape->width,    shape->height, shape->levels,
                                  shape->layers,   shape->format, {shape->samples, shape->quality},
                                  DESCRIBED(shape)};
    D3D11_TEXTURE3D_DESC volume = {shape->width,  shape->height, shape->depth,
                                   shape->levels, shape->format, DESCRIBED(shape)};
    *resource = NULL;
    switch (shape->dimension) {
    case D3D11_RESOURCE_DIMENSION_BUFFER:
        return ID3D11Device_CreateBuffer(device, &buffer, data, (ID3D11Buffer **)resource);
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
        return ID3D11Device_CreateTexture1D(device, &line, data, (ID3D11Texture1D **)resource);
    case D3D11_RESOURCE_DIMENSION_TEXTURE2D:
        return ID3D11Device_CreateTexture2D(device, &plane, data, (ID3D11Texture2D **)resource);
    default:
        return ID3D11Device_CreateTexture3D(device, &volume, data, (ID3D11Texture3D **)resource);
    }
}

bool resource_shape_is_depth(const struct resource_shape *shape)
{
    const struct dxgi_format *format = dxgi_format_get(shape->format);
    struct dxgi_depth_views views = dxgi_format_depth_views(shape->format);
    return views.target &&
           (format->is_depth || views.stencil || shape->bind_flags & D3D11_BIND_DEPTH_STENCIL);
}

uint64_t resource_shape_size(const struct resource_shape *shape)
{
    uint64_t size = 0;
    for (uint32_t level = 0; level < MINIMUM(shape->levels, LEVEL_LIMIT); level++)
        size += subresource_at(shape, level).size;
    return size * shape->layers;
}

// NULL if the shape cannot be sized.
static const struct dxgi_format *blocks_of(const struct resource_shape *shape)
{
    if (shape->dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return dxgi_format_get(DXGI_FORMAT_R8_TYPELESS);
    bool fits = (shape->width | shape->height | shape->depth | shape->layers) < SIDE_LIMIT &&
                shape->levels <= LEVEL_LIMIT && shape->samples <= SAMPLE_LIMIT;
    return fits ? dxgi_format_get(shape->format) : NULL;
}

static uint32_t count_blocks(uint32_t texels, uint32_t side)
{
    return texels / side + (texels % side != 0);
}

struct subresource subresource_at(const struct resource_shape *shape, uint32_t index)
{
    const struct dxgi_format *format = blocks_of(shape);
    if (!format || index >= subresource_count(shape))
        return (struct subresource){0};
    struct subresource part = {.level = index % shape->levels, .layer = index / shape->levels};
    part.width = MAXIMUM(shape->width >> part.level, 1);
    part.height = MAXIMUM(shape->height >> part.level, 1);
    part.depth = MAXIMUM(shape->depth >> part.level, 1);
    part.row_size = count_blocks(part.width, format->block_width) * format->block_size;
    part.row_count = count_blocks(part.height, format->block_height);
    part.slice_size = (uint64_t)part.row_size * part.row_count;
    part.sample_size = part.slice_size * part.depth;
    part.size = part.sample_size * shape->samples;
    return part;
}

uint64_t subresource_span(const struct resource_shape *shape, uint32_t index, const D3D11_BOX *box,
                          uint32_t row_pitch, uint32_t depth_pitch)
{
    struct subresource part = subresource_at(shape, index);
    if (!part.size)
        return 0;
    const struct dxgi_format *format = blocks_of(shape);
    D3D11_BOX area = box ? *box : (D3D11_BOX){0, 0, 0, part.width, part.height, part.depth};
    // The box of a small level may cover all of a block that the level only partly fills.
    if (area.left >= area.right || area.top >= area.bottom || area.front >= area.back ||
        count_blocks(area.right, format->block_width) > part.row_size / format->block_size ||
        count_blocks(area.bottom, format->block_height) > part.row_count || area.back > part.depth)
        return 0;
    return (uint64_t)(area.back - area.front - 1) * depth_pitch +
           (uint64_t)(count_blocks(area.bottom - area.top, format->block_height) - 1) * row_pitch +
           (uint64_t)count_blocks(area.right - area.left, format->block_width) * format->block_size;
}

static char *mapped_row(const D3D11_MAPPED_SUBRESOURCE *mapped, size_t slice, size_t row)
{
    return (char *)mapped->pData + slice * mapped->DepthPitch + row * mapped->RowPitch;
}

void subresource_pack(const struct subresource *part, const D3D11_MAPPED_SUBRESOURCE *mapped,
                      void *out)
{
    char *next = out;
    for (uint32_t slice = 0; slice < part->depth; slice++)
        for (uint32_t row = 0; row < part->row_count; row++, next += part->row_size)
            memcpy(next, mapped_row(mapped, slice, row), part->row_size);
}

void subresource_unpack(const struct subresource *part, const void *data,
                        const D3D11_MAPPED_SUBRESOURCE *mapped)
{
    const char *next = data;
    for (uint32_t slice = 0; slice < part->depth; slice++)
        for (uint32_t row = 0; row < part->row_count; row++, next += part->row_size)
            memcpy(mapped_row(mapped, slice, row), next, part->row_size);
}
