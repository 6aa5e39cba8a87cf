#include "hooks/d3d/track.h"

#include "calls/channel.h"
#include "hooks/d3d/arguments.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/intercept.h"
#include "hooks/d3d/list.h"
#include "hooks/d3d/markers.h"
#include "hooks/d3d/wrap.h"

enum {
    NAME_LIMIT = 4096
};

static struct object *current_device;

struct object *track_current_device(void)
{
    return current_device;
}

static void make_current(struct object *device)
{
    if (device && device != current_device) {
        object_drop(current_device);
        current_device = object_hold(device);
    }
}

static void note_device(enum method_id id, const void *given)
{
    SHAPE_EACH(member, method_table[id].shape) {
        bool gives_object = member->kind && member->parameter.flags & PARAMETER_OUTPUT;
        void *const *output = gives_object ? member_items(member, given, &(uint64_t){0}) : NULL;
        const struct object *object = output ? facet_object(*output) : NULL;
        if (object && object->device) {
            object->device->is_d3d10 = method_table[id].flags & METHOD_D3D10;
            make_current(object->device);
        }
    }
}

// All the methods that set private data have the same layout.
static void note_name(struct object *object, const struct ID3D11DeviceChild_SetPrivateData *given)
{
    char room[WRAP_NAME_SIZE];
    const char *key = wrap_name_guid((const GUID *)given->guid, room);
    size_t size = given->pData ? MINIMUM(given->DataSize, NAME_LIMIT) : 0;
    struct bytes name = {0};
    if (!strcmp(key, "WKPDID_D3DDebugObjectNameW"))
        arguments_narrow(&name, given->pData, size / sizeof(WCHAR));
    else if (!strcmp(key, "WKPDID_D3DDebugObjectName"))
        bytes_append(&name, given->pData, size);
    else
        return;
    bytes_append(&name, "", 1);
    free((void *)object->name);
    object->name = (const char *)name.data;
    if (capture_has(object))
        EMIT(CALL_PROLOGUE, dsD3DName, LINKED(object), object->name);
}

// A texture that no call of Direct3D's made is given the call that would have.
static void define_texture(struct object *texture)
{
    if (!texture || texture->family != FAMILY_TEXTURE_2D || texture->definition)
        return;
    const struct resource_shape *shape = &texture->shape;
    D3D11_TEXTURE2D_DESC description = {shape->width,        shape->height,
                                        shape->levels,       shape->layers,
                                        shape->format,       {shape->samples, shape->quality},
                                        shape->usage,        shape->bind_flags,
                                        shape->access_flags, shape->misc_flags};
    ID3D11Texture2D *linked = LINKED(texture);
    object_define(texture, METHOD_ID3D11Device_CreateTexture2D,
                  &(struct ID3D11Device_CreateTexture2D){LINKED(texture->device), &description,
                                                         .ppTexture2D = &linked});
}

static void note_resources(enum method_id id, const void *given)
{
    uint64_t count;
    void *const *outputs = member_items(method_output(id), given, &count);
    for (uint64_t i = 0; i < count; i++) {
        struct object *resource = facet_object(outputs[i]);
        define_texture(resource);
        if (resource)
            resource->is_shared = id != METHOD_IDXGIDevice_CreateSurface;
    }
}

static void note_swap_chain(struct object *chain, const struct IDXGISwapChain_GetBuffer *given)
{
    struct object *buffer = given->ppSurface ? facet_object(*given->ppSurface) : NULL;
    if (buffer && !buffer->swap_chain)
        buffer->swap_chain = object_hold(chain);
}

