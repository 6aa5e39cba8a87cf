// Moving the texels of a multisampled image, which no command copies to or from a buffer.
//
// It goes a tile at a time. A tile of colour has an integer format of the same size, so that no bit
// is converted.
#pragma once

#include "vulkan/texels/pipelines.h"
#include "vulkan/texels/subresource.h"

// Both flush before they return.
VkResult multisample_read(struct batch *batch, struct pipelines *pipelines,
                          struct subresource *source, uint8_t *out);
// NULL data writes zeros.
VkResult multisample_write(struct batch *batch, struct pipelines *pipelines,
                           struct subresource *target, const uint8_t *data);
