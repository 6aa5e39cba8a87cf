// Turns what the runtime gives into what the program gets. The runtime is asked about a new object
// with no lock taken, since it may hold its own while it calls the program's window procedure.
#pragma once

#include "hooks/d3d/object.h"

// The pointer's facet, or the pointer itself if it is no object of DXGI or Direct3D 10 or 11.
// `maker` is the object whose method gave it, if any. A new object is listed, unless it
// `awaits_definition`.
void *wrap(void *real, enum interface_id id, struct object *maker, bool awaits_definition);
// The same for a pointer that the program asked for by its IID. One that is hidden from the program
// is released, and NULL is returned.
void *wrap_as(void *real, const IID *iid, struct object *maker, bool awaits_definition);

enum {
    WRAP_NAME_SIZE = 40
};

// Its name if it has one, and otherwise its digits in `room`.
const char *wrap_name_guid(const GUID *guid, char room[WRAP_NAME_SIZE]);

enum {
    WRAP_RECENT_COUNT = 128
};

extern const struct guid_description *_Atomic wrap_recent_guids[WRAP_RECENT_COUNT];

// NULL unless it has been looked up lately.
static inline const struct guid_description *wrap_recall_guid(const GUID *guid)
{
    const struct guid_description *known = atomic_load_explicit(
        &wrap_recent_guids[guid->Data1 % WRAP_RECENT_COUNT], memory_order_relaxed);
    return known && !__builtin_memcmp(&known->guid, guid, sizeof(*guid)) ? known : NULL;
}
