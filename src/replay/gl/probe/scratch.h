// A framebuffer of our own on which a draw's fragments fall as they do on its canvas. Each context
// keeps one, with its images, for the next probe.
#pragma once

#include "replay/gl/overrides.h"
#include "replay/gl/probe/canvas.h"

struct scratch_wish {
    const struct format *color, *depth; // `depth` may be NULL
    GLuint attachment;                  // the colour output that goes to it
    GLint layer;
    GLint box[4]; // the pixels that matter, as GL counts them
};

// Makes the current context's fit, and leaves it bound for drawing until the overrides are undone.
bool scratch_bind(struct replay *replay, const struct canvas *canvas,
                  const struct scratch_wish *wish, struct overrides *overrides);

// These are for the box, while it is bound and no rendering condition holds.
void scratch_clear_color(struct context *context, const struct scratch_wish *wish, float value);
void scratch_clear_stencil(struct context *context, const struct scratch_wish *wish);
bool scratch_copy_depth(struct replay *replay, const struct canvas *canvas,
                        const struct scratch_wish *wish);
bool scratch_copy_color(struct replay *replay, const struct canvas *canvas,
                        const struct scratch_wish *wish);

// The box, of the colour or the depth image, in its own format and bottom row first. This leaves
// the helper current.
bool scratch_read(struct replay *replay, struct context *context, const struct scratch_wish *wish,
                  bool depth, GLint sample, void *out);
