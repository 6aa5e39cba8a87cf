// A program that `drawscope run` has started: its processes, and the control of them.
#pragma once

#include "app/json.h"
#include "app/options.h"

struct session;

struct session_listener {
    void *context;
    // A capture is whole, in a file that has no name and that the listener now owns. `cause` is
    // "request", "key", "spike", "pause" or "whole_run". Returns the number that the page knows it
    // by. Called on the thread that runs the session.
    uint64_t (*captured)(void *context, int descriptor, const char *name, const char *cause);
};

// Any thread may ask, and several at once. The control socket and the HTTP API both come here.
// `words` is an object whose values are all untrusted text, such as {"pid": "12", "mode": "clock"}.
// An answer that is not JSON, such as a preview's pixels, is put in `body`, and the object then
// describes it. Gives a new reference, or NULL on failure. docs/live.md lists the commands.
json_t *session_ask(struct session *session, const char *command, const json_t *words,
                    struct bytes *body, struct error *error);
