// A context's state, as the calls that set it.
#pragma once

#include "d3d/context_state.h"
#include "hooks/d3d/object.h"

enum bindings_place {
    BINDINGS_PROLOGUE,
    BINDINGS_FRAME,
    BINDINGS_LIST, // of the deferred context
};

// The state's pointers are linked, and its objects are held.
struct bindings {
    struct object *context;
    struct context_state state;
    UINT stream_offsets[CONTEXT_STREAM_SLOTS]; // at first, each says to append
};

// Of a deferred context or an immediate one. These two need the lock.
struct bindings *bindings_read(struct object *context);
void bindings_destroy(struct bindings *bindings);

// The calls that lead to it from cleared state. Hidden counters are left alone.
void bindings_send(const struct bindings *bindings, enum bindings_place place);
// Only the render targets and the depth-stencil view.
void bindings_send_targets(const struct bindings *bindings, enum bindings_place place);
