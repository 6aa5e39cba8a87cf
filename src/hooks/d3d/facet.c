#include "hooks/d3d/facet.h"

enum {
    FACET_LIMIT = 1 << 24,
    COMMIT_SIZE = 1 << 16,
};

struct facet *facet_pool;
size_t facet_pool_size;
struct facet *_Atomic facet_recent[FACET_RECENT_COUNT];

static size_t committed;
static struct facet *spare;
static struct map by_real;

static struct facet *allocate(void)
{
    struct facet *facet = spare;
    if (facet) {
        spare = facet->next;
        return facet;
    }
    if (!facet_pool)
        facet_pool = VirtualAlloc(NULL, FACET_LIMIT * sizeof(*facet), MEM_RESERVE, PAGE_NOACCESS);
    if (facet_pool_size + sizeof(*facet) > committed) {
        if (!facet_pool || committed == FACET_LIMIT * sizeof(*facet) ||
            !VirtualAlloc((char *)facet_pool + committed, COMMIT_SIZE, MEM_COMMIT, PAGE_READWRITE))
            return NULL;
        committed += COMMIT_SIZE;
    }
    facet = facet_pool + facet_pool_size / sizeof(*facet);
    facet_pool_size += sizeof(*facet);
    return facet;
}

struct facet *facet_find(const void *real)
{
    struct facet *facet = map_get(&by_real, (uintptr_t)real);
    if (!facet || facet->object->has_gone)
        return NULL;
    atomic_store_explicit(facet_recent_place(real), facet, memory_order_release);
    return facet;
}

static unsigned breadth_of(enum interface_id id)
{
    const struct interface_description *described = &interface_table[id];
    return (unsigned)interface_table[described->widest].method_count << 8 | described->method_count;
}

void facet_widen(struct facet *facet, enum interface_id id)
{
    if (id != facet->id &&
        (breadth_of(id) > breadth_of(facet->id) ||
         (breadth_of(id) == breadth_of(facet->id) && interface_extends(id, facet->id)))) {
        facet->id = id;
        facet->table = facet_tables[id];
    }
}

struct facet *facet_add(struct object *object, void *real, enum interface_id id)
{
    struct facet *facet = facet_find(real);
    if (facet) {
        facet_widen(facet, id);
    } else if ((facet = allocate())) {
        *facet =
            (struct facet){facet_tables[id], real, object, object->facets, id, object->is_deferred};
        object->facets = facet;
        map_set(&by_real, (uintptr_t)real, facet);
        atomic_store_explicit(facet_recent_place(real), facet, memory_order_release);
    }
    return facet;
}

void facet_remove_all(struct object *object)
{
    while (object->facets) {
        struct facet *facet = object->facets;
        object->facets = facet->next;
        // A newer object may have the address by now.
        if (map_get(&by_real, (uintptr_t)facet->real) == facet)
            map_remove(&by_real, (uintptr_t)facet->real);
        if (*facet_recent_place(facet->real) == facet)
            *facet_recent_place(facet->real) = NULL;
        facet->object = NULL;
        facet->is_deferred = false;
        facet->next = spare;
        spare = facet;
    }
}
