// Internal formats, and for each the pixel format and type that carry its texels without loss.
#pragma once

#include "gl/commands.h"

enum format_class {
    CLASS_NORMALIZED,
    CLASS_SRGB,
    CLASS_FLOAT,
    CLASS_SIGNED,   // integers
    CLASS_UNSIGNED, // integers
    CLASS_DEPTH,
    CLASS_STENCIL,
    CLASS_DEPTH_STENCIL,
};

struct format {
    GLenum internal, format, type;
    enum format_class class;
};

// What a driver reports of an image's components. Only the unsized formats need it.
struct format_bits {
    GLint red, green, alpha, depth;
    bool floating;
};

// The sized format that an internal format stands for, or NULL for one that is compressed or that
// we do not know.
const struct format *format_find(GLenum internal, struct format_bits bits);

// The same for an internal format that has a size.
static inline const struct format *format_of(GLenum internal)
{
    return format_find(internal, (struct format_bits){0});
}

// Where a framebuffer holds an image of this format, and the bits that blit it.
GLenum format_attachment(const struct format *format);
GLbitfield format_buffer_bits(const struct format *format);

// What carries the contents of a window that has these bits. NULL if it has no depth or stencil.
const struct format *format_of_window_color(GLint red);
const struct format *format_of_window_depth(GLint depth, GLint stencil);
