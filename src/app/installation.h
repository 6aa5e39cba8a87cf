// Where the other parts of this copy of Drawscope are. The paths live as long as the process, and
// the files may be missing.
#pragma once

// Why there may be no hooks for Windows.
#define INSTALLATION_NO_MINGW                                               \
    "This Drawscope was built without Direct3D: install mingw (on Debian: " \
    "gcc-mingw-w64-x86-64-win32) and build it again, as `make direct3d` does."

const char *installation_folder(void);
const char *installation_layer(void);
const char *installation_hooks(void);
const char *installation_windows_hooks(void);
const char *installation_worker(void);
