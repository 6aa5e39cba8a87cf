// Where an entry point goes: straight to the driver while we are idle, or else through a wrapper
// that gathers its arguments for `dispatch_intercept`.
#pragma once

#include <stdatomic.h>

#include "gl/commands.h"

#pragma GCC visibility push(hidden)

// Generated.
extern const union gl_functions dispatch_wrappers, dispatch_entries;

extern union gl_functions dispatch_idle;
extern const union gl_functions *_Atomic dispatch_current;

static inline const union gl_functions *dispatch_table(void)
{
    return atomic_load_explicit(&dispatch_current, memory_order_acquire);
}

static inline bool dispatch_is_idle(void)
{
    return dispatch_table() == &dispatch_idle;
}

// `arguments` has room for the result after them.
void dispatch_intercept(enum command_id id, struct argument *arguments);

// These need the lock. The first is for when a graphics library is known to be loaded.
void dispatch_prepare(void);
// Counts the reasons to see every call: a capture, and each display list being compiled.
void dispatch_watch(int change);

// One lock guards the stream and all that we track. It is never held while the driver runs a call
// of the program's, so a call that waits for another thread blocks nobody.
void dispatch_lock(void);
void dispatch_unlock(void);

#pragma GCC visibility pop
