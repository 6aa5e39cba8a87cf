#include "hooks/d3d/wrap.h"

#include <stdio.h>

#include "base/memory.h"
#include "hooks/d3d/capture.h"
#include "hooks/d3d/facet.h"

static const GUID sentinel_key = {
    0x6d1f3c52, 0x8a47, 0x4be0, {0x9c, 0x35, 0x64, 0x73, 0x63, 0x6f, 0x70, 0x65}};

const struct guid_description *_Atomic wrap_recent_guids[WRAP_RECENT_COUNT];

// With no new reference, so the caller must have one. NULL if it lacks the interface.
static void *query(void *real, enum interface_id id)
{
    IUnknown *found;
    if (FAILED(IUnknown_QueryInterface((IUnknown *)real, interface_table[id].iid, (void **)&found)))
        return NULL;
    IUnknown_Release(found);
    return found;
}

#define QUERY(real, name) ((name *)query(real, INTERFACE_##name))

// A surface is most often a texture.
static bool is_vague(enum family family)
{
    return family <= FAMILY_VIEW || family == FAMILY_SURFACE;
}

// Learns what an object is, if `family` does not say. Returns the most that this pointer to it is:
// a program may cast an ID3D11Resource to an ID3D11Texture2D, and needs all of that one's methods.
static enum interface_id probe(void *real, enum interface_id id, enum family *family)
{
    for (enum interface_id other = INTERFACE_NONE + 1; other < INTERFACE_COUNT; other++) {
        enum family its = interface_table[other].family;
        bool is_first_version = its != interface_table[interface_table[other].base].family;
        if (is_vague(its) || !is_first_version || (!is_vague(*family) && its != *family))
            continue;
        void *found = query(real, other);
        *family = found ? its : *family;
        if (found == real && interface_extends(other, id))
            return other;
    }
    return id;
}

// Gives up the reference.
static struct object *adopt_and_release(void *real, enum interface_id id, struct object *maker)
{
    struct object *object = object_adopt(real, id, maker);
    if (real)
        IUnknown_Release((IUnknown *)real);
    return object;
}

static struct object *find_device(void *real)
{
    void *device = NULL;
    ID3D11DeviceChild *child = QUERY(real, ID3D11DeviceChild);
    if (child) {
        ID3D11DeviceChild_GetDevice(child, (ID3D11Device **)&device);
        return adopt_and_release(device, INTERFACE_ID3D11Device, NULL);
    }
    IDXGIDeviceSubObject *part = QUERY(real, IDXGIDeviceSubObject);
    if (!part || FAILED(IDXGIDeviceSubObject_GetDevice(
                     part, interface_table[INTERFACE_IDXGIDevice].iid, &device)))
        return NULL;
    return adopt_and_release(device, INTERFACE_IDXGIDevice, NULL);
}

// The same, but the runtime is not asked if the pointer is known to be that already.
static void *cast(void *real, enum interface_id known, enum interface_id id)
{
    return interface_extends(known, id) ? real : query(real, id);
}

static void examine(struct object *model, void *real, enum interface_id id, struct object *maker)
{
    enum family family = model->family;
    if (family >= FAMILY_SWAP_CHAIN && family != FAMILY_DEVICE)
        model->device = maker && maker->device ? maker->device : find_device(real);
    if (maker && maker->family == FAMILY_SWAP_CHAIN && family_is_resource(family))
        model->swap_chain = maker;
    if (maker && family_is_resource(maker->family) && family == FAMILY_SURFACE)
        model->resource = maker;

    ID3D11Resource *resource =
        family_is_resource(family) ? cast(real, id, INTERFACE_ID3D11Resource) : NULL;
    if (resource)
        model->shape = resource_shape_of(resource);
    ID3D11View *view = family_is_view(family) ? cast(real, id, INTERFACE_ID3D11View) : NULL;
    if (view) {
        ID3D11View_GetResource(view, &resource);
        model->resource = adopt_and_release(resource, INTERFACE_ID3D11Resource, model->device);
    }
    ID3D11DeviceContext *context =
        family == FAMILY_CONTEXT ? QUERY(real, ID3D11DeviceContext) : NULL;
    model->is_deferred =
        context && ID3D11DeviceContext_GetType(context) == D3D11_DEVICE_CONTEXT_DEFERRED;
}

