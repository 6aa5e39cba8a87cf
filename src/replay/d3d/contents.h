// What the program's buffers and textures hold.
#pragma once

#include "replay/d3d/state.h"

// Bytes of a buffer as it is now. A range that it lacks is ERROR_OUT_OF_RANGE.
bool contents_read_buffer(struct replay *replay, struct object *buffer, uint64_t offset,
                          uint64_t size, void *out);
