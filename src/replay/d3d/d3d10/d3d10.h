// Direct3D 10's calls as their Direct3D 11 twins, so that all else is written once.
#pragma once

#include "d3d/methods.h"

// Turns a METHOD_D3D10 call, whose interface pointers are ids, into its twin. Returns false if it
// has none that bears on a replay, as a Get method has not. The new arguments are in the arena, and
// point into the old ones.
//
// `This` stays as it is. So for a twin of ID3D11DeviceContext it is the device, or for Begin, End,
// GetData, Map and Unmap the query or the resource.
bool d3d10_translate(enum method_id *id, const void **arguments, struct arena *arena);
