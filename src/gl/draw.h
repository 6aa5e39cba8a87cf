// Which indices and vertices a draw reads. The hooks copy those, and the replay checks that it has
// them. The draw's arrays must have been measured, and its context be current.
#pragma once

#include "base/bytes.h"
#include "gl/array.h"

struct draw_range {
    int64_t first, last; // empty if `last` is below `first`
};

bool draw_is_multiple(const struct call *draw);
int64_t draw_count(const struct call *draw);
// One of a multi-draw's arrays, or a single draw's number; 0 if it has none of that name.
int64_t draw_number(const struct call *draw, const char *name, int64_t index);
// -1 if primitives do not restart.
int64_t draw_restart_index(const struct features *features, size_t index_size);

// Appends the indices of all the draw's parts. Those in client memory and not yet in the call are
// fetched only if `is_readable` says so.
bool draw_gather_indices(const struct features *features, const struct call *draw,
                         bool (*is_readable)(const void *start, uint64_t size), struct bytes *out);
struct draw_range draw_vertices(const struct features *features, const struct call *draw,
                                const struct bytes *indices);
// The bytes of one array that those vertices, or the draw's instances, come from.
struct draw_range draw_bytes(const struct call *draw, const struct array *array,
                             struct draw_range vertices);

// One of the numbers of a glCallLists, whose type is a valid one.
GLuint draw_list_offset(GLenum type, const uint8_t *names, size_t index);
