// The Linux hooks inside a process of Wine's, where the OpenGL or Vulkan that they see may be the
// program's own, or only what Wine makes of its Direct3D. None of this needs the hooks' lock.
#pragma once

#include "calls/door.h"

bool wine_is_here(void);
// Whether our DLL is in the process.
bool wine_has_hooks(void);

// Whether what is being made now is not the program's, and is to be left alone.
bool wine_owns_context(void);
bool wine_owns_instance(const char *engine);
// At a present from outside all that we follow. Returns whether it is Direct3D's.
bool wine_take_present(void);

// Tells the tool, if it still listens.
void wine_knock(const struct knock *knock);
