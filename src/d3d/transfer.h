// Reads and writes any resource's bytes, packed as d3d/subresource.h says, through an immediate
// context. The context's state is left as it was, and predication has no effect on it. Only samples
// take draws, which an open query would count. The resource must not be mapped.
#pragma once

#include "base/error.h"
#include "base/image.h"
#include "d3d/subresource.h"

// It holds references to the context and its device, and keeps a few small resources.
struct transfer *transfer_create(ID3D11DeviceContext *context);
void transfer_destroy(struct transfer *transfer);

// All of a subresource, of a buffer or a texture.
bool transfer_read(struct transfer *transfer, ID3D11Resource *resource, uint32_t index, void *out,
                   struct error *error);
// The same for a texture's subresource that the caller has mapped.
bool transfer_read_mapped(struct transfer *transfer, ID3D11Resource *texture, uint32_t index,
                          const D3D11_MAPPED_SUBRESOURCE *mapped, void *out, struct error *error);
// Neither kind of write can be to an immutable resource.
bool transfer_write(struct transfer *transfer, ID3D11Resource *resource, uint32_t index,
                    const void *data, struct error *error);

// A range that does not lie in the buffer is an error.
bool transfer_read_buffer(struct transfer *transfer, ID3D11Buffer *buffer, uint64_t offset,
                          uint64_t size, void *out, struct error *error);
bool transfer_write_buffer(struct transfer *transfer, ID3D11Buffer *buffer, uint64_t offset,
                           uint64_t size, const void *data, struct error *error);

// CopyResource, whatever the predicate says.
void transfer_copy(struct transfer *transfer, ID3D11Resource *to, ID3D11Resource *from);

// The hidden counter of a view that was made with the APPEND or COUNTER flag.
bool transfer_read_counter(struct transfer *transfer, ID3D11UnorderedAccessView *view,
                           uint32_t *count, struct error *error);

// What a window shows of a swap chain's buffer: resolved, as bytes if it has 8 bits a channel and
// otherwise as floats. The pixels are the caller's to free.
bool transfer_read_presented(struct transfer *transfer, ID3D11Texture2D *texture,
                             struct image *image, struct error *error);
