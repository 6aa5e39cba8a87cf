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
    // That capture is no longer wanted. Called on any thread.
    void (*dropped)(void *context, uint64_t number);
};

// Any thread may ask, and several at once. The control socket and the HTTP API both come here.
// `words` is an object whose values are all untrusted text, such as {"pid": "12", "mode": "clock"}.
// An answer that is not JSON, such as a preview's pixels, is put in `body`, and the object then
// describes it. Gives a new reference, or NULL on failure. docs/live.md lists the commands.
json_t *session_ask(struct session *session, const char *command, const json_t *words,
                    struct bytes *body, struct error *error);

// The rest is for the one thread that runs the session.

// Finds the program, and blocks the signals that ask us to stop, so call it before any thread is
// started. The arguments and the options must outlive the session. NULL on failure.
struct session *session_create(char *const *arguments, const struct options *options,
                               struct error *error);
// Starts the program, and follows it until one of those signals comes. Then it ends the program.
// Once this has returned, no question blocks. False if the program could not be started.
bool session_run(struct session *session, struct session_listener listener, struct error *error);
// Nobody may ask any more.
void session_destroy(struct session *session);
