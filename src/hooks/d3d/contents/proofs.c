#include "hooks/d3d/contents/proofs.h"

#include "base/hash.h"
#include "d3d/context_state.h"
#include "d3d/dxbc.h"
#include "hooks/d3d/contents/contents.h"
#include "hooks/d3d/snapshot/device.h"
#include "hooks/d3d/snapshot/shadow.h"

enum {
    // Up to here the bytes themselves are kept, so that another driver's can be judged near enough.
    KEPT_LIMIT = 256 << 10,
    PIECE = 16 << 20,
};

struct indirect {
    enum method_id id;
    struct object *buffer;
    uint32_t offset;
    uint64_t event;
    bool is_read;
    UINT words[5];
};

// Nothing can be read in the middle of a command list, so this is gathered until its end.
static struct {
    struct object *shader, *views[CONTEXT_UNORDERED_SLOTS];
    struct map dispatched; // views, by id
    struct map changes;    // the last event that may have written each resource, by its id
    VECTOR(struct indirect) indirects;
} listed;

static struct indirect immediate_indirect;

static void prove(struct object *resource, uint32_t index, uint64_t offset, uint64_t size,
                  const void *data, uint64_t event, bool is_read_back)
{
    EMIT(CALL_HIDDEN, dsD3DWritten, capture_event_count() - event, LINKED(resource), index, offset,
         size, is_read_back, hash_bytes(data, size), size <= KEPT_LIMIT ? size : 0, data);
}

static void prove_texels(struct transfer *transfer, struct object *texture, uint32_t index,
                         uint64_t event, bool is_read_back)
{
    struct resource_shape shape = texture->shape;
    void *texels = contents_read(transfer, texture, index);
    if (texels)
        prove(texture, index, 0, subresource_at(&shape, index).size, texels, event, is_read_back);
    free(texels);
}

static void prove_elements(struct transfer *transfer, struct object *buffer,
                           const D3D11_UNORDERED_ACCESS_VIEW_DESC *view, uint64_t event)
{
    struct resource_shape shape = buffer->shape;
    const struct dxgi_format *format = dxgi_format_get(view->Format);
    uint64_t stride = format ? format->block_size : shape.stride;
    uint64_t start = view->Buffer.FirstElement * stride;
    uint64_t end = MINIMUM(start + view->Buffer.NumElements * stride, shape.width);
    void *piece = start < end ? memory_try_large(MINIMUM(end - start, PIECE)) : NULL;
    for (struct error error; piece && start < end; start += PIECE) {
        uint64_t size = MINIMUM(end - start, PIECE);
        if (transfer_read_buffer(transfer, OBJECT_REAL(buffer, ID3D11Buffer), start, size, piece,
                                 &error))
            prove(buffer, 0, start, size, piece, event, false);
    }
    free(piece);
}

static void prove_view(struct transfer *transfer, struct object *view, uint64_t event)
{
    ID3D11UnorderedAccessView *real = OBJECT_REAL(view, ID3D11UnorderedAccessView);
    if (!real || !view->resource || !OBJECT_REAL(view->resource, ID3D11Resource))
        return;
    D3D11_UNORDERED_ACCESS_VIEW_DESC description;
    ID3D11UnorderedAccessView_GetDesc(real, &description);
    if (description.ViewDimension == D3D11_UAV_DIMENSION_BUFFER) {
        prove_elements(transfer, view->resource, &description, event);
        return;
    }
    // Every kind of view of a texture starts with its level, and both kinds of array go on alike.
    D3D11_TEX2D_ARRAY_UAV part = description.Texture2DArray;
    if (description.ViewDimension != D3D11_UAV_DIMENSION_TEXTURE1DARRAY &&
        description.ViewDimension != D3D11_UAV_DIMENSION_TEXTURE2DARRAY)
        part = (D3D11_TEX2D_ARRAY_UAV){part.MipSlice, 0, 1};
    struct resource_shape shape = view->resource->shape;
    for (uint32_t layer = part.FirstArraySlice;
         layer < shape.layers && layer - part.FirstArraySlice < part.ArraySize; layer++)
        prove_texels(transfer, view->resource, layer * shape.levels + part.MipSlice, event, false);
}

// What is appended through a counter lands in any order, and so proves nothing.
static uint64_t outputs_of(struct object *shader)
{
    if (!shader || shader->defined_by != METHOD_ID3D11Device_CreateComputeShader)
        return 0;
    struct shadow *shadow = shadow_of(shader);
    const struct ID3D11Device_CreateComputeShader *made = shader->definition;
    struct dxbc code;
    struct error error;
    if (!shadow->knows_outputs &&
        dxbc_open(&code, made->pShaderBytecode, made->BytecodeLength, &error)) {
        struct dxbc_declarations declared;
        dxbc_read_declarations(&code, &declared);
        for (unsigned i = 0; i < ARRAY_COUNT(declared.unordered_views); i++)
            if (declared.unordered_views[i].is_written && !declared.unordered_views[i].uses_counter)
                shadow->outputs |= UINT64_C(1) << i;
    }
    shadow->knows_outputs = true;
    return shadow->outputs;
}

