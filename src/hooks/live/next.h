// Standing in for a function of libc's.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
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

static inline bool next_is_same_library(void *first, void *second)
{
    Dl_info of_first, of_second;
    return dladdr(first, &of_first) && dladdr(second, &of_second) &&
           of_first.dli_fbase == of_second.dli_fbase;
}

// A version would pass over a library that stands in for the function too, as a sanitizer's does.
static inline void *next_find(const char *name, const char *version)
{
    void *of_version = version ? dlvsym(RTLD_NEXT, name, version) : NULL;
    void *found = dlsym(RTLD_NEXT, name);
    // The look-up must not be a tail call, which would make RTLD_NEXT relative to our caller.
    __asm__ volatile("" ::: "memory");
    return of_version && next_is_same_library(found, of_version) ? of_version : found;
}
