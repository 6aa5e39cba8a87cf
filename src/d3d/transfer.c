#include "d3d/transfer.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "d3d/samples.h"

enum {
    SMALL_STAGING = 4 << 10,
    BUFFER_PIECE = 4 << 20,
    KEPT_STAGING_LIMIT = 64 << 20,
};

enum stencil_place {
    STENCIL_UNKNOWN,
    STENCIL_HIGH,
    STENCIL_LOW,
};

struct staging {
    struct resource_shape shape;
    ID3D11Resource *resource;
};

struct transfer {
    ID3D11DeviceContext *context;
    ID3D11Device *device;
    struct staging buffer, texture; // the last of each that was read through
};

// It is the runtime's choice, and so the same for every device.
static _Atomic enum stencil_place stencil_place;

// What was set while we copy with no predicate.
struct predication {
    ID3D11Predicate *predicate;
    BOOL value;
};

struct transfer *transfer_create(ID3D11DeviceContext *context)
{
    struct transfer *transfer = memory_allocate(sizeof(*transfer));
    transfer->context = context;
    ID3D11DeviceContext_AddRef(context);
    ID3D11DeviceContext_GetDevice(context, &transfer->device);
    return transfer;
}

static void drop_staging(struct staging *staging)
{
    if (staging->resource)
        ID3D11Resource_Release(staging->resource);
    staging->resource = NULL;
}

void transfer_destroy(struct transfer *transfer)
{
    if (!transfer)
        return;
    drop_staging(&transfer->buffer);
    drop_staging(&transfer->texture);
    ID3D11DeviceContext_Release(transfer->context);
    ID3D11Device_Release(transfer->device);
    free(transfer);
}

static struct predication lift_predicate(struct transfer *transfer)
{
    struct predication was = {0};
    ID3D11DeviceContext_GetPredication(transfer->context, &was.predicate, &was.value);
    if (was.predicate)
        ID3D11DeviceContext_SetPredication(transfer->context, NULL, FALSE);
    return was;
}

static void restore_predicate(struct transfer *transfer, struct predication was)
{
    if (!was.predicate)
        return;
    ID3D11DeviceContext_SetPredication(transfer->context, was.predicate, was.value);
    ID3D11Predicate_Release(was.predicate);
}

static void copy(struct transfer *transfer, ID3D11Resource *to, uint32_t to_index, uint32_t left,
                 ID3D11Resource *from, uint32_t from_index, const D3D11_BOX *box)
{
    struct predication was = lift_predicate(transfer);
    ID3D11DeviceContext_CopySubresourceRegion(transfer->context, to, to_index, left, 0, 0, from,
                                              from_index, box);
    restore_predicate(transfer, was);
}

void transfer_copy(struct transfer *transfer, ID3D11Resource *to, ID3D11Resource *from)
{
    struct predication was = lift_predicate(transfer);
    ID3D11DeviceContext_CopyResource(transfer->context, to, from);
    restore_predicate(transfer, was);
}

static void update(struct transfer *transfer, ID3D11Resource *to, uint32_t index,
                   const D3D11_BOX *box, D3D11_SUBRESOURCE_DATA data)
{
    struct predication was = lift_predicate(transfer);
    ID3D11DeviceContext_UpdateSubresource(transfer->context, to, index, box, data.pSysMem,
                                          data.SysMemPitch, data.SysMemSlicePitch);
    restore_predicate(transfer, was);
}

static bool map(struct transfer *transfer, ID3D11Resource *resource, uint32_t index, D3D11_MAP way,
                D3D11_MAPPED_SUBRESOURCE *mapped, struct error *error)
{
    HRESULT result = ID3D11DeviceContext_Map(transfer->context, resource, index, way, 0, mapped);
    return SUCCEEDED(result) || FAIL(error, ERROR_REPLAY_FAILED,
                                     "Direct3D could not map a resource (0x%08x)", (UINT)result);
}

static bool make(struct transfer *transfer, const struct resource_shape *shape,
                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Resource **resource, struct error *error)
{
    HRESULT result = resource_shape_create(shape, transfer->device, data, resource);
    return SUCCEEDED(result) ||
           FAIL(error, ERROR_REPLAY_FAILED,
                "Direct3D could not make a resource to copy contents through (0x%08x)",
                (UINT)result);
}

static bool keep_staging(struct transfer *transfer, struct staging *staging,
                         const struct resource_shape *shape, struct error *error)
{
    if (staging->resource && !memcmp(&staging->shape, shape, sizeof(*shape)))
        return true;
    drop_staging(staging);
    staging->shape = *shape;
    return make(transfer, shape, NULL, &staging->resource, error);
}

