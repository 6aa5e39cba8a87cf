// A shader as text, and the compiler that goes between the two. The shader has been made.
#pragma once

#include "replay/d3d/state.h"
#include "replay/tree.h"

// A function of d3dcompiler_47.dll, which is loaded when it is first wanted. NULL if it is missing.
void *listing_find_function(const char *name);

// Appends the disassembly, or a comment that says why there is none.
void listing_disassemble(const struct object *shader, struct bytes *text);
// Adds its `source` to a tree.
bool listing_write(struct replay *replay, const struct object *shader, struct tree *tree);

// "vertex", "hull", "pixel" and so on, for an `edit_stage`.
const char *listing_stage_name(uint32_t stage);
