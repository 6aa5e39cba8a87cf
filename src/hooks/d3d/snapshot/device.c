#include "hooks/d3d/snapshot/device.h"

#include "d3d/adapter.h"
#include "d3d/samples.h"
#include "hooks/d3d/contents/contents.h"
#include "hooks/d3d/references.h"
#include "hooks/d3d/snapshot/shadow.h"
#include "hooks/stream.h"

enum {
    // For all predicates together. The End of one may be in a list that has yet to be executed.
    PATIENCE_MILLISECONDS = 2000
};

// Samples can only be read by drawing. While a query would count that, they wait in a copy.
struct parked {
    struct object *texture; // held
    ID3D11Resource *copy;
};

// Its objects are held.
struct saving {
    struct object *device;
    struct bindings *bindings; // NULL until it has been saved
    VECTOR(struct object *) owed;
    VECTOR(struct parked) parked;
};

static VECTOR(struct saving *) savings;

static struct saving *saving_of(struct object *device)
{
    VECTOR_EACH(saving, &savings)
        if ((*saving)->device == device)
            return *saving;
    struct saving *saving = memory_allocate(sizeof(*saving));
    saving->device = object_hold(device);
    VECTOR_PUSH(&savings, saving);
    return saving;
}

ID3D11DeviceContext *device_context(struct object *device)
{
    ID3D11DeviceContext *context;
    ID3D11Device_GetImmediateContext(OBJECT_REAL(device, ID3D11Device), &context);
    ID3D11DeviceContext_Release(context);
    return context;
}

void device_sign(struct object *device)
{
    struct adapter_names names = adapter_names_of(OBJECT_REAL(device, ID3D11Device));
    stream_property("api", device->is_d3d10 ? "d3d10" : "d3d11");
    stream_property("vendor", names.vendor);
    stream_property("renderer", names.renderer);
    stream_property("version", names.version);
}

void device_describe(struct object *device)
{
    ID3D11Device *real = OBJECT_REAL(device, ID3D11Device);
    if (!real)
        return;
    if (!savings.count)
        device_sign(device);
    saving_of(device);
    EMIT(CALL_PROLOGUE, dsD3DDevice, LINKED(device), LINKED(object_immediate(device)),
         ID3D11Device_GetFeatureLevel(real), shadow_peek(device)->flags);
}

void device_owe_contents(struct object *resource)
{
    if (resource->device)
        VECTOR_PUSH(&saving_of(resource->device)->owed, object_hold(resource));
}

// A counter is taken for a query that counts everything.
static D3D11_QUERY_DESC describe_query(struct object *query)
{
    D3D11_QUERY_DESC description = {D3D11_QUERY_PIPELINE_STATISTICS, 0};
    if (OBJECT_REAL(query, ID3D11Query))
        ID3D11Query_GetDesc(OBJECT_REAL(query, ID3D11Query), &description);
    return description;
}

// A bit for each D3D11_QUERY.
static uint32_t find_open_kinds(struct object *device, const struct object *ended)
{
    uint32_t kinds = 0;
    MAP_EACH(entry, object_all()) {
        struct object *query = entry->value;
        if (query->is_open && query != ended && query->device == device)
            kinds |= 1U << describe_query(query).Query % 32;
    }
    // Of those that have a Begin, only this one counts nothing.
    return kinds & ~(1U << D3D11_QUERY_TIMESTAMP_DISJOINT);
}

bool device_is_counting(struct object *device)
{
    return find_open_kinds(device, NULL);
}

bool device_gathers_statistics(struct object *device)
{
    return find_open_kinds(device, NULL) & 1U << D3D11_QUERY_PIPELINE_STATISTICS;
}

static void park(struct saving *saving, struct object *texture)
{
    struct resource_shape shape = texture->shape;
    ID3D11Device *real = OBJECT_REAL(saving->device, ID3D11Device);
    ID3D11Resource *copy;
    shape.misc_flags = 0;
    shape.format = samples_twin_format(&texture->shape);
    if (!shape.format || FAILED(resource_shape_create(&shape, real, NULL, &copy))) {
        stream_incomplete("the samples of a texture: a query was open that would have counted the "
                          "draws that read them, and they could not be set aside");
        return;
    }
    drawscope_tally(real, 1);
    struct transfer *transfer = contents_open(saving->device);
    transfer_copy(transfer, copy, OBJECT_REAL(texture, ID3D11Resource));
    transfer_destroy(transfer);
    VECTOR_PUSH(&saving->parked, (struct parked){object_hold(texture), copy});
}

static void drop_parked(struct saving *saving)
{
    VECTOR_EACH(parked, &saving->parked) {
        references_release(OBJECT_REAL(saving->device, ID3D11Device), parked->copy);
        object_drop(parked->texture);
    }
    VECTOR_RELEASE(&saving->parked);
}

void device_after_query(struct object *device, const struct object *ended)
{
    struct saving *saving = saving_of(device);
    if (!saving->parked.count || find_open_kinds(device, ended))
        return;
    struct transfer *transfer = contents_open(device);
    VECTOR_EACH(parked, &saving->parked)
        contents_send_copy(transfer, parked->texture, parked->copy, CALL_PROLOGUE);
    transfer_destroy(transfer);
    drop_parked(saving);
}

