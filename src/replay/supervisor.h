// Starting, watching and ending a worker process. Private to replay/worker.c.
#pragma once

#include <sys/types.h>

#include "replay/protocol.h"
#include "replay/worker.h"

struct supervisor {
    struct worker_settings settings;
    const struct capture *capture; // to name events; may be NULL
    pid_t process;                 // 0 if none is running
    int socket;
    bool has_answered; // the one that is running
    bool was_vague;    // the last one, when it ended
    int journal;       // 0 unless it listens; see messages.h
    struct replay_progress *progress;
    // For every request on the capture: so many edits, and then their sources.
    struct bytes edits;
    size_t edit_count;
    bool has_told_edits; // to the process that is running
};

struct supervisor_part {
    void *data; // from malloc
    size_t size;
};

// Does nothing if a worker is running.
bool supervisor_start(struct supervisor *supervisor, struct error *error);
void supervisor_stop(struct supervisor *supervisor);

// Starts a worker if need be, and stops it if it crashes or hangs. On success the caller owns the
// first `count` parts, which are untrusted.
bool supervisor_ask(struct supervisor *supervisor, const struct protocol_request *request,
                    struct supervisor_part parts[PROTOCOL_PARTS], unsigned count,
                    struct error *error);
// Stops a worker whose reply made no sense, makes the error for that, and returns false.
bool supervisor_reject(struct supervisor *supervisor, struct error *error);
