// What a window held when the capture began. Putting it back takes a CPU driver longer than many a
// frame, and most frames start by clearing it, so it is put back only when a call could see it.
#pragma once

#include "replay/gl/state.h"

// Writes whatever of it is still due. This may leave the helper current.
bool backdrop_restore(struct replay *replay, struct surface *surface);
// Before a call in the current context, which stays current.
bool backdrop_before(struct replay *replay, const struct call *call);
// Whether a glClear in the current context may miss some pixels, whatever its masks.
bool backdrop_is_clear_hindered(const struct context *context);

// In the helper: writes the contents that a dsTexels holds to a picture, in the format that
// the call gives. False if they do not fit it.
bool backdrop_write(struct context *context, const struct call *call, struct picture picture,
                    GLint layer, GLint sample);
