// The extensions that the program is told of: the driver's, less those that we cannot record.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "base/vector.h"
#include "gl/feature.h"

// Generated, and sorted.
extern const char *const extensions_recordable[];
extern const size_t extensions_recordable_count;

struct extensions {
    VECTOR(GLuint) shown; // the driver's indices
    struct bytes hidden;  // their names, each followed by a space
};

void extensions_read(struct extensions *extensions, const struct features *features);
void extensions_release(struct extensions *extensions);

// The driver's GL_EXTENSIONS string less the hidden names. It lasts as long as the process, since
// programs keep it beyond the context. Needs the lock.
const char *extensions_filter(const char *all);
