// Hands each call that the wrappers tell of to the parts of this folder and of contents/.
#include "hooks/d3d/watch.h"

#include "hooks/boundary.h"
#include "hooks/d3d/contents/proofs.h"
#include "hooks/d3d/contents/uploads.h"
#include "hooks/d3d/live/show.h"
#include "hooks/d3d/snapshot/chain.h"
#include "hooks/d3d/snapshot/device.h"
#include "hooks/d3d/snapshot/frame.h"
#include "hooks/d3d/snapshot/shadow.h"
#include "hooks/d3d/snapshot/sources.h"
#include "hooks/d3d/snapshot/streams.h"

// NULL for a function.
static struct object *self_of(enum method_id id, const void *arguments)
{
    return method_table[id].owner ? *(struct object *const *)arguments : NULL;
}

// The object of a family among a call's outputs, or NULL.
static struct object *output_of(enum method_id id, const void *arguments, enum family family)
{
    SHAPE_EACH(member, method_table[id].shape) {
        if (!member->kind || !(member->parameter.flags & PARAMETER_OUTPUT))
            continue;
        struct object *const *output = member_items(member, arguments, &(uint64_t){0});
        if (output && *output && (family == FAMILY_ANY || (*output)->family == family))
            return *output;
    }
    return NULL;
}

// The program need ask for no more than the context or the swap chain.
static struct object *device_made_by(enum method_id id, const void *arguments)
{
    struct object *made =
        method_table[id].flags & METHOD_FUNCTION ? output_of(id, arguments, FAMILY_ANY) : NULL;
    return made ? made->device : NULL;
}

static bool is_present(enum method_id id, const void *arguments)
{
    // Present1 has its flags in the same place.
    const struct IDXGISwapChain_Present *call = arguments;
    return method_table[id].action == ACTION_PRESENT && OBJECT(call->This) &&
           OBJECT(call->This)->device && !(call->Flags & DXGI_PRESENT_TEST);
}

static bool is_resize(enum method_id id)
{
    return id == METHOD_IDXGISwapChain_ResizeBuffers || id == METHOD_IDXGISwapChain3_ResizeBuffers1;
}

static void before_deferred(struct object *context, enum method_id id, const void *arguments)
{
    struct mapping mapping;
    enum mapping_call kind = mapping_of_call(id, arguments, &mapping);
    if (kind == MAPPING_OPENS)
        uploads_before_map(context, &mapping);
    else if (kind == MAPPING_CLOSES)
        uploads_before_unmap(context, &mapping);
    else if (id == METHOD_ID3D11DeviceContext_FinishCommandList)
        uploads_finish(context);
}

static void before_present(struct object *chain)
{
    if (capture_epoch())
        chain_before_present(chain);
    if (show_is_on) {
        IDXGISwapChain *real = OBJECT_REAL(chain, IDXGISwapChain);
        object_unlock();
        show_before_present(real);
        object_lock();
    }
}

void watch_before(enum method_id id, const void *arguments)
{
    struct object *self = self_of(id, arguments);
    if (!self || !self->device)
        return;
    if (self->is_deferred) {
        before_deferred(self, id, arguments);
        return;
    }
    struct mapping mapping;
    enum mapping_call kind = mapping_of_call(id, arguments, &mapping);
    bool presents = is_present(id, arguments);
    if (capture_epoch() &&
        (method_table[id].flags & METHOD_COMMAND || kind || presents || is_resize(id))) {
        device_prepare(self->device);
        chain_catch_up(self->device);
        proofs_before(id, arguments);
        if (method_table[id].action == ACTION_DRAW)
            streams_before_draw(self->device, id);
    }
    if (kind == MAPPING_CLOSES)
        mapping_close(mapping.resource, mapping.index);
    if (presents)
        before_present(self);
}

static void after_deferred(struct object *context, enum method_id id, const void *arguments)
{
    const struct ID3D11DeviceContext_FinishCommandList *finish = arguments;
    struct mapping mapping;
    if (mapping_of_call(id, arguments, &mapping) == MAPPING_OPENS && mapping.memory.pData)
        uploads_after_map(context, &mapping);
    if (id == METHOD_ID3D11DeviceContext_FinishCommandList && finish->RestoreDeferredContextState) {
        struct bindings *inherited = bindings_read(context);
        bindings_send(inherited, BINDINGS_LIST);
        bindings_destroy(inherited);
    }
}

static void after_making_device(struct object *device, const void *arguments)
{
    // Every such function starts alike, and these flags mean the same in both APIs.
    const struct D3D11CreateDevice *call = arguments;
    const UINT shared_flags = D3D11_CREATE_DEVICE_SINGLETHREADED | D3D11_CREATE_DEVICE_DEBUG |
                              D3D11_CREATE_DEVICE_BGRA_SUPPORT;
    shadow_of(device)->flags = device->is_d3d10 ? call->Flags & shared_flags : call->Flags;
    frame_connect();
}

static void after_making_shader(struct object *shader, enum method_id id, const void *arguments)
{
    // Every such method starts alike.
    const struct ID3D11Device_CreateVertexShader *call = arguments;
    sources_attach(shader, call->pShaderBytecode, call->BytecodeLength);
    if (capture_epoch())
        sources_describe(shader);
    SHAPE_EACH(member, method_table[id].shape)
        if (member->kind == INTERFACE_ID3D11ClassLinkage &&
            member_load(member, (const char *)arguments + member->offset))
            context_state_skips_instances = false;
}

