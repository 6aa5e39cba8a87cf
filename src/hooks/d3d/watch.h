// What the wrappers tell the code that saves state and contents, and that follows frames. Arguments
// are linked, and last until the call returns to the program.
//
// During a capture it hears of every call. While idle it hears of those that are METHOD_WATCHED,
// but for a buffer's Map and Unmap outside a deferred context (see `mapped` in object.h); and where
// waits end frames, of those that are METHOD_WAITS.
//
// The lock is held, but for `watch_done`, and for a deferred context's commands. It is also held
// while the runtime runs an immediate context's command in a capture, so that nothing comes
// between.
#pragma once

#include "hooks/d3d/object.h"

// Before the runtime gets the call. Outputs are NULL, and so are packed bytes. A capture that
// begins here has this call.
void watch_before(enum method_id id, const void *arguments);
// After it has returned, and before the call is sent or put in its list. Outputs are NULL if it
// failed.
void watch_after(enum method_id id, const void *arguments);
// After the call has been sent. A list's calls, hidden ones too, come here when it is executed:
// between `watch_after` for ExecuteCommandList and the sending of that call.
void watch_sent(enum method_id id, const void *arguments);
// Last of all, with no lock held.
void watch_done(enum method_id id, const void *arguments);

// An object has entered the capture, before the runtime gets the first call that takes it, on that
// call's thread; or once a call has given it. `is_new` says that
// this is the call that made it. Otherwise its definition, if it has one, is now in the prologue.
void watch_describe(struct object *object, bool is_new);
// The capture has ended, or the tool has given up on it.
void watch_stop(void);
// An object is about to be freed. The runtime's has gone already.
void watch_forget(struct object *object);
