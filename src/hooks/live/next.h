// Standing in for a function of libc's.
#pragma once

#include <dlfcn.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))
#define CALLER __builtin_return_address(0)

// Defines `next_NAME()`, which gives the function that ours stands before. It is found at the
// start, since dlsym is not for signal handlers, or at its first use if another constructor comes
// first. Before glibc 2.36, RTLD_NEXT gives the oldest of several versions, so those name theirs.
#define NEXT_OF_VERSION(name, version)                         \
    static __typeof__(name) *next_##name(void)                 \
    {                                                          \
        static void *_Atomic found;                            \
        if (!found)                                            \
            found = next_find(#name, version);                 \
        return (__typeof__(name) *)found;                      \
    }                                                          \
    __attribute__((constructor)) static void find_##name(void) \
    {                                                          \
        next_##name();                                         \
    }
#define NEXT(name) NEXT_OF_VERSION(name, NULL)

static inline void *next_find(const char *name, const char *version)
{
    void *found = version ? dlvsym(RTLD_NEXT, name, version) : NULL;
    found = found ?: dlsym(RTLD_NEXT, name);
    // The look-up must not be a tail call, which would make RTLD_NEXT relative to our caller.
    __asm__ volatile("" ::: "memory");
    return found;
}
