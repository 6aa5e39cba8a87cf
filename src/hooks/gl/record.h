// Records one GL call of the program's, with the hidden calls that its replay needs.
#pragma once

#include "hooks/gl/context.h"

// In this order around the driver's call. The first and last are without the lock; they and
// `record_before` are not for a call that is only compiled into a display list.
void record_prepare(struct context *context, const struct call *call);
void record_before(struct context *context, const struct call *call);
void record_after(struct context *context, const struct call *call, bool executed, uint64_t start,
                  uint64_t end);
void record_finish(struct context *context, const struct call *call);

// Whether the call chooses a front buffer to draw to or read from.
bool record_names_front_buffer(const struct call *call);

// The bound texture has been given an image from outside GL. Needs `platform_lock`.
void record_foreign_image(struct context *context, GLenum target);
// Needs the lock.
void record_unrecordable(const struct call *call);
