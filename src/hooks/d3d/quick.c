#include "hooks/d3d/quick.h"

#include "base/memory.h"
#include "hooks/d3d/track.h"
#include "hooks/d3d/watch.h"

#define FACET(self) ((const struct facet *)(self))
#define REAL(self) ((__typeof__(self))FACET(self)->real)

enum {
    RELEASE_PATIENCE_MS = 200
};

// A count would cost a Release two more atomic operations than its own one. So each thread has a
// flag, chosen by where its stack is.
static struct {
    _Alignas(64) atomic_bool is_set;
} releasing[251];

void quick_await_releases(void)
{
    unsigned waited = 0;
    ARRAY_EACH(flag, releasing)
        while (flag->is_set && waited++ < RELEASE_PATIENCE_MS)
            Sleep(1);
}

static ULONG own_references(IUnknown *self)
{
    return FACET(self)->object ? FACET(self)->object->own_references : 0;
}

ULONG WINAPI quick_IUnknown_AddRef(IUnknown *self)
{
    if (!capture_epoch())
        return IUnknown_AddRef(REAL(self));
    struct IUnknown_AddRef given = {.This = self};
    intercept(METHOD_IUnknown_AddRef, &given);
    return given.result - own_references(self);
}

ULONG WINAPI quick_IUnknown_Release(IUnknown *self)
{
    struct IUnknown_Release given = {.This = self};
    atomic_bool *flag =
        &releasing[(uint32_t)((uintptr_t)&given >> 16) % ARRAY_COUNT(releasing)].is_set;
    atomic_store_explicit(flag, true, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    bool is_idle = !capture_epoch();
    if (is_idle)
        given.result = IUnknown_Release(REAL(self));
    atomic_store_explicit(flag, false, memory_order_release);
    if (is_idle)
        return given.result;
    ULONG own = own_references(self);
    intercept(METHOD_IUnknown_Release, &given);
    return given.result - own;
}

void WINAPI quick_ID3D10Multithread_Enter(ID3D10Multithread *self)
{
    object_enter();
    intercept(METHOD_ID3D10Multithread_Enter, &self);
}

void WINAPI quick_ID3D10Multithread_Leave(ID3D10Multithread *self)
{
    intercept(METHOD_ID3D10Multithread_Leave, &self);
    object_leave();
}

void WINAPI quick_ID3D11Multithread_Enter(ID3D11Multithread *self)
{
    object_enter();
    intercept(METHOD_ID3D11Multithread_Enter, &self);
}

void WINAPI quick_ID3D11Multithread_Leave(ID3D11Multithread *self)
{
    intercept(METHOD_ID3D11Multithread_Leave, &self);
    object_leave();
}

HRESULT WINAPI quick_ID3D10Buffer_Map(ID3D10Buffer *self, D3D10_MAP type, UINT flags, void **data)
{
    struct ID3D10Buffer_Map given = {self, type, flags, data, S_OK};
    if (capture_epoch() || boundary_follows_waits())
        intercept(METHOD_ID3D10Buffer_Map, &given);
    else if (SUCCEEDED(given.result = ID3D10Buffer_Map(REAL(self), type, flags, data)) && data)
        track_mapping(FACET(self)->object, (D3D11_MAP)type, *data);
    return given.result;
}

void WINAPI quick_ID3D10Buffer_Unmap(ID3D10Buffer *self)
{
    if (capture_epoch() || (FACET(self)->object && FACET(self)->object->stand_in)) {
        intercept(METHOD_ID3D10Buffer_Unmap, &self);
        return;
    }
    track_mapping(FACET(self)->object, 0, NULL);
    ID3D10Buffer_Unmap(REAL(self));
}

// Whether a Map or an Unmap must go the whole way.
static bool is_heeded(ID3D11DeviceContext *self, const struct object *resource)
{
    return capture_epoch() || !resource ||
           (!FACET(self)->is_deferred && (resource->family != FAMILY_BUFFER || resource->stand_in));
}

static HRESULT map_deferred(struct ID3D11DeviceContext_Map given)
{
    const enum method_id id = METHOD_ID3D11DeviceContext_Map;
    struct object *context = FACET(given.This)->object;
    struct ID3D11DeviceContext_Map linked = given;
    linked.This = LINKED(context);
    linked.pResource = LINKED(facet_object(given.pResource));
    linked.pMappedResource = NULL;
    watch_before(id, &linked);
    linked.result =
        ID3D11DeviceContext_Map(REAL(given.This), REAL(given.pResource), given.Subresource,
                                given.MapType, given.MapFlags, given.pMappedResource);
    linked.pMappedResource = SUCCEEDED(linked.result) ? given.pMappedResource : NULL;
    watch_after(id, &linked);

    struct ID3D11DeviceContext_Map *kept = list_begin_call(context, id);
    *kept = linked;
    list_keep_object(context->list, given.pResource);
    kept->pMappedResource =
        list_keep_words(context->list, linked.pMappedResource, sizeof(*linked.pMappedResource));
    watch_done(id, &linked);
    return linked.result;
}

HRESULT WINAPI quick_ID3D11DeviceContext_Map(ID3D11DeviceContext *self, ID3D11Resource *resource,
                                             UINT subresource, D3D11_MAP type, UINT flags,
                                             D3D11_MAPPED_SUBRESOURCE *mapped)
{
    struct ID3D11DeviceContext_Map given = {self, resource, subresource, type, flags, mapped, S_OK};
    struct object *object = facet_object(resource);
    if (is_heeded(self, object) || boundary_follows_waits()) {
        intercept(METHOD_ID3D11DeviceContext_Map, &given);
        return given.result;
    }
    if (FACET(self)->is_deferred)
        return map_deferred(given);
    HRESULT result =
        ID3D11DeviceContext_Map(REAL(self), REAL(resource), subresource, type, flags, mapped);
    if (SUCCEEDED(result) && mapped)
        track_mapping(object, type, mapped->pData);
    return result;
}

static void unmap_deferred(ID3D11DeviceContext *self, ID3D11Resource *resource, UINT subresource)
{
    const enum method_id id = METHOD_ID3D11DeviceContext_Unmap;
    struct object *context = FACET(self)->object;
    struct ID3D11DeviceContext_Unmap linked = {LINKED(context), LINKED(facet_object(resource)),
                                               subresource};
    watch_before(id, &linked);
    ID3D11DeviceContext_Unmap(REAL(self), REAL(resource), subresource);
    watch_after(id, &linked);
    *(struct ID3D11DeviceContext_Unmap *)list_begin_call(context, id) = linked;
    list_keep_object(context->list, resource);
    watch_done(id, &linked);
}

void WINAPI quick_ID3D11DeviceContext_Unmap(ID3D11DeviceContext *self, ID3D11Resource *resource,
                                            UINT subresource)
{
    struct object *object = facet_object(resource);
    if (is_heeded(self, object)) {
        intercept(METHOD_ID3D11DeviceContext_Unmap,
                  &(struct ID3D11DeviceContext_Unmap){self, resource, subresource});
    } else if (FACET(self)->is_deferred) {
        unmap_deferred(self, resource, subresource);
    } else {
        track_mapping(object, 0, NULL);
        ID3D11DeviceContext_Unmap(REAL(self), REAL(resource), subresource);
    }
}

void WINAPI quick_ID3D10Asynchronous_Begin(ID3D10Asynchronous *self)
{
    if (capture_epoch())
        intercept(METHOD_ID3D10Asynchronous_Begin, &self);
    else
        ID3D10Asynchronous_Begin(REAL(self));
    track_query(FACET(self)->object, true);
}

void WINAPI quick_ID3D10Asynchronous_End(ID3D10Asynchronous *self)
{
    if (capture_epoch())
        intercept(METHOD_ID3D10Asynchronous_End, &self);
    else
        ID3D10Asynchronous_End(REAL(self));
    track_query(FACET(self)->object, false);
}

void WINAPI quick_ID3D11DeviceContext_Begin(ID3D11DeviceContext *self, ID3D11Asynchronous *query)
{
    if (!quick_is_barred(FACET(self), true) ||
        intercept_or_keep(METHOD_ID3D11DeviceContext_Begin,
                          &(struct ID3D11DeviceContext_Begin){self, query}, false))
        ID3D11DeviceContext_Begin(REAL(self), facet_unwrap(query));
    if (!FACET(self)->is_deferred)
        track_query(facet_object(query), true);
}

void WINAPI quick_ID3D11DeviceContext_End(ID3D11DeviceContext *self, ID3D11Asynchronous *query)
{
    if (!quick_is_barred(FACET(self), true) ||
        intercept_or_keep(METHOD_ID3D11DeviceContext_End,
                          &(struct ID3D11DeviceContext_End){self, query}, false))
        ID3D11DeviceContext_End(REAL(self), facet_unwrap(query));
    track_query(facet_object(query), false);
}
