// A context of our own on one of the program's windows. It shares nothing with the program's, so no
// state of the program's bends what we draw, and nothing that we do shows in its state, names,
// queries, errors or debug callback.
#pragma once

#include "hooks/gl/context.h"

struct studio {
    void *handle;
    const char *trouble; // why it cannot work, which is not tried again
    struct features features;
    bool is_doubled;
    GLint samples;
    GLenum copy_format; // holds the window's pixels as they are
    GLenum byte_format; // whose bytes reach the window as they are
    GLuint program;
    GLint flip_location, spread_location;
};

// Makes it current in place of `context`, between the platform's `begin` and `end`. False if it
// cannot be.
bool studio_enter(struct studio *studio, struct context *context, uintptr_t surface);
void studio_leave(const struct context *context);

// The rest is for while it is current.
// Binds a texture, which it makes if `*name` is 0.
void studio_bind_texture(GLuint *name, GLint filter);
// Makes the bound texture a copy of a part of the window.
void studio_copy(const struct studio *studio, const GLint box[4]);
// Covers a box with the bound texture. With `shrinks`, each pixel is the mean of four places.
void studio_draw(const struct studio *studio, const GLint box[4], bool flips, bool shrinks);
