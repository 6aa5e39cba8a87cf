// Reads a buffer, with the layout that a shader gives it.
#pragma once

#include "replay/gl/state.h"

bool layout_read_buffer(struct replay *replay, uint64_t event, uint64_t resource,
                        struct replay_buffer *buffer);

// After each draw or dispatch, while `replay->watch` is set.
void layout_note_use(struct replay *replay);
