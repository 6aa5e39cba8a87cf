// The HLSL that the program compiles, kept for the shaders that it then makes.
#pragma once

#include "hooks/d3d/object.h"

// Installs the patches of the compiler's DLLs.
void sources_start(void);

// These two need the lock. The first is for a shader that has just been made from this bytecode.
void sources_attach(struct object *shader, const void *code, size_t size);
// Sends dsD3DSource and dsD3DInclude, if it has a source.
void sources_describe(struct object *shader);
