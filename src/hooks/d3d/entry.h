// The functions of the system's DLLs through which a program gets its first objects.
#pragma once

#include "d3d/methods.h"
#include "hooks/windows/patch.h"

// Generated.
extern const struct patch entry_patches[];
extern const size_t entry_count;

// The system's own function, for each METHOD_FUNCTION whose DLL is loaded.
extern void *entry_originals[METHOD_COUNT];

// For the wrappers. Where the runtime calls one of these itself, the call passes straight through.
void entry_intercept(enum method_id id, void *given);
