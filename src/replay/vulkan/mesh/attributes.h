// Decodes a draw's vertex attributes from their buffers.
#pragma once

#include "replay/feedback/interface.h"
#include "replay/vulkan/pipeline/merged.h"

// For all the inputs that the builder has, as the vertex shader declares them. What lies outside a
// buffer is 0.
bool attributes_add(struct replay *replay, const struct merged *state, const struct mesh_draw *draw,
                    const struct interface *inputs, struct mesh_builder *builder);
