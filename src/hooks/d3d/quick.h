// The short way of a call while nothing is captured: its objects are unwrapped, and the runtime is
// called. Most wrappers that take it are generated.
#pragma once

#include "hooks/d3d/capture.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/intercept.h"
#include "hooks/d3d/list.h"
#include "hooks/d3d/wrap.h"

static inline bool quick_is_barred(const struct facet *facet, bool is_command)
{
    return __builtin_expect(capture_epoch() || (is_command && facet->is_deferred), false);
}

// Returns `room`, or NULL for NULL.
static inline void *quick_unwrap_all(const void *pointers, UINT count, void **room)
{
    for (UINT i = 0; pointers && i < count; i++)
        room[i] = facet_unwrap(((void *const *)pointers)[i]);
    return pointers ? room : NULL;
}

// The runtime may leave the outputs of an invalid call as they were.
static inline void quick_clear(void *outputs, UINT count)
{
    for (UINT i = 0; outputs && i < count; i++)
        ((void *volatile *)outputs)[i] = NULL;
}

static inline void quick_wrap_all(void *outputs, UINT count, enum interface_id id,
                                  const struct facet *self)
{
    for (void **output = outputs; outputs && output < (void **)outputs + count; output++) {
        struct facet *facet = *output ? facet_recall(*output, id) : NULL;
        if (*output)
            *output = facet ? facet : wrap(*output, id, self->object, false);
    }
}

// The wrappers that also keep track of something.
HRESULT WINAPI quick_IUnknown_QueryInterface(IUnknown *self, const IID *iid, void **result);
void WINAPI quick_ID3D10Multithread_Enter(ID3D10Multithread *self);
void WINAPI quick_ID3D10Multithread_Leave(ID3D10Multithread *self);
void WINAPI quick_ID3D11Multithread_Enter(ID3D11Multithread *self);
void WINAPI quick_ID3D11Multithread_Leave(ID3D11Multithread *self);
HRESULT WINAPI quick_ID3D10Buffer_Map(ID3D10Buffer *self, D3D10_MAP type, UINT flags, void **data);
void WINAPI quick_ID3D10Buffer_Unmap(ID3D10Buffer *self);
HRESULT WINAPI quick_ID3D11DeviceContext_Map(ID3D11DeviceContext *self, ID3D11Resource *resource,
                                             UINT subresource, D3D11_MAP type, UINT flags,
                                             D3D11_MAPPED_SUBRESOURCE *mapped);
void WINAPI quick_ID3D11DeviceContext_Unmap(ID3D11DeviceContext *self, ID3D11Resource *resource,
                                            UINT subresource);
void WINAPI quick_ID3D10Asynchronous_Begin(ID3D10Asynchronous *self);
void WINAPI quick_ID3D10Asynchronous_End(ID3D10Asynchronous *self);
void WINAPI quick_ID3D11DeviceContext_Begin(ID3D11DeviceContext *self, ID3D11Asynchronous *query);
void WINAPI quick_ID3D11DeviceContext_End(ID3D11DeviceContext *self, ID3D11Asynchronous *query);