static struct resource_shape staging_buffer(uint32_t size)
{
    return resource_shape_of_buffer(
        &(D3D11_BUFFER_DESC){size, D3D11_USAGE_STAGING,
                             .CPUAccessFlags = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE});
}

// Its last level has the part's size. Only the first level must be whole blocks.
static struct resource_shape staging_texture(const struct resource_shape *shape,
                                             const struct subresource *part)
{
    const struct dxgi_format *format = dxgi_format_get(shape->format);
    uint32_t above = 0;
    while (above < part->level && ((part->width << above) % format->block_width ||
                                   (part->height << above) % format->block_height))
        above++;
    return (struct resource_shape){
        shape->dimension,
        shape->format,
        part->width << above,
        part->height << above,
        part->depth << (shape->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? above : 0),
        .levels = above + 1,
        .layers = 1,
        .samples = 1,
        .usage = D3D11_USAGE_STAGING,
        .access_flags = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE,
    };
}

static bool can_map(const struct resource_shape *shape, D3D11_CPU_ACCESS_FLAG access)
{
    return shape->usage == D3D11_USAGE_STAGING && shape->access_flags & access;
}

static bool check_range(const struct resource_shape *shape, uint64_t offset, uint64_t size,
                        struct error *error)
{
    return (shape->dimension == D3D11_RESOURCE_DIMENSION_BUFFER && offset <= shape->width &&
            size <= shape->width - offset) ||
           FAIL(error, ERROR_OUT_OF_RANGE, "%llu bytes at offset %llu do not lie in a buffer of %u",
                (unsigned long long)size, (unsigned long long)offset, shape->width);
}

static bool check_writable(const struct resource_shape *shape, struct error *error)
{
    return shape->usage != D3D11_USAGE_IMMUTABLE ||
           FAIL(error, ERROR_UNSUPPORTED, "an immutable resource cannot be written");
}

static bool read_mapped_bytes(struct transfer *transfer, ID3D11Resource *buffer, uint64_t offset,
                              uint64_t size, void *out, struct error *error)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!map(transfer, buffer, 0, D3D11_MAP_READ, &mapped, error))
        return false;
    memcpy(out, (char *)mapped.pData + offset, size);
    ID3D11DeviceContext_Unmap(transfer->context, buffer, 0);
    return true;
}

static bool keep_staging_buffer(struct transfer *transfer, uint32_t size, struct error *error)
{
    struct resource_shape shape = staging_buffer(MAXIMUM(size, SMALL_STAGING));
    return (transfer->buffer.resource && transfer->buffer.shape.width >= size) ||
           keep_staging(transfer, &transfer->buffer, &shape, error);
}

bool transfer_read_buffer(struct transfer *transfer, ID3D11Buffer *buffer, uint64_t offset,
                          uint64_t size, void *out, struct error *error)
{
    ID3D11Resource *resource = (ID3D11Resource *)buffer;
    struct resource_shape shape = resource_shape_of(resource);
    if (!check_range(&shape, offset, size, error))
        return false;
    if (can_map(&shape, D3D11_CPU_ACCESS_READ))
        return read_mapped_bytes(transfer, resource, offset, size, out, error);
    for (uint64_t done = 0; done < size; done += BUFFER_PIECE) {
        uint32_t start = (uint32_t)(offset + done);
        uint32_t piece = (uint32_t)MINIMUM(size - done, BUFFER_PIECE);
        if (!keep_staging_buffer(transfer, piece, error))
            return false;
        copy(transfer, transfer->buffer.resource, 0, 0, resource, 0,
             &(D3D11_BOX){start, 0, 0, start + piece, 1, 1});
        if (!read_mapped_bytes(transfer, transfer->buffer.resource, 0, piece, (char *)out + done,
                               error))
            return false;
    }
    return true;
}

