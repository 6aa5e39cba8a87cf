#include "hooks/d3d/quick.h"

#include "hooks/d3d/contents/uploads.h"
#include "hooks/d3d/track.h"

__attribute__((noinline)) static HRESULT query_fully(IUnknown *self, const IID *iid, void **result)
{
    struct IUnknown_QueryInterface given = {self, (const char *)iid, result, S_OK};
    intercept(METHOD_IUnknown_QueryInterface, &given);
    return given.result;
}

HRESULT WINAPI quick_IUnknown_QueryInterface(IUnknown *self, const IID *iid, void **result)
{
    if (capture_epoch() || !iid || !result)
        return query_fully(self, iid, result);
    HRESULT status = IUnknown_QueryInterface(REAL(self), iid, result);
    if (FAILED(status) || !*result)
        return status;
    const struct guid_description *known = wrap_recall_guid(iid);
    struct facet *facet = known && known->use == GUID_WRAPPED
                              ? facet_recall(*result, (enum interface_id)(known - guid_table + 1))
                              : NULL;
    struct object *object = FACET(self)->object;
    *result = facet && facet->object == object ? facet : wrap_as(*result, iid, object, false);
    return *result ? status : E_NOINTERFACE;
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

static HRESULT map_deferred(const struct ID3D11DeviceContext_Map *given)
{
    struct object *context = FACET(given->This)->object;
    struct mapping mapping = {
        facet_object(given->pResource), given->Subresource, given->MapType, {0}};
    uploads_before_map(context, &mapping);
    HRESULT result =
        ID3D11DeviceContext_Map(REAL(given->This), REAL(given->pResource), given->Subresource,
                                given->MapType, given->MapFlags, given->pMappedResource);
    const D3D11_MAPPED_SUBRESOURCE *mapped = SUCCEEDED(result) ? given->pMappedResource : NULL;
    if (mapped && mapped->pData) {
        mapping.memory = *mapped;
        uploads_after_map(context, &mapping);
    }
    struct ID3D11DeviceContext_Map *kept = list_begin_call(context, METHOD_ID3D11DeviceContext_Map);
    kept->pResource = list_keep_object(context->list, given->pResource);
    kept->Subresource = given->Subresource;
    kept->MapType = given->MapType;
    kept->MapFlags = given->MapFlags;
    kept->pMappedResource = list_keep_words(context->list, mapped, sizeof(*mapped));
    kept->result = result;
    return result;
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
        return map_deferred(&given);
    HRESULT result =
        ID3D11DeviceContext_Map(REAL(self), REAL(resource), subresource, type, flags, mapped);
    if (SUCCEEDED(result) && mapped)
        track_mapping(object, type, mapped->pData);
    return result;
}

static void unmap_deferred(ID3D11DeviceContext *self, ID3D11Resource *resource, UINT subresource)
{
    struct object *context = FACET(self)->object;
    uploads_before_unmap(context, &(struct mapping){facet_object(resource), .index = subresource});
    ID3D11DeviceContext_Unmap(REAL(self), REAL(resource), subresource);
    struct ID3D11DeviceContext_Unmap *kept =
        list_begin_call(context, METHOD_ID3D11DeviceContext_Unmap);
    kept->pResource = list_keep_object(context->list, resource);
    kept->Subresource = subresource;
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
