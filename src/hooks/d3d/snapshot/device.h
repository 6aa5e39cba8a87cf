// What a device held when the capture began. It is saved on the thread that has its immediate
// context, just before the first call that needs it, so no context is taken from another thread.
// All needs the lock.
#pragma once

#include "hooks/d3d/snapshot/bindings.h"

// The runtime's immediate context, with no new reference. A Direct3D 10 device has one too.
ID3D11DeviceContext *device_context(struct object *device);

// Sends dsD3DDevice.
void device_describe(struct object *device);
// Says that the capture is of this device's API and driver.
void device_sign(struct object *device);
// A resource from before the capture has entered it. Its contents are sent by `device_prepare`.
void device_owe_contents(struct object *resource);
// Before each call that uses the immediate context.
void device_prepare(struct object *device);

// What was bound when the device was saved.
struct bindings *device_first_bindings(struct object *device);
// Whether the program has a query open that would count draws of ours.
bool device_is_counting(struct object *device);
// Whether one of those is of the pipeline's statistics.
bool device_gathers_statistics(struct object *device);

// After an End, which may let us draw.
void device_after_query(struct object *device, const struct object *ended);
void device_end_frame(void);
void device_stop(void);
