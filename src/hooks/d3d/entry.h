// The functions of the system's DLLs through which a program gets its first objects.
#pragma once

#include "d3d/methods.h"

struct entry {
    const char *library, *name;
    void *ours;
    // The system's. Whoever hands `ours` to the program may set this first. While it is NULL, it is
    // looked up in `library` at each call.
    void *real;
    enum method_id id;
};

// Generated. Where one of these calls another, the inner one passes straight through.
extern struct entry entry_table[];
extern const size_t entry_count;

// For the wrappers.
void entry_intercept(enum method_id id, void *given);
