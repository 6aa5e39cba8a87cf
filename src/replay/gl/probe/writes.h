// Whether a call that is no draw writes to a pixel. For the current context, just before the call.
#pragma once

#include "replay/gl/probe/canvas.h"
#include "replay/probe.h"
#include "replay/texels.h"

// Whether a stored call writes to any image.
bool writes_are_possible(const struct replay *replay, const struct call *stored);
// The bit of glClear that stands for the aspect.
GLbitfield writes_bits_asked(const struct touches_question *question);
// Fills in all of the touch but its event. The call has the program's names.
bool writes_touch(struct context *context, const struct call *call,
                  const struct touches_question *question, struct touch *touch);
// Whether the place is bound where a shader could store to it.
bool writes_may_store(struct context *context, struct picture_place asked);
// The pixel as a box of a canvas that holds its place. False if it lies outside.
bool writes_find_pixel(const struct canvas *canvas, const struct touches_question *question,
                       uint32_t attachment, GLint box[4]);
