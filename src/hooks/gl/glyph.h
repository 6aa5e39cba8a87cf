// glXUseXFont makes display lists inside the driver, where we cannot see the calls. Each is one
// glBitmap, which we recover by drawing it.
#pragma once

#include "hooks/gl/helper.h"

// After glXUseXFont. Needs `platform_lock`.
void glyph_note(struct context *context, GLuint first_list, GLint count);
// Gives a log to each such list of the helper's share group that has none yet.
void glyph_recover_all(struct helper *helper);
