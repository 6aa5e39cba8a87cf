#include "hooks/d3d/contents/mapping.h"

#include "calls/patch.h"
#include "hooks/d3d/contents/contents.h"
#include "hooks/d3d/snapshot/shadow.h"
#include "hooks/stream.h"

enum {
    PAGE = 4096,
    // Up to here it is cheaper to compare all of a buffer than to take page faults.
    SMALL_BUFFER = 16 << 10,
    // Changes that lie closer than this are sent as one.
    RUN_GAP = 64,
};

// Memory that the program gets in place of a large buffer's. Windows says which of its pages were
// written, so a ring that is mapped for each draw costs only what is added to it.
struct stand_in {
    char *memory;
    uint32_t size;
    unsigned epoch; // the capture in which it is up to date, if any
    bool *is_known; // for each page: whether it equals the buffer's, and so the replay's
    void **written; // room for every page's address
};

static D3D11_MAP type_of_surface_flags(UINT flags)
{
    return flags & DXGI_MAP_DISCARD   ? D3D11_MAP_WRITE_DISCARD
           : !(flags & DXGI_MAP_READ) ? D3D11_MAP_WRITE
           : flags & DXGI_MAP_WRITE   ? D3D11_MAP_READ_WRITE
                                      : D3D11_MAP_READ;
}

static enum mapping_call of_texture_map(enum method_id id, const void *arguments,
                                        struct mapping *mapping)
{
    // The three differ only in what the last argument points to.
    const struct ID3D10Texture3D_Map *call = arguments;
    const D3D10_MAPPED_TEXTURE3D *memory = SUCCEEDED(call->result) ? call->pMappedTex3D : NULL;
    *mapping =
        (struct mapping){OBJECT(call->This), call->Subresource, (D3D11_MAP)call->MapType, {0}};
    if (memory)
        mapping->memory = (D3D11_MAPPED_SUBRESOURCE){
            memory->pData, id == METHOD_ID3D10Texture1D_Map ? 0 : memory->RowPitch,
            id == METHOD_ID3D10Texture3D_Map ? memory->DepthPitch : 0};
    return MAPPING_OPENS;
}

enum mapping_call mapping_of_call(enum method_id id, const void *arguments, struct mapping *mapping)
{
    *mapping = (struct mapping){0};
    switch (id) {
    case METHOD_ID3D11DeviceContext_Map: {
        const struct ID3D11DeviceContext_Map *call = arguments;
        *mapping = (struct mapping){OBJECT(call->pResource), call->Subresource, call->MapType, {0}};
        if (call->pMappedResource && SUCCEEDED(call->result))
            mapping->memory = *call->pMappedResource;
        return mapping->resource ? MAPPING_OPENS : MAPPING_NONE;
    }
    case METHOD_ID3D10Buffer_Map: {
        const struct ID3D10Buffer_Map *call = arguments;
        *mapping = (struct mapping){OBJECT(call->This), 0, (D3D11_MAP)call->MapType, {0}};
        mapping->memory.pData = SUCCEEDED(call->result) ? mapping->resource->mapped : NULL;
        return MAPPING_OPENS;
    }
    case METHOD_ID3D10Texture1D_Map:
    case METHOD_ID3D10Texture2D_Map:
    case METHOD_ID3D10Texture3D_Map:
        return of_texture_map(id, arguments, mapping);
    case METHOD_IDXGISurface_Map: {
        const struct IDXGISurface_Map *call = arguments;
        *mapping = (struct mapping){OBJECT(call->This), 0, type_of_surface_flags(call->Flags), {0}};
        if (call->pMappedRect && SUCCEEDED(call->result))
            mapping->memory = (D3D11_MAPPED_SUBRESOURCE){call->pMappedRect->pBits,
                                                         (UINT)call->pMappedRect->Pitch, 0};
        return MAPPING_OPENS;
    }
    case METHOD_ID3D11DeviceContext_Unmap: {
        const struct ID3D11DeviceContext_Unmap *call = arguments;
        *mapping = (struct mapping){OBJECT(call->pResource), .index = call->Subresource};
        return mapping->resource ? MAPPING_CLOSES : MAPPING_NONE;
    }
    case METHOD_ID3D10Texture1D_Unmap:
    case METHOD_ID3D10Texture2D_Unmap:
    case METHOD_ID3D10Texture3D_Unmap:
        mapping->index = ((const struct ID3D10Texture2D_Unmap *)arguments)->Subresource;
        __attribute__((fallthrough));
    case METHOD_ID3D10Buffer_Unmap:
    case METHOD_IDXGISurface_Unmap:
        mapping->resource = *(struct object *const *)arguments;
        return MAPPING_CLOSES;
    default:
        return MAPPING_NONE;
    }
}

