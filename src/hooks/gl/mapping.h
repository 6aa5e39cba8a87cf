// What the program writes through mapped buffers during a capture. The replay maps nothing: each
// write becomes a dsBufferWrite before the first call that could see it. These need the lock.
#pragma once

#include "hooks/gl/context.h"

// For a buffer that the prologue is saving, bound to `target`: takes on its mapping, if it has one.
// False if the buffer cannot be read until it is unmapped, when we will save it.
bool mapping_adopt(struct context *context, GLenum target, GLuint buffer);

// Around each recorded call that runs outside glBegin and glEnd. The first may let go of the lock.
void mapping_before(struct context *context, const struct call *call);
void mapping_after(struct context *context, const struct call *call);
// After each recorded call, whatever came of it.
void mapping_end_call(struct context *context);

// Where a frame ends: sends what has been written through the share group's persistent mappings.
void mapping_send_all(const struct context *context);
// The same for every share group, before one may end.
void mapping_send_everything(void);
// For bytes that were read from a buffer after a call that may have written there: undoes what the
// host has written since.
void mapping_recall(const struct context *context, GLuint buffer, int64_t offset,
                    struct bytes *bytes);

// Just before the buffer is deleted, which unmaps it.
void mapping_forget(const struct context *context, GLuint buffer);
// Those of one share group, or of all with NULL.
void mapping_forget_all(const struct group *group);
