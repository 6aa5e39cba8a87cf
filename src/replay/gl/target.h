// Finds what an event draws to. For the current context.
#pragma once

#include "replay/gl/state.h"

// Kept by us, since GL cannot name an image that has been deleted, and Mesa reports the layer only
// of a 3D or a 2D array texture.
struct attachment {
    struct object *image;
    GLint layer;
};

// A window's buffer, or one layer of an object's level.
struct target {
    struct surface *surface;
    bool front;
    struct object *object;
    GLint level, layer;
    GLenum face;
    // Of an image that has been deleted and is still attached: a texture for the caller to delete.
    struct picture copy;
};

// For each call that attaches an image, once its names are ours.
void target_note_attachment(struct context *context, const struct call *call);

// The bits of glClear for the buffers that a clear, a blit or a copy of pixels names.
GLbitfield target_bits(const struct call *call);
// The texture that a call names, or else the one that is bound to its target; or NULL. The call has
// the program's names.
struct object *target_texture(struct context *context, const struct call *call);

// The call's first colour target, or else its depth or stencil one. False if it has none.
bool target_find(struct context *context, const struct call *call, struct target *target);
// The same for GL_DEPTH_ATTACHMENT or GL_STENCIL_ATTACHMENT; or with GL_NONE, as above.
bool target_find_at(struct context *context, const struct call *call, GLenum point,
                    struct target *target);
