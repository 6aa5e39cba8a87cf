// The counts of references, as the program would see them without us. Each object that we make on a
// device holds a reference to it, so those are *tallied*, and taken from its count.
#pragma once

#include <d3d11.h>
#include <stdbool.h>

// Call it after taking references to one of the runtime's devices, and before giving them up. The
// counter library looks it up by name. It takes no lock but its own, and so may be called anywhere.
__declspec(dllexport) void drawscope_tally(ID3D11Device *device, int change);
// Releases one of ours that has been tallied, or NULL.
void references_release(ID3D11Device *device, void *child);
// Whether we alone keep a device. The pointer may be that of one which has gone.
bool references_are_all_ours(ID3D11Device *device);

// Waits a little for each Release that began before the capture did, so that no object is half
// destroyed when it is read.
void references_await_releases(void);

ULONG WINAPI quick_IUnknown_AddRef(IUnknown *self);
ULONG WINAPI quick_IUnknown_Release(IUnknown *self);
