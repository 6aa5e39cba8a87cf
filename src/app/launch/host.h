// What `capture` and `run` do alike: start the program, take its processes' connections, and wait
// for what they do. It belongs to one thread.
#pragma once

#include "app/launch/connection.h"
#include "app/launch/family.h"
#include "app/launch/lobby.h"
#include "app/launch/local.h"
#include "app/launch/program.h"
#include "base/vector.h"

#define HOST_NEVER UINT64_MAX

struct host {
    const struct options *options;
    struct program program;
    struct family family;
    pid_t first_process;
    char channel[LOCAL_NAME_SIZE];
    int listener, signals;
    struct lobby lobby;
    VECTOR(struct connection *) connections; // the caller destroys them
    uint64_t straggler_deadline;
    bool has_caller; // somebody waits to be accepted
    bool is_interrupted;
};

// Finds the program, and blocks the signals that ask us to stop, for good. So it comes before any
// thread is started. The host must be released even if this fails.
bool host_prepare(struct host *host, char *const *arguments, const struct options *options,
                  struct error *error);
// Makes this process a subreaper. `is_live`: under `run`, where other threads start replay workers.
bool host_start(struct host *host, bool is_live, struct error *error);
void host_release(struct host *host);

// Waits for anything to happen, or for that time. Sets `has_caller` and each `is_ready`.
void host_wait(struct host *host, uint64_t deadline);
void host_read_signals(struct host *host);
// False once the first process has ended, and no other is connected or likely to be.
bool host_is_running(struct host *host);

// NULL with no error set means that nobody was there.
struct connection *host_accept(struct host *host, uint64_t first_frame,
                               const struct settings *settings, struct error *error);
// Whether the process is connected, for any API.
bool host_knows(const struct host *host, pid_t process);
void host_forget(struct host *host, const struct connection *connection);
void host_stop_listening(struct host *host);
