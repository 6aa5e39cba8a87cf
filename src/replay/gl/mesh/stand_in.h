// Vertex shaders of our own. One that passes on its attributes has the driver decode them, exactly
// as it does for the program, from any format and any source.
#pragma once

#include "replay/gl/mesh/tap.h"

// Each appends to a source, and fills in the rest of a recipe that starts zeroed.

// For counting vertices.
void stand_in_for_nothing(const struct features *features, struct bytes *source,
                          struct recipe *recipe);
// The attributes that a program reads; or else an ARB program; or else the fixed function.
void stand_in_for_inputs(const struct features *features, const struct drawing *drawing,
                         const struct object *program, const char *assembly, struct bytes *source,
                         struct recipe *recipe);
// The fixed function's position, colours and texture coordinates.
void stand_in_for_fixed(const struct features *features, const struct drawing *drawing,
                        bool only_positions, struct bytes *source, struct recipe *recipe);
