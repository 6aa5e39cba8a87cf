#include "hooks/d3d/contents/contents.h"

#include "base/memory.h"
#include "hooks/d3d/capture.h"
#include "hooks/d3d/contents/mapping.h"
#include "hooks/d3d/snapshot/device.h"
#include "hooks/stream.h"

enum {
    BUFFER_PIECE = 4 << 20
};

struct transfer *contents_open(struct object *device)
{
    return transfer_create(device_context(device));
}

static void complain(const struct error *error)
{
    stream_incomplete("the contents of a resource: %s", error->message);
}

static void *read_from(struct transfer *transfer, ID3D11Resource *real, uint32_t index,
                       const D3D11_MAPPED_SUBRESOURCE *mapped)
{
    struct resource_shape shape = resource_shape_of(real);
    struct error error = {ERROR_LIMIT, "there is no memory to read them into"};
    void *data = memory_try_large(subresource_at(&shape, index).size);
    if (data && (mapped ? transfer_read_mapped(transfer, real, index, mapped, data, &error)
                        : transfer_read(transfer, real, index, data, &error)))
        return data;
    complain(&error);
    free(data);
    return NULL;
}

void *contents_read(struct transfer *transfer, struct object *resource, uint32_t index)
{
    return read_from(transfer, OBJECT_REAL(resource, ID3D11Resource), index,
                     mapping_find(resource, index));
}

static void send_buffer(struct transfer *transfer, struct object *buffer, unsigned flags)
{
    ID3D11Buffer *real = OBJECT_REAL(buffer, ID3D11Buffer);
    uint32_t size = buffer->shape.width;
    const char *mapped = buffer->mapped;
    void *piece = mapped ? NULL : memory_resize(NULL, MINIMUM(size, BUFFER_PIECE));
    for (uint64_t offset = 0; offset < size && stream_is_open(); offset += BUFFER_PIECE) {
        uint64_t length = MINIMUM(size - offset, BUFFER_PIECE);
        struct error error;
        if (!mapped && !transfer_read_buffer(transfer, real, offset, length, piece, &error)) {
            complain(&error);
            break;
        }
        EMIT(flags, dsD3DContents, LINKED(buffer), 0, offset, length,
             mapped ? mapped + offset : piece);
    }
    free(piece);
}

void contents_send_copy(struct transfer *transfer, struct object *resource, ID3D11Resource *copy,
                        unsigned flags)
{
    struct resource_shape shape = resource_shape_of(copy);
    for (uint32_t index = 0; index < subresource_count(&shape) && stream_is_open(); index++) {
        void *data = read_from(transfer, copy, index, mapping_find(resource, index));
        if (!data)
            return;
        EMIT(flags, dsD3DContents, LINKED(resource), index, 0, subresource_at(&shape, index).size,
             data);
        free(data);
    }
}

void contents_send(struct transfer *transfer, struct object *resource, unsigned flags)
{
    if (resource->family == FAMILY_BUFFER)
        send_buffer(transfer, resource, flags);
    else
        contents_send_copy(transfer, resource, OBJECT_REAL(resource, ID3D11Resource), flags);
}
