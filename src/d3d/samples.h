// Multisampled textures for transfer.c. Nothing can copy them to or from memory, so each sample is
// drawn into or out of a texture that has one.
#pragma once

#include "d3d/transfer.h"

// A format for another texture to have, if a copy between the two is to keep every sample: Wine
// resolves colours on the way unless the formats differ. UNKNOWN if there is none.
DXGI_FORMAT samples_twin_format(const struct resource_shape *shape);

bool samples_read(struct transfer *transfer, ID3D11DeviceContext *context, ID3D11Resource *texture,
                  uint32_t layer, void *out, struct error *error);
bool samples_write(struct transfer *transfer, ID3D11DeviceContext *context, ID3D11Resource *texture,
                   uint32_t layer, const void *data, struct error *error);