static void pay_contents(struct saving *saving)
{
    struct transfer *transfer = contents_open(saving->device);
    bool is_counting = device_is_counting(saving->device);
    for (size_t i = 0; i < saving->owed.count; i++) {
        struct object *resource = saving->owed.items[i];
        if (OBJECT_REAL(resource, ID3D11Resource) && stream_is_open()) {
            if (is_counting && resource->shape.samples > 1)
                park(saving, resource);
            else
                contents_send(transfer, resource, CALL_PROLOGUE);
        }
        object_drop(resource);
    }
    saving->owed.count = 0;
    transfer_destroy(transfer);
}

static void save_counter(struct object *device, struct object *view)
{
    ID3D11UnorderedAccessView *real = OBJECT_REAL(view, ID3D11UnorderedAccessView);
    D3D11_UNORDERED_ACCESS_VIEW_DESC description = {0};
    if (real)
        ID3D11UnorderedAccessView_GetDesc(real, &description);
    if (description.ViewDimension != D3D11_UAV_DIMENSION_BUFFER ||
        !(description.Buffer.Flags &
          (D3D11_BUFFER_UAV_FLAG_APPEND | D3D11_BUFFER_UAV_FLAG_COUNTER)))
        return;
    struct transfer *transfer = contents_open(device);
    struct error error;
    uint32_t count;
    if (transfer_read_counter(transfer, real, &count, &error)) {
        ID3D11DeviceContext *context = LINKED(object_immediate(device));
        EMIT(CALL_PROLOGUE, ID3D11DeviceContext_CSSetUnorderedAccessViews, context, 0, 1,
             &(ID3D11UnorderedAccessView *){LINKED(view)}, &count);
        EMIT(CALL_PROLOGUE, ID3D11DeviceContext_CSSetUnorderedAccessViews, context, 0, 1,
             &(ID3D11UnorderedAccessView *){NULL}, &(UINT){UINT_MAX});
    } else {
        stream_incomplete("the counter of a view: %s", error.message);
    }
    transfer_destroy(transfer);
}

// One that is only a hint has no result to ask for, and a driver is free to ignore it.
static void save_predicate(struct object *device, struct object *query, unsigned *waited)
{
    ID3D11Asynchronous *real = OBJECT_REAL(query, ID3D11Asynchronous);
    if (!real || !OBJECT_REAL(query, ID3D11Predicate) ||
        describe_query(query).MiscFlags & D3D11_QUERY_MISC_PREDICATEHINT)
        return;
    ID3D11DeviceContext *context = device_context(device);
    BOOL value;
    HRESULT result;
    while ((result = ID3D11DeviceContext_GetData(context, real, &value, sizeof(value), 0)) ==
               S_FALSE &&
           (*waited)++ < PATIENCE_MILLISECONDS)
        Sleep(1);
    if (result == S_OK)
        EMIT(CALL_PROLOGUE, dsD3DPredicate, LINKED(object_immediate(device)), LINKED(query), value);
}

static void save_clamp(struct object *device, struct object *texture)
{
    ID3D11Resource *real = OBJECT_REAL(texture, ID3D11Resource);
    float level = real ? ID3D11DeviceContext_GetResourceMinLOD(device_context(device), real) : 0;
    if (level > 0)
        EMIT(CALL_PROLOGUE, ID3D11DeviceContext_SetResourceMinLOD, LINKED(object_immediate(device)),
             LINKED(texture), level);
}

static void save(struct saving *saving)
{
    struct object *device = saving->device, *context = object_immediate(device);
    capture_describe(device);
    unsigned waited = 0;
    // What we do may make objects come and go.
    size_t count = object_all()->count;
    struct map_entry *objects = map_sorted(object_all());
    for (size_t i = 0; i < count; i++)
        object_hold(objects[i].value);
    for (size_t i = 0; i < count; i++) {
        struct object *object = objects[i].value;
        if (object->device != device || object->has_gone)
            continue;
        capture_describe(object);
        if (object->family == FAMILY_UNORDERED_VIEW)
            save_counter(device, object);
        else if (object->is_open)
            EMIT(CALL_PROLOGUE, ID3D11DeviceContext_Begin, LINKED(context), LINKED(object));
        else if (object->has_ended)
            save_predicate(device, object, &waited);
        else if (object->shape.misc_flags & D3D11_RESOURCE_MISC_RESOURCE_CLAMP)
            save_clamp(device, object);
    }
    for (size_t i = 0; i < count; i++)
        object_drop(objects[i].value);
    free(objects);
    saving->bindings = bindings_read(context);
    bindings_send(saving->bindings, BINDINGS_PROLOGUE);
}

void device_prepare(struct object *device)
{
    struct saving *saving = saving_of(device);
    if (!saving->bindings) {
        device_sign(device);
        save(saving);
    }
    if (saving->owed.count)
        pay_contents(saving);
}

struct bindings *device_first_bindings(struct object *device)
{
    return saving_of(device)->bindings;
}

void device_end_frame(void)
{
    VECTOR_EACH(saving, &savings) {
        if ((*saving)->parked.count)
            stream_incomplete("the samples of multisampled textures: a query was open for the "
                              "whole frame, and would have counted the draws that read them");
        drop_parked(*saving);
    }
}

void device_stop(void)
{
    VECTOR_EACH(each, &savings) {
        struct saving *saving = *each;
        drop_parked(saving);
        VECTOR_EACH(resource, &saving->owed)
            object_drop(*resource);
        VECTOR_RELEASE(&saving->owed);
        bindings_destroy(saving->bindings);
        object_drop(saving->device);
        free(saving);
    }
    VECTOR_RELEASE(&savings);
}