static void prove_dispatch(struct object *device)
{
    ID3D11DeviceContext *context = device_context(device);
    ID3D11ComputeShader *shader;
    ID3D11DeviceContext_CSGetShader(context, &shader, NULL, NULL);
    if (!shader)
        return;
    struct transfer *transfer = contents_open(device);
    for (uint64_t rest = outputs_of(object_find(shader)); rest; rest &= rest - 1) {
        ID3D11UnorderedAccessView *view = NULL;
        ID3D11DeviceContext_CSGetUnorderedAccessViews(context, (UINT)__builtin_ctzll(rest), 1,
                                                      &view);
        if (object_find(view))
            prove_view(transfer, object_find(view), capture_event_count());
        if (view)
            ID3D11UnorderedAccessView_Release(view);
    }
    transfer_destroy(transfer);
    ID3D11ComputeShader_Release(shader);
}

void proofs_read_back(const struct mapping *mapping)
{
    struct object *resource = mapping->resource;
    struct range part = {mapping->index, mapping->index + UINT64_C(1)};
    const struct shadow *shadow = shadow_peek(resource);
    if ((mapping->type != D3D11_MAP_READ && mapping->type != D3D11_MAP_READ_WRITE) ||
        shadow->written_in != capture_epoch() || ranges_overlap(&shadow->read_back, part))
        return;
    ranges_add(&shadow_of(resource)->read_back, part);
    if (resource->family == FAMILY_BUFFER) {
        prove(resource, 0, 0, resource->shape.width, mapping->memory.pData, shadow->written_at,
              true);
        return;
    }
    struct transfer *transfer = contents_open(resource->device);
    prove_texels(transfer, resource, mapping->index, shadow->written_at, true);
    transfer_destroy(transfer);
}

// Its buffer is NULL if the call is not an indirect one.
static struct indirect indirect_of(enum method_id id, const void *arguments)
{
    const struct ID3D11DeviceContext_DispatchIndirect *call = arguments;
    if (id != METHOD_ID3D11DeviceContext_DispatchIndirect &&
        id != METHOD_ID3D11DeviceContext_DrawInstancedIndirect &&
        id != METHOD_ID3D11DeviceContext_DrawIndexedInstancedIndirect)
        return (struct indirect){0};
    return (struct indirect){id, OBJECT(call->pBufferForArgs), call->AlignedByteOffsetForArgs,
                             .event = capture_event_count()};
}

static void read_indirect(struct indirect *indirect)
{
    ID3D11Buffer *real = indirect->buffer ? OBJECT_REAL(indirect->buffer, ID3D11Buffer) : NULL;
    if (!real || indirect->buffer->mapped)
        return;
    size_t words = indirect->id == METHOD_ID3D11DeviceContext_DispatchIndirect        ? 3
                   : indirect->id == METHOD_ID3D11DeviceContext_DrawInstancedIndirect ? 4
                                                                                      : 5;
    struct transfer *transfer = contents_open(indirect->buffer->device);
    struct error error;
    indirect->is_read = transfer_read_buffer(transfer, real, indirect->offset, words * sizeof(UINT),
                                             indirect->words, &error);
    transfer_destroy(transfer);
}

static void send_indirect(const struct indirect *indirect, uint64_t distance)
{
    const void *words = indirect->words;
    if (indirect->is_read)
        EMIT(CALL_HIDDEN, dsD3DArguments, distance,
             indirect->id == METHOD_ID3D11DeviceContext_DrawInstancedIndirect ? words : NULL,
             indirect->id == METHOD_ID3D11DeviceContext_DrawIndexedInstancedIndirect ? words : NULL,
             indirect->id == METHOD_ID3D11DeviceContext_DispatchIndirect ? words : NULL);
}

// The resource that a copy, a clear or an update writes. It or its view is their first parameter.
static struct object *destination_of(enum method_id id, const void *arguments)
{
    struct object *const *objects = arguments;
    if (id == METHOD_dsD3DContents)
        return objects[0];
    if (method_table[id].action != ACTION_COPY && method_table[id].action != ACTION_CLEAR &&
        id != METHOD_ID3D11DeviceContext_UpdateSubresource &&
        id != METHOD_ID3D11DeviceContext1_UpdateSubresource1 &&
        id != METHOD_ID3D10Device_UpdateSubresource)
        return NULL;
    return objects[1] && family_is_view(objects[1]->family) ? objects[1]->resource : objects[1];
}