bool transfer_write_buffer(struct transfer *transfer, ID3D11Buffer *buffer, uint64_t offset,
                           uint64_t size, const void *data, struct error *error)
{
    ID3D11Resource *resource = (ID3D11Resource *)buffer;
    struct resource_shape shape = resource_shape_of(resource);
    if (!check_range(&shape, offset, size, error) || !check_writable(&shape, error))
        return false;
    if (!size)
        return true;
    bool is_whole = size == shape.width;
    bool discards = is_whole && shape.usage == D3D11_USAGE_DYNAMIC;
    if (discards || can_map(&shape, D3D11_CPU_ACCESS_WRITE)) {
        D3D11_MAPPED_SUBRESOURCE mapped;
        if (!map(transfer, resource, 0, discards ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE,
                 &mapped, error))
            return false;
        memcpy((char *)mapped.pData + offset, data, size);
        ID3D11DeviceContext_Unmap(transfer->context, resource, 0);
        return true;
    }
    D3D11_SUBRESOURCE_DATA source = {.pSysMem = data};
    // A constant buffer can only be updated whole.
    if (shape.usage == D3D11_USAGE_DEFAULT &&
        (is_whole || !(shape.bind_flags & D3D11_BIND_CONSTANT_BUFFER))) {
        D3D11_BOX box = {(UINT)offset, 0, 0, (UINT)(offset + size), 1, 1};
        update(transfer, resource, 0, is_whole ? NULL : &box, source);
        return true;
    }
    struct resource_shape between = staging_buffer((uint32_t)size);
    ID3D11Resource *staging;
    if (!make(transfer, &between, &source, &staging, error))
        return false;
    copy(transfer, resource, 0, (uint32_t)offset, staging, 0, NULL);
    ID3D11Resource_Release(staging);
    return true;
}

bool transfer_read_counter(struct transfer *transfer, ID3D11UnorderedAccessView *view,
                           uint32_t *count, struct error *error)
{
    if (!keep_staging_buffer(transfer, sizeof(*count), error))
        return false;
    struct predication was = lift_predicate(transfer);
    ID3D11DeviceContext_CopyStructureCount(transfer->context,
                                           (ID3D11Buffer *)transfer->buffer.resource, 0, view);
    restore_predicate(transfer, was);
    return read_mapped_bytes(transfer, transfer->buffer.resource, 0, sizeof(*count), count, error);
}

// As the driver lays a texel out.
static bool read_texels(struct transfer *transfer, ID3D11Resource *resource,
                        const struct resource_shape *shape, uint32_t index, void *out,
                        struct error *error)
{
    struct subresource part = subresource_at(shape, index);
    if (!can_map(shape, D3D11_CPU_ACCESS_READ)) {
        struct resource_shape between = staging_texture(shape, &part);
        if (!keep_staging(transfer, &transfer->texture, &between, error))
            return false;
        copy(transfer, transfer->texture.resource, between.levels - 1, 0, resource, index, NULL);
        resource = transfer->texture.resource;
        index = between.levels - 1;
    }
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!map(transfer, resource, index, D3D11_MAP_READ, &mapped, error))
        return false;
    subresource_pack(&part, &mapped, out);
    ID3D11DeviceContext_Unmap(transfer->context, resource, index);
    if (part.size > KEPT_STAGING_LIMIT)
        drop_staging(&transfer->texture);
    return true;
}

// Wine reads depth by way of a copy in memory, which lasts as long as the texture that was read.
static bool read_depth(struct transfer *transfer, ID3D11Resource *resource,
                       const struct resource_shape *shape, uint32_t index, void *out,
                       struct error *error)
{
    struct subresource part = subresource_at(shape, index);
    struct resource_shape between = staging_texture(shape, &part);
    between.usage = D3D11_USAGE_DEFAULT;
    between.bind_flags = D3D11_BIND_DEPTH_STENCIL;
    between.access_flags = 0;
    ID3D11Resource *texture;
    if (!make(transfer, &between, NULL, &texture, error))
        return false;
    copy(transfer, texture, 0, 0, resource, index, NULL);
    bool is_read = read_texels(transfer, texture, &between, 0, out, error);
    ID3D11Resource_Release(texture);
    return is_read;
}

static bool write_mapped_texels(struct transfer *transfer, ID3D11Resource *resource, uint32_t index,
                                D3D11_MAP way, const struct subresource *part, const void *data,
                                struct error *error)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!map(transfer, resource, index, way, &mapped, error))
        return false;
    subresource_unpack(part, data, &mapped);
    ID3D11DeviceContext_Unmap(transfer->context, resource, index);
    return true;
}

static bool write_texels(struct transfer *transfer, ID3D11Resource *resource,
                         const struct resource_shape *shape, uint32_t index, const void *data,
                         struct error *error)
{
    struct subresource part = subresource_at(shape, index);
    if (shape->usage == D3D11_USAGE_DYNAMIC)
        return write_mapped_texels(transfer, resource, index, D3D11_MAP_WRITE_DISCARD, &part, data,
                                   error);
    if (can_map(shape, D3D11_CPU_ACCESS_WRITE))
        return write_mapped_texels(transfer, resource, index, D3D11_MAP_WRITE, &part, data, error);
    if (shape->usage == D3D11_USAGE_DEFAULT && !resource_shape_is_depth(shape)) {
        update(transfer, resource, index, NULL,
               (D3D11_SUBRESOURCE_DATA){data, part.row_size, (UINT)part.slice_size});
        return true;
    }
    struct resource_shape between = staging_texture(shape, &part);
    ID3D11Resource *staging;
    if (!make(transfer, &between, NULL, &staging, error))
        return false;
    bool is_written = write_mapped_texels(transfer, staging, between.levels - 1, D3D11_MAP_WRITE,
                                          &part, data, error);
    if (is_written)
        copy(transfer, resource, index, 0, staging, between.levels - 1, NULL);
    ID3D11Resource_Release(staging);
    return is_written;
}

