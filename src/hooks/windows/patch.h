// Standing in for other modules' exported functions. The export table and every module's imports
// are changed as each module is loaded, so GetProcAddress and delay loading find ours too.
#pragma once

#include <stddef.h>

struct patch {
    // The module's file name, in any case. A `*` at its end stands for any rest: "d3dcompiler_*".
    const char *module;
    const char *function;
    void *replacement;
    // Set to the module's own function before the replacement can be reached. If several modules
    // fit the name, it is that of the one that was loaded last. It may be NULL.
    void **original;
};

// For DllMain. The table must last. Our own DLL's imports are left alone. The runtime may call its
// own exports, so a replacement must expect to be entered from within an original.
void patch_install(const struct patch *patches, size_t count);

// After the last table. The program's own DLLs may have started before ours, and have looked
// functions up: this changes the pointers to them in their variables.
void patch_remembered(void);

// What src/hooks/d3d/ defines for DllMain (main.c), which calls it once, with the loader's lock
// held. It installs Direct3D's patches. It is not called if --api names OpenGL or Vulkan.
void direct3d_start(void);
