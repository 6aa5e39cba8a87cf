// Where an entry point goes: straight to the driver while we are idle, or else through a wrapper
// that gathers its arguments for `dispatch_intercept`.
#pragma once

#include <stdatomic.h>

#include "gl/commands.h"

#pragma GCC visibility push(hidden)

// Generated.
extern const union gl_functions dispatch_wrappers, dispatch_entries;

// For entry points with no quick path, and for those whose quick path found nothing to track.
extern const union gl_functions *_Atomic dispatch_plain, *_Atomic dispatch_quick;

static inline const union gl_functions *dispatch_load(const union gl_functions *_Atomic *table)
{
    return atomic_load_explicit(table, memory_order_acquire);
}

// `arguments` has room for the result after them.
void dispatch_intercept(enum command_id id, struct argument *arguments);

// These need the lock. The first is for when a graphics library is known to be loaded.
// Until it is told of a context that is `followed`, we see only the window system's calls.
void dispatch_prepare(bool followed);
// Counts the reasons to see every call: a capture, and each display list being compiled.
void dispatch_watch(int change);
// After a change in which calls live control sees.
void dispatch_fill_tables(void);

// One lock guards the stream and all that we track. It is never held while the driver runs a call
// of the program's, so a call that waits for another thread blocks nobody.
void dispatch_lock(void);
void dispatch_unlock(void);

#pragma GCC visibility pop
