// Map and Unmap outside deferred contexts. What the program writes becomes dsD3DContents.
#pragma once

#include "hooks/d3d/object.h"

struct mapping {
    struct object *resource;
    uint32_t index;
    D3D11_MAP type;
    D3D11_MAPPED_SUBRESOURCE memory; // its data is NULL before the call, and if it failed
};

enum mapping_call {
    MAPPING_NONE,
    MAPPING_OPENS,
    MAPPING_CLOSES,
};

// Whether a call is a Map or an Unmap, of any interface, and of what. Needs no lock.
enum mapping_call mapping_of_call(enum method_id id, const void *arguments,
                                  struct mapping *mapping);

// The rest need the lock.

// After a Map that has succeeded.
void mapping_open(const struct mapping *mapping);
// Before an Unmap.
void mapping_close(struct object *resource, uint32_t index);
// Where a texture's subresource is mapped, or NULL.
const D3D11_MAPPED_SUBRESOURCE *mapping_find(const struct object *texture, uint32_t index);
// Something other than a Map may have changed a resource.
void mapping_note_change(struct object *resource);
// The capture has ended.
void mapping_rest(struct object *resource);
void mapping_forget(struct object *resource);