static size_t count_pages(uint32_t size)
{
    return ((size_t)size + PAGE - 1) / PAGE;
}

static struct stand_in *make_stand_in(uint32_t size)
{
    void *memory =
        VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT | MEM_WRITE_WATCH, PAGE_READWRITE);
    if (!memory)
        return NULL;
    struct stand_in *stand_in = memory_allocate(sizeof(*stand_in));
    *stand_in = (struct stand_in){memory, size, 0, memory_allocate(count_pages(size)),
                                  (void **)memory_allocate(count_pages(size) * sizeof(void *))};
    return stand_in;
}

static void lend_stand_in(struct object *buffer, struct stand_in *stand_in, D3D11_MAP type)
{
    size_t pages = count_pages(stand_in->size);
    if (type == D3D11_MAP_WRITE_DISCARD) {
        memset(stand_in->is_known, false, pages);
    } else if (stand_in->epoch != capture_epoch()) {
        memcpy(stand_in->memory, buffer->mapped, stand_in->size);
        memset(stand_in->is_known, true, pages);
        ResetWriteWatch(stand_in->memory, stand_in->size);
    }
    stand_in->epoch = capture_epoch();
    buffer->stand_in = stand_in->memory;
}

static void open_buffer(struct object *buffer, D3D11_MAP type)
{
    struct resource_shape shape = buffer->shape;
    struct shadow *shadow = shadow_of(buffer);
    // Shaders can write a default buffer, so a stand-in would fall behind it.
    if (shape.width > SMALL_BUFFER && shape.usage != D3D11_USAGE_DEFAULT && !shadow->stand_in)
        shadow->stand_in = make_stand_in(shape.width);
    if (shadow->stand_in) {
        // A buffer that is mapped again keeps the memory that it has.
        if (!buffer->stand_in)
            lend_stand_in(buffer, shadow->stand_in, type);
    } else if (type != D3D11_MAP_WRITE_DISCARD && !shadow->before) {
        shadow->before = memory_try_large(shape.width);
        if (shadow->before)
            memcpy(shadow->before, buffer->mapped, shape.width);
    }
}

void mapping_open(const struct mapping *mapping)
{
    struct object *resource = mapping->resource;
    if (resource->family == FAMILY_BUFFER) {
        if (capture_epoch() && mapping->type != D3D11_MAP_READ)
            open_buffer(resource, mapping->type);
    } else if (!family_is_resource(resource->family)) {
        if (capture_epoch() && mapping->type != D3D11_MAP_READ)
            stream_incomplete("writes through Map to a surface that is only part of a texture");
    } else if (!mapping_find(resource, mapping->index)) {
        VECTOR_PUSH(&shadow_of(resource)->mappings, *mapping);
    }
}

// Gathers changed ranges, in rising order, into as few calls as is worth while.
struct sender {
    struct object *buffer;
    const char *data;
    struct range waiting;
};

static void flush(struct sender *sender)
{
    struct range range = sender->waiting;
    if (range.start < range.end && capture_epoch())
        EMIT(CALL_HIDDEN, dsD3DContents, LINKED(sender->buffer), 0, range.start,
             range.end - range.start, sender->data + range.start);
}

static void add_range(struct sender *sender, struct range range)
{
    if (sender->waiting.end && range.start <= sender->waiting.end + RUN_GAP) {
        sender->waiting.end = range.end;
    } else {
        flush(sender);
        sender->waiting = range;
    }
}

static void add_changes(struct sender *sender, const char *before, struct range rest)
{
    for (struct range run; patch_find_run(before, sender->data, 0, &rest, &run);)
        add_range(sender, run);
}

