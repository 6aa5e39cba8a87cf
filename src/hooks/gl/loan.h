// Borrows the program's own context to read from it, and gives it back as it was. These need the
// lock, and the context current and outside any primitive or display list.
#pragma once

#include "gl/format.h"
#include "gl/packing.h"
#include "hooks/gl/context.h"

struct loan {
    bool debugging;
    struct packing packing[2]; // by direction
};

// Meanwhile packing is tight, and GL errors reach neither the program nor its debug callback.
struct loan loan_begin(struct context *context);
void loan_restore_packing(const struct context *context, const struct loan *loan);
void loan_end(const struct context *context, const struct loan *loan);

// Reads from a buffer of the context's read surface. False if the driver refuses.
bool loan_read_window(struct context *context, GLenum buffer, const GLint box[4],
                      const struct format *as, void *pixels);
// Whether the driver's buffer for the read surface reaches that far.
bool loan_has_pixel(struct context *context, GLenum buffer, GLint x, GLint y);
// The buffer of the context's draw surface that a present shows.
GLenum loan_drawn_buffer(const struct context *context);
