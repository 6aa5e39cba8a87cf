// The runtime's devices.
#pragma once

#include "replay/d3d/state.h"

// One that is the caller's own, at the highest feature level that the driver has for an API.
bool devices_create(const char *api, ID3D11Device **device, struct error *error);
// The back end's `probe`. It makes no device if there has been one.
bool devices_probe(const char *api, struct replay_device *described, struct error *error);

// For objects.c.
bool devices_make(struct replay *replay, struct object *device);
void devices_unmake(struct object *device);
