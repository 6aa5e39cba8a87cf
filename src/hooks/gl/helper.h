// A short-lived context of our own that shares the program's objects. We read contents there, since
// its state is known and nothing that we do in it reaches the program's queries, bindings, errors
// or debug callback.
#pragma once

#include "gl/texels.h"
#include "hooks/gl/context.h"

struct helper {
    struct context *context;
    uintptr_t surface;
    void *handle;
    struct texels texels;
};

// A new context with the same attributes, or NULL. Between the platform's `begin` and `end`.
void *helper_create_like(const struct context *context, const void *share);

// Makes one of ours current on a surface in place of the program's, between the platform's `begin`
// and `end`. False, with the program's current, if we could not get there or could not get back.
bool helper_switch(const struct context *context, void *handle, uintptr_t surface);
bool helper_switch_back(const struct context *context);

// Makes it current in place of the thread's current context, which must be `context`, drawing to
// and reading from `surface`. Needs `platform_lock`. False, with the capture marked incomplete, if
// the window system refuses.
bool helper_enter(struct helper *helper, struct context *context, uintptr_t surface);
void helper_leave(struct helper *helper);
