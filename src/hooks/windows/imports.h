// Makes our DLL the first import of a program that has not started, so that it starts before any of
// the program's own DLLs, and ends after them.
#pragma once

#include <windows.h>

// What was in the program's headers. It is all zeros if they were left alone.
struct imports_before {
    IMAGE_DATA_DIRECTORY imports, bound;
};

// An import that fails is the program's end, so this does nothing unless all is as it expects.
struct imports_before imports_lead(HANDLE process);
// In that process, once the imports are loaded.
void imports_restore(struct imports_before before);
