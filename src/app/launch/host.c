#include "app/launch/host.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/signals.h"
#include "base/clock.h"

// How long the descendants of a first process that has exited may take to make a context.
#define STRAGGLER_TIME UINT64_C(5000000000)

bool host_prepare(struct host *host, char *const *arguments, const struct options *options,
                  struct error *error)
{
    *host = (struct host){
        .options = options, .listener = -1, .signals = -1, .straggler_deadline = HOST_NEVER};
    if (!program_find(&host->program, arguments, error))
        return false;
    host->listener = local_listen("drawscope-", SOCK_STREAM, host->channel, error);
    if (host->listener < 0)
        return false;
    host->signals = signals_watch();
    return host->signals >= 0 ||
           FAIL(error, ERROR_IO, "Cannot watch for the program's end: %s.", strerror(errno));
}

bool host_start(struct host *host, bool is_live, struct error *error)
{
    family_begin(&host->family, is_live);
    return lobby_open(&host->lobby, is_live, error) &&
           program_start(
               &host->program,
               (struct program_link){host->channel, host->lobby.address, host->options->api},
               &host->first_process, error);
}

void host_release(struct host *host)
{
    host_stop_listening(host);
    if (host->signals >= 0)
        close(host->signals);
    VECTOR_RELEASE(&host->connections);
    family_release(&host->family);
}

void host_read_signals(struct host *host)
{
    bool has_ended = false;
    struct signalfd_siginfo signal;
    while (read(host->signals, &signal, sizeof(signal)) == sizeof(signal)) {
        has_ended |= signal.ssi_signo == SIGCHLD;
        host->is_interrupted |= signal.ssi_signo != SIGCHLD;
    }
    if (has_ended)
        family_reap(&host->family);
}

static int milliseconds_to_wait(const struct host *host, uint64_t deadline)
{
    VECTOR_EACH(connection, &host->connections)
        if ((*connection)->is_behind)
            return 0;
    if (lobby_has_caller(&host->lobby))
        return 0;
    uint64_t now = clock_now();
    deadline = MINIMUM(deadline, host->straggler_deadline);
    if (deadline == HOST_NEVER)
        return -1;
    return deadline > now ? (int)((deadline - now) / 1000000 + 1) : 0;
}

void host_wait(struct host *host, uint64_t deadline)
{
    size_t count = host->connections.count;
    struct connection **connections = host->connections.items;
    struct pollfd *watched = memory_allocate((count + 3) * sizeof(*watched));
    for (size_t i = 0; i < count; i++)
        watched[i] = (struct pollfd){connections[i]->socket, POLLIN, 0};
    watched[count] = (struct pollfd){host->listener, POLLIN, 0};
    watched[count + 1] = (struct pollfd){host->signals, POLLIN, 0};
    watched[count + 2] =
        (struct pollfd){host->lobby.is_open ? host->lobby.knocks[0] : -1, POLLIN, 0};
    poll(watched, count + 3, milliseconds_to_wait(host, deadline));

    for (size_t i = 0; i < count; i++)
        connections[i]->is_ready = watched[i].revents || connections[i]->is_behind;
    host->has_caller = watched[count].revents;
    free(watched);
    host_read_signals(host);
    // After the signals, so that what a process said is heard no later than its end.
    lobby_serve(&host->lobby);
    host->has_caller |= lobby_has_caller(&host->lobby);
    host->family.has_wine = host->lobby.has_wine;
}

bool host_is_running(struct host *host)
{
    if (!family_status(&host->family, host->first_process, &(int){0}))
        return true;
    // Without this, listing the processes would slow a capture under `run`.
    if (host->connections.count && (host->family.has_workers || host->family.has_wine))
        return true;
    bool is_alive = family_is_alive(&host->family);
    // A Windows launcher is apt to leave at once, and its game to take long to load.
    if (is_alive && (host->connections.count || family_has_windows_program(&host->family, 0))) {
        host->straggler_deadline = HOST_NEVER;
        return true;
    }
    if (host->straggler_deadline == HOST_NEVER)
        host->straggler_deadline = clock_now() + STRAGGLER_TIME;
    if (is_alive && host->listener >= 0 && clock_now() < host->straggler_deadline)
        return true;
    host->straggler_deadline = HOST_NEVER;
    return false;
}

static bool has_mapped(pid_t process, const void *connection)
{
    return connection_is_mapped_in(connection, process);
}

struct connection *host_accept(struct host *host, uint64_t first_frame,
                               const struct settings *settings, struct error *error)
{
    const struct options *options = host->options;
    struct channel_request request = {first_frame, MAXIMUM(options->frames, 1), settings->frame_end,
                                      options->given[OPTION_ALL_BUFFERS],
                                      options->given[OPTION_CALLSTACKS]};
    struct connection *connection = lobby_accept(&host->lobby, error);
    if (connection) {
        connection->process = family_find(&host->family, has_mapped, connection);
        connection_ask(connection, request, settings, options->output);
    } else if (!lobby_has_caller(&host->lobby)) {
        connection = connection_accept(host->listener, request, settings, options->output, error);
    }
    if (connection) {
        VECTOR_PUSH(&host->connections, connection);
        host->straggler_deadline = HOST_NEVER;
    }
    return connection;
}

bool host_knows(const struct host *host, pid_t process)
{
    VECTOR_EACH(connection, &host->connections)
        if ((*connection)->process == process)
            return true;
    return false;
}

void host_forget(struct host *host, const struct connection *connection)
{
    VECTOR_EACH(known, &host->connections)
        if (*known == connection) {
            VECTOR_SWAP_REMOVE(&host->connections, known);
            return;
        }
}

void host_stop_listening(struct host *host)
{
    if (host->listener >= 0)
        close(host->listener);
    host->listener = -1;
    lobby_close(&host->lobby);
}
