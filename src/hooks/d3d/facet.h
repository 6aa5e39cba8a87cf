// What the program holds in place of one of the runtime's interface pointers. There is one facet
// for each such pointer, so two are equal for the program just when they would have been.
#pragma once

#include "hooks/d3d/object.h"

struct facet {
    void *const *table;
    void *real;
    struct object *object; // NULL once it is freed
    struct facet *next;    // of the same object
    enum interface_id id;  // the most that it is known to be
    bool is_deferred;      // as its object is
};

// For a pointer that is known to be a facet.
#define FACET(self) ((const struct facet *)(self))
#define REAL(self) ((__typeof__(self))FACET(self)->real)

// Generated. Versions of an interface share the table of the last.
extern void *const *const facet_tables[INTERFACE_COUNT];

// All facets lie together, so a pointer is known for ours without being followed: it may be another
// library's object, or garbage that the runtime would ignore.
extern struct facet *facet_pool;
extern size_t facet_pool_size; // in bytes

static inline bool facet_is_ours(const void *pointer)
{
    return (uintptr_t)pointer - (uintptr_t)facet_pool < facet_pool_size;
}

// What the runtime must be given for a pointer of the program's.
static inline void *facet_unwrap(const void *pointer)
{
    return facet_is_ours(pointer) ? ((const struct facet *)pointer)->real : (void *)pointer;
}

// NULL for what is not a facet.
static inline struct object *facet_object(const void *pointer)
{
    return pointer && facet_is_ours(pointer) ? ((const struct facet *)pointer)->object : NULL;
}

// The runtime's own method.
static inline void *facet_function(const struct facet *facet, unsigned slot)
{
    return (*(void *const *const *)facet->real)[slot];
}

enum {
    FACET_RECENT_COUNT = 1 << 12
};

// Facets by a hash of the runtime's pointer. A new one always takes its place here, so none is
// found for an address that a newer facet has.
extern struct facet *_Atomic facet_recent[FACET_RECENT_COUNT];

static inline struct facet *_Atomic *facet_recent_place(const void *real)
{
    return &facet_recent[((uintptr_t)real * 0x9e3779b97f4a7c15U >> 40) % FACET_RECENT_COUNT];
}

// The facet of a pointer that the program has had before, if it can be found with no lock and has
// all of that interface's methods. Otherwise NULL.
static inline struct facet *facet_recall(const void *real, enum interface_id id)
{
    struct facet *facet = atomic_load_explicit(facet_recent_place(real), memory_order_acquire);
    bool fits = facet && facet->real == real &&
                (facet->table == facet_tables[id] || interface_extends(facet->id, id));
    return fits ? facet : NULL;
}

// The rest need the lock.

// NULL if there is none, or if its object has gone.
struct facet *facet_find(const void *real);
// The pointer's facet, which is made if need be. NULL if there is no room.
struct facet *facet_add(struct object *object, void *real, enum interface_id id);
// Says that it is this interface too.
void facet_widen(struct facet *facet, enum interface_id id);
void facet_remove_all(struct object *object);