void watch_after(enum method_id id, const void *arguments)
{
    struct object *self = self_of(id, arguments), *device = device_made_by(id, arguments);
    if (device)
        after_making_device(device, arguments);
    if (!self || !self->device)
        return;
    if (self->is_deferred) {
        after_deferred(self, id, arguments);
        return;
    }
    bool has_worked = SUCCEEDED(method_status(id, arguments));
    struct object *made =
        method_table[id].flags & METHOD_DEFINES ? output_of(id, arguments, FAMILY_ANY) : NULL;
    struct mapping mapping;
    if (made && family_is_shader(made->family))
        after_making_shader(made, id, arguments);
    else if (mapping_of_call(id, arguments, &mapping) == MAPPING_OPENS && mapping.memory.pData)
        mapping_open(&mapping);
    else if (id == METHOD_IDXGISwapChain_GetBuffer)
        chain_after_get_buffer(self, ((const struct IDXGISwapChain_GetBuffer *)arguments)->Buffer,
                               output_of(id, arguments, FAMILY_TEXTURE_2D));
    else if (is_resize(id) && has_worked)
        chain_after_resize(self);
    else if (is_present(id, arguments))
        chain_after_present(self, has_worked);
    else if (method_table[id].action == ACTION_DRAW)
        streams_after_draw(self->device);
}

static void send_swapped_state(struct object *context)
{
    struct bindings *bindings = bindings_read(context);
    EMIT(CALL_HIDDEN, ID3D11DeviceContext_ClearState, LINKED(context));
    bindings_send(bindings, BINDINGS_FRAME);
    bindings_destroy(bindings);
}

void watch_sent(enum method_id id, const void *arguments)
{
    struct object *self = self_of(id, arguments);
    if (!capture_epoch())
        return;
    struct mapping mapping;
    if (id == METHOD_dsD3DContents) {
        proofs_sent(id, arguments);
    } else if (!self || !self->device) {
        return;
    } else if (mapping_of_call(id, arguments, &mapping) == MAPPING_OPENS) {
        if (!self->is_deferred && mapping.memory.pData)
            proofs_read_back(&mapping);
    } else if (method_table[id].flags & METHOD_COMMAND) {
        proofs_sent(id, arguments);
        streams_sent(id, arguments);
    }
    if (!self || self->is_deferred)
        return;
    if (id == METHOD_ID3D10Asynchronous_End)
        device_after_query(self->device, self);
    if (id == METHOD_ID3D11DeviceContext_End)
        device_after_query(self->device,
                           OBJECT(((const struct ID3D11DeviceContext_End *)arguments)->pAsync));
    if (id == METHOD_ID3D11DeviceContext1_SwapDeviceContextState)
        send_swapped_state(self);
}

static bool is_event_query(struct object *query)
{
    ID3D11Query *real = query ? OBJECT_REAL(query, ID3D11Query) : NULL;
    D3D11_QUERY_DESC description;
    if (real)
        ID3D11Query_GetDesc(real, &description);
    return real && description.Query == D3D11_QUERY_EVENT;
}

// Other queries are asked for the results of frames long past, with no wait meant.
static bool has_waited(enum method_id id, const void *arguments)
{
    const struct ID3D11DeviceContext_GetData *asked = arguments;
    struct mapping mapping;
    if (mapping_of_call(id, arguments, &mapping) == MAPPING_OPENS)
        return mapping.memory.pData &&
               (mapping.type == D3D11_MAP_READ || mapping.type == D3D11_MAP_READ_WRITE);
    if (method_status(id, arguments) != S_OK)
        return false;
    return (id == METHOD_ID3D11DeviceContext_GetData && is_event_query(OBJECT(asked->pAsync))) ||
           (id == METHOD_ID3D10Asynchronous_GetData && is_event_query(OBJECT(asked->This)));
}

void watch_done(enum method_id id, const void *arguments)
{
    struct object *device = device_made_by(id, arguments);
    if (device) {
        show_device(OBJECT_REAL(device, IUnknown), device->is_d3d10 ? "d3d10" : "d3d11");
    } else if (is_present(id, arguments)) {
        if (show_is_on)
            show_after_present(OBJECT_REAL(self_of(id, arguments), IDXGISwapChain));
        if (SUCCEEDED(method_status(id, arguments)))
            frame_end();
    } else if (boundary_is_at_wait() && has_waited(id, arguments)) {
        frame_end();
    }
}

void watch_describe(struct object *object, bool is_new)
{
    if (object->family == FAMILY_DEVICE) {
        device_describe(object);
    } else if (family_is_shader(object->family) && !is_new) {
        sources_describe(object);
    } else if (family_is_resource(object->family) && (chain_describe_buffer(object) || !is_new)) {
        device_owe_contents(object);
        streams_describe(object);
    }
}

void watch_stop(void)
{
    proofs_stop();
    chain_stop();
    device_stop();
    MAP_EACH(entry, object_all()) {
        struct object *object = entry->value;
        if (object->shadow && object->family == FAMILY_BUFFER)
            mapping_rest(object);
    }
}

void watch_forget(struct object *object)
{
    struct shadow *shadow = object->shadow;
    if (!shadow)
        return;
    mapping_forget(object);
    uploads_forget(object);
    VECTOR_RELEASE(&shadow->read_back);
    object_drop(shadow->chain);
    free(shadow);
    object->shadow = NULL;
}