// Wine gives OpenGL's layout, in which 24 bits of depth lie above the stencil.
static bool find_stencil(struct transfer *transfer, struct error *error)
{
    if (stencil_place)
        return true;
    struct resource_shape shape = resource_shape_of_2d(&(D3D11_TEXTURE2D_DESC){
        .Format = DXGI_FORMAT_D24_UNORM_S8_UINT, .BindFlags = D3D11_BIND_DEPTH_STENCIL});
    ID3D11Resource *texture;
    ID3D11DepthStencilView *view;
    if (!make(transfer, &shape, NULL, &texture, error))
        return false;
    if (SUCCEEDED(ID3D11Device_CreateDepthStencilView(transfer->device, texture, NULL, &view))) {
        struct predication was = lift_predicate(transfer);
        ID3D11DeviceContext_ClearDepthStencilView(
            transfer->context, view, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 0, UINT8_MAX);
        restore_predicate(transfer, was);
        ID3D11DepthStencilView_Release(view);
    }
    uint32_t texel;
    bool is_read = read_texels(transfer, texture, &shape, 0, &texel, error);
    if (is_read)
        stencil_place = texel == UINT8_MAX ? STENCIL_LOW : STENCIL_HIGH;
    ID3D11Resource_Release(texture);
    return is_read;
}

static void rotate_words(void *out, const void *in, uint64_t size, unsigned right)
{
    for (uint64_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)in + at, sizeof(word));
        word = word >> right | word << (32 - right);
        memcpy((char *)out + at, &word, sizeof(word));
    }
}

// Says whether the driver's texels differ from a capture's.
static bool check_texture(struct transfer *transfer, const struct resource_shape *shape,
                          uint32_t index, bool *is_rotated, struct error *error)
{
    const struct dxgi_format *format = dxgi_format_get(shape->format);
    if (!format)
        return FAIL(error, ERROR_UNSUPPORTED, "the texels of DXGI format %u cannot be copied",
                    (UINT)shape->format);
    if (!subresource_at(shape, index).size)
        return FAIL(error, ERROR_OUT_OF_RANGE, "the texture has no subresource %u", index);
    *is_rotated = format->family == DXGI_FORMAT_R24G8_TYPELESS && shape->samples == 1;
    if (*is_rotated && !find_stencil(transfer, error))
        return false;
    *is_rotated &= stencil_place == STENCIL_LOW;
    return true;
}

static void normalize(const struct resource_shape *shape, uint32_t index, bool is_rotated,
                      void *texels)
{
    uint64_t size = subresource_at(shape, index).size;
    if (is_rotated)
        rotate_words(texels, texels, size, 8);
    // The 24 bits after the stencil may hold anything.
    if (dxgi_format_get(shape->format)->family == DXGI_FORMAT_R32G8X24_TYPELESS)
        for (uint64_t at = 0; at < size; at += 8)
            memset((char *)texels + at + 5, 0, 3);
}

bool transfer_read_mapped(struct transfer *transfer, ID3D11Resource *texture, uint32_t index,
                          const D3D11_MAPPED_SUBRESOURCE *mapped, void *out, struct error *error)
{
    struct resource_shape shape = resource_shape_of(texture);
    struct subresource part = subresource_at(&shape, index);
    bool is_rotated;
    if (!check_texture(transfer, &shape, index, &is_rotated, error))
        return false;
    subresource_pack(&part, mapped, out);
    normalize(&shape, index, is_rotated, out);
    return true;
}

bool transfer_read(struct transfer *transfer, ID3D11Resource *resource, uint32_t index, void *out,
                   struct error *error)
{
    struct resource_shape shape = resource_shape_of(resource);
    if (shape.dimension == D3D11_RESOURCE_DIMENSION_BUFFER && !index)
        return transfer_read_buffer(transfer, (ID3D11Buffer *)resource, 0, shape.width, out, error);
    bool is_rotated;
    if (!check_texture(transfer, &shape, index, &is_rotated, error))
        return false;
    if (shape.samples > 1)
        return samples_read(transfer, transfer->context, resource, index, out, error);
    if (!(shape.bind_flags & D3D11_BIND_DEPTH_STENCIL ? read_depth : read_texels)(
            transfer, resource, &shape, index, out, error))
        return false;
    normalize(&shape, index, is_rotated, out);
    return true;
}

