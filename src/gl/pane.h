// Reaches the buffers of the default framebuffer through a context whose state must be kept. A
// second context will not do everywhere: in recent Mesa each has its own depth, stencil and
// samples. The context must be outside any primitive or display list. These clear its error flags.
#pragma once

#include "gl/picture.h"

// Whether a command chooses draw buffers or a read buffer, and the argument that does, or NULL.
bool pane_is_chosen_by(enum command_id id);
struct argument *pane_choice(const struct call *call, bool *for_reading);

// With the context's own packing. `buffer` is the colour buffer to read. False if the driver
// refuses.
bool pane_read(const struct features *features, GLenum buffer, const GLint box[4],
               const struct format *as, void *pixels);
// Copies a 2D texture of the window's size and format to it, and to every sample. For desktop GL
// that can blit, outside conditional rendering.
bool pane_write(const struct features *features, GLenum buffer, const struct picture *texture);
