// The sizes of a resource and of its subresources, tightly packed as a capture stores them: rows of
// blocks, then depth slices, then samples.
#pragma once

#include <d3d11.h>
#include <stdbool.h>
#include <stdint.h>

#include "d3d/dxgi_format.h"

// Any resource's description. A buffer is one row of `width` bytes, and has no format.
struct resource_shape {
    D3D11_RESOURCE_DIMENSION dimension;
    DXGI_FORMAT format;
    uint32_t width, height, depth, levels, layers, samples; // each at least 1
    uint32_t quality, stride;
    D3D11_USAGE usage;
    uint32_t bind_flags, access_flags, misc_flags;
};

struct subresource {
    uint32_t level, layer;
    uint32_t width, height, depth; // in texels
    uint32_t row_size, row_count;  // of blocks, in a slice
    uint64_t slice_size, sample_size, size;
};

struct resource_shape resource_shape_of(ID3D11Resource *resource);
// From a description, which need not be valid. Where it asks for every level, they are counted.
struct resource_shape resource_shape_of_buffer(const D3D11_BUFFER_DESC *description);
struct resource_shape resource_shape_of_1d(const D3D11_TEXTURE1D_DESC *description);
struct resource_shape resource_shape_of_2d(const D3D11_TEXTURE2D_DESC *description);
struct resource_shape resource_shape_of_3d(const D3D11_TEXTURE3D_DESC *description);
// `data` is optional.
HRESULT resource_shape_create(const struct resource_shape *shape, ID3D11Device *device,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Resource **resource);

// Whether it is a texture that holds depth, by its format or by how it can be bound.
bool resource_shape_is_depth(const struct resource_shape *shape);
// Of all its subresources.
uint64_t resource_shape_size(const struct resource_shape *shape);

static inline uint64_t subresource_count(const struct resource_shape *shape)
{
    return (uint64_t)shape->levels * shape->layers;
}

// All zeros if there is no such subresource, if the format is not in the table, or if it is larger
// than Direct3D allows.
struct subresource subresource_at(const struct resource_shape *shape, uint32_t index);
// How many bytes Direct3D reads from memory with these pitches, for UpdateSubresource or as initial
// data. `box` is optional. 0 if it is empty or does not lie in the subresource.
uint64_t subresource_span(const struct resource_shape *shape, uint32_t index, const D3D11_BOX *box,
                          uint32_t row_pitch, uint32_t depth_pitch);
// Between one sample's packed bytes and mapped memory.
void subresource_pack(const struct subresource *part, const D3D11_MAPPED_SUBRESOURCE *mapped,
                      void *out);
void subresource_unpack(const struct subresource *part, const void *data,
                        const D3D11_MAPPED_SUBRESOURCE *mapped);
