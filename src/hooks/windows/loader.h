// The modules of this process, as they come and go.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

struct loaded {
    uint8_t *base;
    const WCHAR *path;
};

// These two need the loader's lock, and `listener` is called with it: before a module's own code
// first runs, and before it is unmapped.
void loader_follow(void (*listener)(const struct loaded *module, bool has_come));
void loader_each(void (*visit)(const struct loaded *module, const void *data), const void *data);

// The rest needs no lock.
static inline const IMAGE_NT_HEADERS *loader_headers(const uint8_t *base)
{
    return (const IMAGE_NT_HEADERS *)(base + ((const IMAGE_DOS_HEADER *)base)->e_lfanew);
}

// As in `struct patch`.
bool loader_is_named(const struct loaded *module, const char *pattern);
// Whether this return address lies in the system, a driver, a sound library or our own code. The C
// and C++ runtimes count as the program.
bool loader_is_beneath_program(const void *caller);
uint64_t loader_count_unloads(void);
