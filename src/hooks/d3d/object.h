// The program's objects. The program holds our facets, and the runtime sees only its own pointers.
//
// We hold no reference to the runtime's object, so its counts and its lifetime are what they would
// be without us. It tells us of its end by releasing a piece of its private data.
//
// Where our own code works on a call's arguments, they are *linked*: a copy in which each interface
// pointer is the address of a `struct object`.
#pragma once

#include <stdatomic.h>

#include "base/bytes.h"
#include "base/map.h"
#include "d3d/methods.h"
#include "d3d/subresource.h"

#define OBJECT(linked) ((struct object *)(void *)(linked))
#define LINKED(object) ((void *)(object))

// All is read-only to others, but for `shadow` and `stand_in`.
struct object {
    uint64_t id;
    enum family family; // never ANY, RESOURCE or VIEW
    // That it belongs to. A device's is itself. NULL for a factory, an adapter, an output, and a
    // swap chain of Direct3D 12's.
    struct object *device;
    struct object *resource;     // of a view, and of a surface that is part of a texture
    struct object *swap_chain;   // of a buffer that came from its GetBuffer
    struct resource_shape shape; // of a resource
    const char *name;            // its debug name, or NULL
    bool is_d3d10;               // a device that the program made through Direct3D 10
    bool is_deferred;            // a context
    bool is_shared;              // a resource that was opened, and that others may write
    // A query between Begin and End; one that has ever had an End. An End in a list counts at
    // once.
    bool is_open, has_ended;
    // A buffer that is mapped, other than on a deferred context; `mapped` is NULL if not.
    D3D11_MAP map_type;
    void *mapped;
    // If `watch_after` sets this for such a Map, the program gets it in place of `mapped`. Its
    // Unmap is then watched, even while idle.
    void *stand_in;

    // The call that made it, linked and without initial data. NULL unless that is METHOD_DEFINES.
    enum method_id defined_by;
    const void *definition;

    struct list *list; // of a command list; of a deferred context, what it has recorded so far
    void *shadow;      // for the functions of watch.h

    // The rest is for this folder's top level.
    atomic_uint holds;
    atomic_bool has_gone;
    unsigned described_in, context_in, context;
    uint64_t listed_in;
    struct markers *markers; // of a device, and shared by its contexts
    struct facet *facets;
    IUnknown *identity;
    IUnknown sentinel;
    atomic_uint sentinel_references;
    struct object *next_gone;
    struct arena arena;
};

// The hooks' one lock. A thread may take it again. It comes before the runtime's own, so the
// runtime may be called with it held.
void object_lock(void);
void object_unlock(void);

// The runtime's pointer to an interface of the object, with no new reference. NULL if the object
// lacks it or has gone. It is safe to use while the program's call that names the object lasts, and
// under the lock during a capture.
void *object_real(struct object *object, enum interface_id id);
#define OBJECT_REAL(object, name) ((name *)object_real(object, INTERFACE_##name))

// The object behind one of the runtime's pointers. NULL for NULL and for one that we made
// ourselves.
struct object *object_find(const void *real);
// The same, but one that is not known becomes an object. The caller's reference stays its own.
// `maker` is optional: its device, or the object whose method gave it.
struct object *object_adopt(void *real, enum interface_id id, struct object *maker);
// Gives it a new id, as if it were another object from now on. Needs the lock.
void object_renew(struct object *object);

// Keeps the `struct object`, but not the runtime's, from being freed. Both accept NULL, and only
// the second needs the lock.
struct object *object_hold(struct object *object);
void object_drop(struct object *object);

// All that the runtime still has, by id, whether or not the program has a reference. Needs the
// lock.
const struct map *object_all(void);

// A device's immediate context. That of one from Direct3D 10 is the device itself.
struct object *object_immediate(struct object *device);

// The rest is for this folder's top level.

// For the program's own Enter and Leave, so that the runtime's lock always comes after ours.
void object_enter(void);
void object_leave(void);

// These need the lock. An object that is made is in no list until the third.
struct object *object_with_identity(const IUnknown *identity);
struct object *object_create(const struct object *model);
void object_list(struct object *object);
// Keeps a copy of the linked call that made it.
void object_define(struct object *object, enum method_id id, const void *arguments);
