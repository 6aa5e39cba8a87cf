// A buffer's bytes, and how shaders see them.
#pragma once

#include "replay/d3d/state.h"

bool buffer_after(struct replay *replay, uint64_t event, uint64_t resource,
                  struct replay_buffer *buffer);
// INQUIRY_BYTES. The bytes of a view that has a hidden counter are the four of that counter.
inquiry_function buffer_answer_bytes;
