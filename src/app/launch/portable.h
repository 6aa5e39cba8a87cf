// A Windows module's DWARF and symbols, as an ELF file, which is all that libdw reads.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The file is untrusted. `build` is its time stamp and its size in memory, as the process had them.
// Returns a descriptor, and sets the address that its DWARF has the module at; or returns -1 if the
// file is no 64-bit Windows module, or is another build.
int portable_convert(const char *path, const void *build, size_t build_size, uint64_t *base);