bool transfer_write(struct transfer *transfer, ID3D11Resource *resource, uint32_t index,
                    const void *data, struct error *error)
{
    struct resource_shape shape = resource_shape_of(resource);
    if (shape.dimension == D3D11_RESOURCE_DIMENSION_BUFFER && !index)
        return transfer_write_buffer(transfer, (ID3D11Buffer *)resource, 0, shape.width, data,
                                     error);
    bool is_rotated;
    if (!check_texture(transfer, &shape, index, &is_rotated, error) ||
        !check_writable(&shape, error))
        return false;
    if (shape.samples > 1)
        return samples_write(transfer, transfer->context, resource, index, data, error);
    if (!is_rotated)
        return write_texels(transfer, resource, &shape, index, data, error);
    uint64_t size = subresource_at(&shape, index).size;
    void *rotated = memory_try_large(size);
    if (!rotated)
        return FAIL(error, ERROR_LIMIT, "there is no memory for a texture's depth");
    rotate_words(rotated, data, size, 24);
    bool is_written = write_texels(transfer, resource, &shape, index, rotated, error);
    free(rotated);
    return is_written;
}

// In place, from the last texel back, since a texel may grow.
static void widen(struct image *image, const struct dxgi_format *format)
{
    size_t count = (size_t)image->width * image->height;
    uint8_t *bytes = image->pixels;
    if (image->storage == IMAGE_BYTES) {
        bool swaps = format->channels[0].offset, is_opaque = !format->channels[3].bits;
        for (uint8_t *texel = bytes; (swaps || is_opaque) && count--; texel += 4)
            memcpy(texel, (uint8_t[]){texel[2], texel[1], texel[0], is_opaque ? 255 : texel[3]}, 4);
        return;
    }
    while (count--) {
        float rgba[4] = {0, 0, 0, 1};
        for (unsigned i = 0; i < format->channel_count; i++)
            rgba[i] = (float)dxgi_channel_value(format->channels[i], format->number,
                                                bytes + count * format->block_size);
        memcpy(bytes + count * sizeof(rgba), rgba, sizeof(rgba));
    }
}

static bool read_resolved(struct transfer *transfer, ID3D11Resource *resource,
                          struct resource_shape shape, void *out, struct error *error)
{
    shape = resource_shape_of_2d(&(D3D11_TEXTURE2D_DESC){shape.width, shape.height, 1, 1,
                                                         dxgi_format_typed(shape.format),
                                                         .BindFlags = D3D11_BIND_RENDER_TARGET});
    ID3D11Resource *resolved;
    if (!make(transfer, &shape, NULL, &resolved, error))
        return false;
    struct predication was = lift_predicate(transfer);
    ID3D11DeviceContext_ResolveSubresource(transfer->context, resolved, 0, resource, 0,
                                           shape.format);
    restore_predicate(transfer, was);
    bool is_read = transfer_read(transfer, resolved, 0, out, error);
    ID3D11Resource_Release(resolved);
    return is_read;
}

bool transfer_read_presented(struct transfer *transfer, ID3D11Texture2D *texture,
                             struct image *image, struct error *error)
{
    ID3D11Resource *resource = (ID3D11Resource *)texture;
    struct resource_shape shape = resource_shape_of(resource);
    const struct dxgi_format *format = dxgi_format_get(dxgi_format_typed(shape.format));
    if (!format || !format->channels[0].bits)
        return FAIL(error, ERROR_UNSUPPORTED, "a swap chain of DXGI format %u cannot be shown",
                    (UINT)shape.format);
    bool has_bytes = format->block_size == 4 && format->channels[0].bits == 8;
    *image = (struct image){shape.width, shape.height, has_bytes ? IMAGE_BYTES : IMAGE_FLOATS,
                            .channels = 3};
    (void)snprintf(image->format, sizeof(image->format), "%s", format->name);
    image->pixels = memory_try_large(image_size(image));
    if (!image->pixels)
        return FAIL(error, ERROR_LIMIT, "there is no memory for the presented image");
    if (shape.samples > 1 ? read_resolved(transfer, resource, shape, image->pixels, error)
                          : transfer_read(transfer, resource, 0, image->pixels, error)) {
        widen(image, format);
        return true;
    }
    free(image->pixels);
    image->pixels = NULL;
    return false;
}