// Each of these has private data, and every object has one of them.
static void post_sentinel(struct object *object, void *real, enum interface_id id)
{
    static const enum method_id setters[] = {
        METHOD_ID3D11DeviceChild_SetPrivateDataInterface,
        METHOD_IDXGIObject_SetPrivateDataInterface,
        METHOD_ID3D10DeviceChild_SetPrivateDataInterface,
    };
    ARRAY_EACH(setter, setters) {
        struct ID3D11DeviceChild_SetPrivateDataInterface arguments = {
            cast(real, id, method_table[*setter].owner), (const char *)&sentinel_key,
            &object->sentinel, E_NOINTERFACE};
        if (arguments.This)
            method_invoke(*setter, &arguments);
        if (SUCCEEDED(arguments.result))
            return;
    }
}

static struct facet *wrap_new(void *real, enum interface_id id, struct object *maker,
                              bool awaits_definition)
{
    struct object model = {.family = interface_table[id].family, .identity = QUERY(real, IUnknown)};
    struct object *object = NULL;
    if (!awaits_definition) {
        object_lock();
        object = object_with_identity(model.identity);
        object_unlock();
    }
    model.family = object ? object->family : model.family;
    if (is_vague(interface_table[id].family))
        id = probe(real, id, &model.family);
    if (!model.identity || model.family <= FAMILY_VIEW)
        return NULL;
    if (!object)
        examine(&model, real, id, maker);

    object_lock();
    // Another thread may have been given the same one meanwhile, and equal states are one object.
    object = object_with_identity(model.identity);
    bool is_new = !object;
    if (is_new)
        object = object_create(&model);
    if (is_new && !awaits_definition)
        object_list(object);
    struct facet *facet = facet_add(object, real, id);
    object_unlock();
    if (is_new)
        post_sentinel(object, real, id);
    return facet;
}

void *wrap(void *real, enum interface_id id, struct object *maker, bool awaits_definition)
{
    if (!real)
        return NULL;
    struct facet *facet = NULL;
    if (!awaits_definition) {
        object_lock();
        facet = facet_find(real);
        if (facet)
            facet_widen(facet, id);
        object_unlock();
    }
    if (!facet)
        facet = wrap_new(real, id, maker, awaits_definition);
    return facet ? facet : real;
}

struct object *object_adopt(void *real, enum interface_id id, struct object *maker)
{
    return facet_object(wrap(real, id, maker, false));
}

// From the end, so that of the two names of the multithread interface it finds Direct3D 11's.
static const struct guid_description *find_guid(const GUID *guid)
{
    const struct guid_description *known = wrap_recall_guid(guid);
    if (known)
        return known;
    for (known = guid_table + guid_count; known-- > guid_table;)
        if (known->guid.Data1 == guid->Data1 && IsEqualGUID(&known->guid, guid)) {
            wrap_recent_guids[guid->Data1 % WRAP_RECENT_COUNT] = known;
            return known;
        }
    return NULL;
}

const char *wrap_name_guid(const GUID *guid, char room[WRAP_NAME_SIZE])
{
    const struct guid_description *known = find_guid(guid);
    if (known)
        return known->name;
    const uint8_t *rest = guid->Data4;
    (void)snprintf(room, WRAP_NAME_SIZE, "{%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x}",
                   (unsigned)guid->Data1, guid->Data2, guid->Data3, rest[0], rest[1], rest[2],
                   rest[3], rest[4], rest[5], rest[6], rest[7]);
    return room;
}

void *wrap_as(void *real, const IID *iid, struct object *maker, bool awaits_definition)
{
    const struct guid_description *known = real ? find_guid(iid) : NULL;
    char room[WRAP_NAME_SIZE];
    if (real && !known && maker && maker->device)
        capture_always_incomplete("the program has interface %s, whose calls are not recorded",
                                  wrap_name_guid(iid, room));
    if (!known || known->use == GUID_PLAIN)
        return real;
    if (known->use == GUID_HIDDEN) {
        capture_note_hidden(known->name + strlen("IID_"));
        IUnknown_Release((IUnknown *)real);
        return NULL;
    }
    enum interface_id id = (enum interface_id)(known - guid_table + 1);
    if (id == INTERFACE_ID3D11Multithread && maker && maker->device && maker->device->is_d3d10)
        id = INTERFACE_ID3D10Multithread;
    return wrap(real, id, maker, awaits_definition);
}
