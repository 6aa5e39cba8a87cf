// What the hooks learn from calls at all times, since the runtime cannot be asked for it later.
// Arguments are as the program gave them, and the lock is held.
#pragma once

#include "hooks/d3d/object.h"

// As soon as the runtime has returned, and its objects are wrapped.
void track_outcome(enum method_id id, const void *given);
// Once the call has been sent.
void track_last(enum method_id id, const void *given);

// Whose context a call is in if it names no device's object: the last that was made or that
// presented. NULL if there is none.
struct object *track_current_device(void);

// These need no lock, and accept NULL.
static inline void track_mapping(struct object *resource, D3D11_MAP type, void *data)
{
    if (resource && resource->family == FAMILY_BUFFER) {
        resource->map_type = type;
        resource->mapped = data;
    }
}

static inline void track_query(struct object *query, bool begins)
{
    if (query) {
        query->is_open = begins;
        query->has_ended |= !begins;
    }
}
