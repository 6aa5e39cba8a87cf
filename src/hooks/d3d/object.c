#include "hooks/d3d/object.h"

#include "base/memory.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/list.h"
#include "hooks/d3d/markers.h"
#include "hooks/d3d/watch.h"
#include "hooks/d3d/wrap.h"

// A critical section, since one that a thread held when the process began to end blocks nobody.
static CRITICAL_SECTION lock;
static unsigned depth, entered; // how often it is held by us, and for the program
static _Atomic DWORD enterer;

static struct map by_identity, by_id;
static uint64_t last_id;
// The heap would cost as much as all else that is done for a new object.
static struct object *spares[64];
static size_t spare_count;
// The runtime says that an object has gone with its own lock held, so ours must wait.
static struct object *_Atomic gone;

__attribute__((constructor)) static void make_lock(void)
{
    InitializeCriticalSection(&lock);
}

static void bury(struct object *object)
{
    facet_remove_all(object);
    map_remove(&by_id, object->id);
    if (map_get(&by_identity, (uintptr_t)object->identity) == object)
        map_remove(&by_identity, (uintptr_t)object->identity);
    // What a context has recorded holds the context.
    if (object->is_deferred)
        list_finish(object, NULL);
    object_drop(object);
}

void object_lock(void)
{
    EnterCriticalSection(&lock);
    if (depth++ || !atomic_load_explicit(&gone, memory_order_relaxed))
        return;
    for (struct object *object = atomic_exchange(&gone, NULL), *next; object; object = next) {
        next = object->next_gone;
        bury(object);
    }
}

void object_unlock(void)
{
    depth--;
    LeaveCriticalSection(&lock);
}

void object_enter(void)
{
    EnterCriticalSection(&lock);
    entered++;
    enterer = GetCurrentThreadId();
}

void object_leave(void)
{
    if (enterer != GetCurrentThreadId())
        return;
    if (!--entered)
        enterer = 0;
    LeaveCriticalSection(&lock);
}

static ULONG WINAPI sentinel_add_reference(IUnknown *sentinel)
{
    return ++CONTAINING_RECORD(sentinel, struct object, sentinel)->sentinel_references;
}

static ULONG WINAPI sentinel_release(IUnknown *sentinel)
{
    struct object *object = CONTAINING_RECORD(sentinel, struct object, sentinel);
    ULONG left = --object->sentinel_references;
    if (!left) {
        object->has_gone = true;
        object->next_gone = gone;
        while (!atomic_compare_exchange_weak(&gone, &object->next_gone, object))
            continue;
    }
    return left;
}

static HRESULT WINAPI sentinel_query(IUnknown *sentinel, REFIID iid, void **result)
{
    *result = IsEqualGUID(iid, interface_table[INTERFACE_IUnknown].iid) ? sentinel : NULL;
    if (!*result)
        return E_NOINTERFACE;
    sentinel_add_reference(sentinel);
    return S_OK;
}

static IUnknownVtbl sentinel_methods = {sentinel_query, sentinel_add_reference, sentinel_release};

struct object *object_with_identity(const IUnknown *identity)
{
    struct object *object = map_get(&by_identity, (uintptr_t)identity);
    return object && !object->has_gone ? object : NULL;
}

struct object *object_create(const struct object *model)
{
    struct object *object = spare_count ? spares[--spare_count] : memory_allocate(sizeof(*object));
    struct arena arena = object->arena;
    *object = *model;
    object->arena = arena;
    object->id = ++last_id;
    object->holds = 1;
    object->sentinel.lpVtbl = &sentinel_methods;
    object->device = object->family == FAMILY_DEVICE ? object : object_hold(object->device);
    if (object->family == FAMILY_DEVICE)
        object->markers = memory_allocate(sizeof(*object->markers));
    else if (object->device)
        object->markers = object->device->markers;
    object_hold(object->resource);
    object_hold(object->swap_chain);
    map_set(&by_identity, (uintptr_t)object->identity, object);
    return object;
}