static void take_back_stand_in(struct object *buffer, struct stand_in *stand_in)
{
    struct sender sender = {buffer, stand_in->memory, {0}};
    ULONG_PTR count = count_pages(stand_in->size);
    DWORD granularity;
    bool is_watched = !GetWriteWatch(0, stand_in->memory, stand_in->size, stand_in->written, &count,
                                     &granularity) &&
                      granularity == PAGE;
    for (size_t i = 0; i < (is_watched ? count : count_pages(stand_in->size)); i++) {
        size_t page =
            is_watched ? (size_t)((char *)stand_in->written[i] - stand_in->memory) / PAGE : i;
        struct range range = {page * PAGE, MINIMUM((page + 1) * PAGE, stand_in->size)};
        if (stand_in->is_known[page])
            add_changes(&sender, buffer->mapped, range);
        else
            add_range(&sender, range);
        stand_in->is_known[page] = true;
        memcpy((char *)buffer->mapped + range.start, stand_in->memory + range.start,
               range.end - range.start);
        // Wine would go through every page to reset them all.
        ResetWriteWatch(stand_in->memory + range.start, PAGE);
    }
    flush(&sender);
    buffer->stand_in = NULL;
}

static void close_buffer(struct object *buffer)
{
    const struct shadow *shadow = shadow_peek(buffer);
    if (buffer->stand_in && buffer->mapped) {
        take_back_stand_in(buffer, shadow->stand_in);
    } else if (capture_epoch() && buffer->mapped && buffer->map_type != D3D11_MAP_READ) {
        struct sender sender = {buffer, buffer->mapped, {0}};
        struct range whole = {0, buffer->shape.width};
        shadow->before ? add_changes(&sender, shadow->before, whole) : add_range(&sender, whole);
        flush(&sender);
        mapping_note_change(buffer);
    }
    if (shadow->before) {
        free(shadow->before);
        shadow_of(buffer)->before = NULL;
    }
}

static void send_texels(struct object *texture, uint32_t index)
{
    struct resource_shape shape = texture->shape;
    struct transfer *transfer = contents_open(texture->device);
    void *texels = contents_read(transfer, texture, index);
    transfer_destroy(transfer);
    if (texels)
        EMIT(CALL_HIDDEN, dsD3DContents, LINKED(texture), index, 0,
             subresource_at(&shape, index).size, texels);
    free(texels);
}

static struct mapping *find(const struct object *texture, uint32_t index)
{
    VECTOR_EACH(mapping, &shadow_peek(texture)->mappings)
        if (mapping->index == index)
            return mapping;
    return NULL;
}

const D3D11_MAPPED_SUBRESOURCE *mapping_find(const struct object *texture, uint32_t index)
{
    struct mapping *mapping = find(texture, index);
    return mapping ? &mapping->memory : NULL;
}

void mapping_close(struct object *resource, uint32_t index)
{
    struct mapping *mapping = find(resource, index);
    if (resource->family == FAMILY_BUFFER) {
        close_buffer(resource);
    } else if (mapping) {
        if (capture_epoch() && mapping->type != D3D11_MAP_READ)
            send_texels(resource, index);
        VECTOR_SWAP_REMOVE(&shadow_of(resource)->mappings, mapping);
    }
}

void mapping_note_change(struct object *resource)
{
    if (shadow_peek(resource)->stand_in)
        shadow_peek(resource)->stand_in->epoch = 0;
}

// A stand-in's addresses stay valid, for a program that goes on writing there after its Unmap.
void mapping_rest(struct object *resource)
{
    struct shadow *shadow = shadow_of(resource);
    if (shadow->stand_in && !resource->stand_in)
        VirtualAlloc(shadow->stand_in->memory, shadow->stand_in->size, MEM_RESET, PAGE_READWRITE);
    free(shadow->before);
    shadow->before = NULL;
}

void mapping_forget(struct object *resource)
{
    struct shadow *shadow = shadow_of(resource);
    if (shadow->stand_in) {
        VirtualFree(shadow->stand_in->memory, 0, MEM_RELEASE);
        free(shadow->stand_in->is_known);
        free((void *)shadow->stand_in->written);
    }
    free(shadow->stand_in);
    free(shadow->before);
    VECTOR_RELEASE(&shadow->mappings);
}
