// The whole way of a call through the hooks, driven by its shape. An idle wrapper that has nothing
// to learn takes a short cut instead: see quick.h.
#pragma once

#include "d3d/methods.h"
#include "hooks/boundary.h"
#include "hooks/d3d/live/show.h"

// For actions that run on an immediate context, idle or not.
static inline void intercept_count(enum action action, uint32_t count)
{
    show_count(action, count);
    if (boundary_follows_waits() && count && action != ACTION_PRESENT)
        boundary_note_work();
}

// Each takes the arguments as the program gave them, and stores the result there.
void intercept(enum method_id id, void *given);
void intercept_function(enum method_id id, void *given, void *function);
// The same, unless it is enough to keep the call in its deferred context's list. It then returns
// true, and the wrapper is to make the call. `is_odd` rules that out.
bool intercept_or_keep(enum method_id id, void *given, bool is_odd);