void object_list(struct object *object)
{
    map_set(&by_id, object->id, object);
}

const struct map *object_all(void)
{
    return &by_id;
}

void object_renew(struct object *object)
{
    map_remove(&by_id, object->id);
    object->id = ++last_id;
    object->described_in = 0;
    object_list(object);
    ID3D11Resource *resource = OBJECT_REAL(object, ID3D11Resource);
    if (resource)
        object->shape = resource_shape_of(resource);
}

static void hold_other(void *object, const struct member *member, uint64_t linked)
{
    (void)member;
    if (OBJECT(linked) != object)
        object_hold(OBJECT(linked));
}

static void drop_other(void *object, const struct member *member, uint64_t linked)
{
    (void)member;
    if (OBJECT(linked) != object)
        object_drop(OBJECT(linked));
}

void object_define(struct object *object, enum method_id id, const void *arguments)
{
    const struct shape *shape = method_table[id].shape;
    void *copy = arena_copy(&object->arena, arguments, shape->size);
    SHAPE_EACH(member, shape)
        if (member->origin == ORIGIN_PACKED)
            memset((char *)copy + member->offset, 0, sizeof(void *) + sizeof(uint64_t));
    shape_deepen(shape, copy, &(struct copier){.arena = &object->arena});
    shape_visit(shape, copy, hold_other, object);
    object->defined_by = id;
    object->definition = copy;
    object_list(object);
}

struct object *object_hold(struct object *object)
{
    if (object)
        object->holds++;
    return object;
}

void object_drop(struct object *object)
{
    if (!object || --object->holds)
        return;
    watch_forget(object);
    if (object->definition)
        shape_visit(method_table[object->defined_by].shape, object->definition, drop_other, object);
    list_destroy(object->list);
    object_drop(object->resource);
    object_drop(object->swap_chain);
    if (object->device != object)
        object_drop(object->device);
    else
        free(object->markers);
    if (object->name)
        free((void *)object->name);
    // A shader's bytecode is too much to keep room for.
    if (spare_count < ARRAY_COUNT(spares) && object->family <= FAMILY_UNORDERED_VIEW) {
        arena_reset(&object->arena);
        spares[spare_count++] = object;
        return;
    }
    arena_release(&object->arena);
    free(object);
}

struct object *object_find(const void *real)
{
    object_lock();
    const struct facet *facet = facet_find(real);
    struct object *object = facet ? facet->object : NULL;
    object_unlock();
    if (object || !real)
        return object;
    IUnknown *identity;
    if (FAILED(IUnknown_QueryInterface((IUnknown *)real, interface_table[INTERFACE_IUnknown].iid,
                                       (void **)&identity)))
        return NULL;
    object_lock();
    object = object_with_identity(identity);
    object_unlock();
    IUnknown_Release(identity);
    return object;
}

void *object_real(struct object *object, enum interface_id id)
{
    if (!object || object->has_gone)
        return NULL;
    object_lock();
    const struct facet *facet = object->facets;
    while (facet && !interface_extends(facet->id, id))
        facet = facet->next;
    IUnknown *real = facet ? facet->real : NULL;
    if (!real && !object->has_gone &&
        SUCCEEDED(
            IUnknown_QueryInterface(object->identity, interface_table[id].iid, (void **)&real))) {
        wrap(real, id, object, false);
        IUnknown_Release(real);
    }
    object_unlock();
    return real;
}

struct object *object_immediate(struct object *device)
{
    ID3D11Device *real = device->is_d3d10 ? NULL : OBJECT_REAL(device, ID3D11Device);
    if (!real)
        return device;
    ID3D11DeviceContext *context;
    ID3D11Device_GetImmediateContext(real, &context);
    struct object *object = object_adopt(context, INTERFACE_ID3D11DeviceContext, device);
    ID3D11DeviceContext_Release(context);
    return object;
}
