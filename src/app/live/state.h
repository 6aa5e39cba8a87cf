// The inside of a session, for this folder alone.
#pragma once

#include <pthread.h>

#include "app/launch/host.h"
#include "app/launch/shortfall.h"
#include "app/live/process.h"
#include "app/live/session.h"

enum {
    // How many stay on the page of the captures that `drawscope live` has taken away to save.
    SESSION_HANDED_LIMIT = 32
};

struct session {
    const struct options *options;
    uint64_t began_at;
    struct control *control;

    // For the thread that runs the session.
    struct host host;
    struct session_listener listener;
    struct recording *idle_run; // the best whole run that had no action, in case there is no other
    struct process *idle_process;
    bool has_connected, has_frames;
    struct shortfall heard; // from the lobby

    // Guards the rest, and the processes.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct settings settings;              // for processes yet to come
    VECTOR(struct process *) processes;    // oldest first
    json_t *captures;                      // the latest, as the status lists them
    uint64_t handed[SESSION_HANDED_LIMIT]; // their numbers, newest first
    pid_t first_process;
    bool has_ended, is_closing;
    int wait_status;
    struct error shortfall; // why the program left nothing to look at
};

// As `session_ask`. If the answer is a capture, and `capture` is not NULL, that is set to a
// descriptor of it for the caller to close.
json_t *session_answer(struct session *session, const char *command, const json_t *words,
                       struct bytes *body, int *capture, struct error *error);