static void note_listed_change(const struct object *resource, uint64_t event)
{
    void *known = resource ? map_get(&listed.changes, resource->id) : NULL;
    if (resource && (!known || map_number_of(known) < event))
        map_set(&listed.changes, resource->id, map_number(event));
}

// Any later draw may write what is bound as its output.
static void note_draw_output(void *context, const struct member *member, uint64_t value)
{
    (void)context;
    (void)member;
    const struct object *object = OBJECT((uintptr_t)value);
    if (object && (object->family == FAMILY_BUFFER || object->family == FAMILY_UNORDERED_VIEW))
        note_listed_change(object->resource ? object->resource : object, INT64_MAX);
}

static void note_listed_dispatch(void)
{
    uint64_t outputs = outputs_of(listed.shader);
    for (unsigned i = 0; i < CONTEXT_UNORDERED_SLOTS; i++) {
        struct object *view = listed.views[i];
        if (view)
            note_listed_change(view->resource, capture_event_count());
        if (view && outputs >> i & 1)
            map_set(&listed.dispatched, view->id, view);
    }
}

static void follow_list(enum method_id id, const void *arguments)
{
    const struct ID3D11DeviceContext_CSSetUnorderedAccessViews *views = arguments;
    struct indirect indirect = indirect_of(id, arguments);
    if (indirect.buffer)
        VECTOR_PUSH(&listed.indirects, indirect);
    if (method_table[id].action == ACTION_DISPATCH)
        note_listed_dispatch();
    if (id == METHOD_ID3D11DeviceContext_CSSetShader)
        listed.shader = ((struct object *const *)arguments)[1];
    if (id == METHOD_ID3D11DeviceContext_SOSetTargets ||
        id == METHOD_ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews)
        shape_visit(method_table[id].shape, arguments, note_draw_output, NULL);
    if (id != METHOD_ID3D11DeviceContext_CSSetUnorderedAccessViews ||
        !views->ppUnorderedAccessViews || views->StartSlot > CONTEXT_UNORDERED_SLOTS ||
        views->NumUAVs > CONTEXT_UNORDERED_SLOTS - views->StartSlot)
        return;
    for (UINT i = 0; i < views->NumUAVs; i++)
        listed.views[views->StartSlot + i] = OBJECT(views->ppUnorderedAccessViews[i]);
}

static uint64_t last_listed_change(const struct object *resource)
{
    void *known = resource ? map_get(&listed.changes, resource->id) : NULL;
    return known ? map_number_of(known) : 0;
}

static void end_list(struct object *device)
{
    // What a buffer holds now is what a call read, unless the list may have written there since.
    VECTOR_EACH(indirect, &listed.indirects) {
        if (last_listed_change(indirect->buffer) < indirect->event)
            read_indirect(indirect);
        send_indirect(indirect, capture_event_count() - indirect->event);
    }
    struct transfer *transfer = contents_open(device);
    struct map_entry *views = map_sorted(&listed.dispatched);
    for (size_t i = 0; i < listed.dispatched.count; i++) {
        struct object *view = views[i].value;
        prove_view(transfer, view,
                   MINIMUM(last_listed_change(view->resource), capture_event_count()));
    }
    free(views);
    transfer_destroy(transfer);
    proofs_stop();
}

void proofs_before(enum method_id id, const void *arguments)
{
    // A dispatch may write over its own arguments.
    immediate_indirect = indirect_of(id, arguments);
    read_indirect(&immediate_indirect);
}

void proofs_sent(enum method_id id, const void *arguments)
{
    struct object *self = *(struct object *const *)arguments;
    struct object *written = destination_of(id, arguments);
    if (written) {
        struct shadow *shadow = shadow_of(written);
        shadow->written_in = capture_epoch();
        shadow->written_at = capture_event_count();
        shadow->read_back.count = 0;
        mapping_note_change(written);
    }
    if (self->is_deferred || id == METHOD_dsD3DContents) {
        note_listed_change(written, capture_event_count());
        follow_list(id, arguments);
        return;
    }
    if (immediate_indirect.id == id)
        send_indirect(&immediate_indirect, 0);
    if (method_table[id].action == ACTION_DISPATCH)
        prove_dispatch(self->device);
    if (id == METHOD_ID3D11DeviceContext_ExecuteCommandList)
        end_list(self->device);
}

void proofs_stop(void)
{
    map_release(&listed.dispatched);
    map_release(&listed.changes);
    VECTOR_RELEASE(&listed.indirects);
    memset(&listed, 0, sizeof(listed));
}
