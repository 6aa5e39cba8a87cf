// A resource's bytes, as dsD3DContents. The caller has the lock, and the use of its device's
// immediate context.
#pragma once

#include "d3d/transfer.h"
#include "hooks/d3d/object.h"

// A transfer's resources would show in the device's count of references, so it must be destroyed
// before the program's call returns.
struct transfer *contents_open(struct object *device);

// One subresource, mapped or not, for the caller to free. NULL makes the capture incomplete.
void *contents_read(struct transfer *transfer, struct object *resource, uint32_t index);
// All of it, a piece at a time. `flags` is CALL_PROLOGUE or CALL_HIDDEN.
void contents_send(struct transfer *transfer, struct object *resource, unsigned flags);
// The same, from a texture of ours that holds what the resource did.
void contents_send_copy(struct transfer *transfer, struct object *resource, ID3D11Resource *copy,
                        unsigned flags);
