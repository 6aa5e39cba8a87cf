// A Windows program's OpenGL and Vulkan, which the Linux hooks in its process capture
// (hooks/wine.h). We tell them which contexts are its own, and keep its clock for them.
#pragma once

// For DllMain.
void lower_start(void);
