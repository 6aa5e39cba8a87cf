// Swap chains: their buffers, and the image that each present shows. All needs the lock.
#pragma once

#include "hooks/d3d/object.h"

void chain_after_get_buffer(struct object *chain, UINT index, struct object *buffer);
// If the resource is a swap chain's buffer: sends its definition, and returns true.
bool chain_describe_buffer(struct object *buffer);
// After ResizeBuffers has succeeded.
void chain_after_resize(struct object *chain);

// Around a present during a capture, before it is sent.
void chain_before_present(struct object *chain);
void chain_after_present(struct object *chain, bool has_presented);
// Before a device's next call: sends what its presents have done to their buffers.
void chain_catch_up(struct object *device);
void chain_stop(void);
