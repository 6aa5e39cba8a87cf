// A Windows program's OpenGL and Vulkan, which the Linux hooks in its process capture
// (hooks/wine.h). We tell them which contexts are its own, and keep its clock for them.
#pragma once

#include <stdbool.h>

// Whether --api names one of those, so that Direct3D is to be left alone.
bool lower_is_wanted(void);
// For DllMain.
void lower_start(void);
