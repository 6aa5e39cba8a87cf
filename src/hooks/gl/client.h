// The vertex data that a draw takes from the program's own memory, or that a display list takes
// from anywhere. These need the lock.
#pragma once

#include "gl/array.h"

struct context;

// The enabled arrays. GL cannot be asked between glBegin and glEnd, and asking is slow.
struct client_arrays {
    bool valid;
    size_t count;
    struct array enabled[ARRAY_LIMIT];
};

enum client_scope {
    CLIENT_MEMORY_ONLY,
    // For a display list's log: arrays in buffers too, each enabled before the draw.
    CLIENT_EVERYTHING,
};

// Before each call that is recorded or listed.
void client_before(struct context *context, const struct call *call);

// These emit what the measured call reads, and return NULL or else why they cannot.
const char *client_emit_draw(struct context *context, const struct call *draw,
                             enum client_scope scope);
// glArrayElement becomes the calls that set each attribute.
const char *client_emit_element(struct context *context, GLint element, enum client_scope scope);
// Follows a draw that had CLIENT_EVERYTHING.
void client_emit_disable(const struct context *context);