void track_outcome(enum method_id id, const void *given)
{
    const struct ID3D11DeviceContext_Map *map = given;
    const struct ID3D10Buffer_Map *old_map = given;
    const struct ID3D11DeviceContext_FinishCommandList *finish = given;
    struct object *self = method_table[id].owner ? facet_object(*(void *const *)given) : NULL;
    if (id == METHOD_ID3D11DeviceContext_FinishCommandList && self && self->is_deferred)
        list_finish(self, SUCCEEDED(finish->result) && finish->ppCommandList
                              ? facet_object(*finish->ppCommandList)
                              : NULL);
    if (FAILED(method_status(id, given)))
        return;
    if (!self)
        note_device(id, given);
    else if (method_table[id].action == ACTION_PRESENT)
        make_current(self->device);

    switch (id) {
    case METHOD_ID3D11DeviceContext_Map:
        if (map->pMappedResource)
            track_mapping(facet_object(map->pResource), map->MapType, map->pMappedResource->pData);
        break;
    case METHOD_ID3D10Buffer_Map:
        if (old_map->ppData)
            track_mapping(self, (D3D11_MAP)old_map->MapType, *old_map->ppData);
        break;
    case METHOD_ID3D10Device_SetPrivateData:
    case METHOD_ID3D10DeviceChild_SetPrivateData:
    case METHOD_ID3D11Device_SetPrivateData:
    case METHOD_ID3D11DeviceChild_SetPrivateData:
    case METHOD_IDXGIObject_SetPrivateData:
        if (self)
            note_name(self, given);
        break;
    case METHOD_ID3D10Device_OpenSharedResource:
    case METHOD_ID3D11Device_OpenSharedResource:
    case METHOD_ID3D11Device1_OpenSharedResource1:
    case METHOD_ID3D11Device1_OpenSharedResourceByName:
    case METHOD_IDXGIDevice_CreateSurface:
    case METHOD_IDXGIOutputDuplication_AcquireNextFrame:
        note_resources(id, given);
        break;
    case METHOD_IDXGISwapChain_GetBuffer:
        note_swap_chain(self, given);
        break;
    default:
        break;
    }
}

// The name of a region that it opens is UTF-16, unless the arguments are linked.
static void follow_marker(struct object *device, enum method_id id, const void *arguments,
                          bool is_linked)
{
    enum signature_role role = channel_signatures[METHOD_FIRST_SIGNATURE + id].role;
    if (role == ROLE_MARKER_POP)
        markers_pop(device->markers);
    if (role != ROLE_MARKER_PUSH)
        return;
    // Each such method has it second.
    const char *name = ((const struct ID3DUserDefinedAnnotation_BeginEvent *)arguments)->Name;
    if (!is_linked || !name) {
        markers_push(device->markers, (const WCHAR *)name);
        return;
    }
    int size = (int)strnlen(name, MARKER_NAME_LIMIT);
    WCHAR *wide = memory_allocate((size + 1U) * sizeof(*wide));
    MultiByteToWideChar(CP_UTF8, 0, name, size, wide, size);
    markers_push(device->markers, wide);
    free(wide);
}

static void follow_markers(struct object *device, const struct list *list)
{
    LIST_EACH(call, list && list->is_unbalanced ? list : NULL) {
        follow_marker(device, call->id, call->arguments, true);
        follow_markers(device, list_executed_by(call->id, call->arguments));
    }
}

static void follow_list(struct object *device, const struct object *command_list)
{
    const struct list *list = command_list ? command_list->list : NULL;
    for (enum action action = ACTION_DRAW; list && action < ACTION_COUNT; action++)
        intercept_count(action, list->actions[action]);
    follow_markers(device, list);
}

static void hand_out_stand_in(const struct object *buffer, void **data)
{
    if (buffer && buffer->stand_in && data && *data == buffer->mapped)
        *data = buffer->stand_in;
}

void track_last(enum method_id id, const void *given)
{
    const struct ID3D11DeviceContext_Map *map = given;
    const struct ID3D11DeviceContext_Unmap *unmap = given;
    const struct ID3D11DeviceContext_ExecuteCommandList *execute = given;
    struct object *self = method_table[id].owner ? facet_object(*(void *const *)given) : NULL;
    struct object *device = self ? self->device : current_device;
    if (id == METHOD_ID3D11DeviceContext_Map && map->pMappedResource)
        hand_out_stand_in(facet_object(map->pResource), &map->pMappedResource->pData);
    else if (id == METHOD_ID3D10Buffer_Map)
        hand_out_stand_in(self, ((const struct ID3D10Buffer_Map *)given)->ppData);
    else if (id == METHOD_ID3D11DeviceContext_Unmap)
        track_mapping(facet_object(unmap->pResource), 0, NULL);
    else if (id == METHOD_ID3D10Buffer_Unmap)
        track_mapping(self, 0, NULL);
    else if (device && id == METHOD_ID3D11DeviceContext_ExecuteCommandList)
        follow_list(device, facet_object(execute->pCommandList));
    else if (device)
        follow_marker(device, id, given, false);
}
