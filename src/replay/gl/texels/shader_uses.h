// What the shaders of a draw or a dispatch use, or the fixed functions in their place.
#pragma once

#include "replay/gl/texels/census.h"

void shader_uses_add(struct census *census, bool computes);
// For a program that has just been linked. Accepts NULL.
void shader_uses_relink(struct census *census, struct object *program);
void shader_uses_release(struct census *census);
