// The scene, and GPUPerfAPI's stage, on a Direct3D 11 device.
#pragma once

#include <d3d11.h>

#include "../counters/scene.h"

#define CHECK(call) assert_true(SUCCEEDED(call))
#define RELEASE(object) IUnknown_Release((IUnknown *)(object))

extern ID3D11Device *device;
extern ID3D11DeviceContext *immediate;

// A device is dear, so tests share this one until the next call.
void d3d_scene_make_device(D3D_FEATURE_LEVEL level);
// Gives a context, which may be a deferred one, the scene's state.
void d3d_scene_prepare(ID3D11DeviceContext *context);
ID3D11Buffer *d3d_scene_buffer(UINT bind, UINT size, const void *contents);
// Streams each point out, as 16 bytes.
void d3d_scene_stream_points(int points, UINT room);
