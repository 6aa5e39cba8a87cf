#include "replay/supervisor.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "calls/channel.h"
#include "capture/event.h"
#include "replay/messages.h"

enum {
    WATCH_MILLISECONDS = 50,
    SLOW_START_SECONDS = 60,
    FAREWELL_MILLISECONDS = 2000,
    PLACE_SIZE = 320,
};

#define PART_SIZE_LIMIT (UINT64_C(16) << 30)

static bool is_withheld(const char *variable)
{
    static const char *const withheld[] = {"DISPLAY=", "WAYLAND_DISPLAY=", CHANNEL_VARIABLE "=",
                                           MESSAGES_VARIABLE "=", PROTOCOL_DISPLAY_VARIABLE "="};
    ARRAY_EACH(prefix, withheld)
        if (!strncmp(variable, *prefix, strlen(*prefix)))
            return true;
    return false;
}

// Returns an errno value, or 0.
static int spawn(struct supervisor *supervisor, int socket, int progress)
{
    const struct worker_settings *settings = &supervisor->settings;
    int descriptors[] = {socket, progress, settings->capture_descriptor};
    char numbers[ARRAY_COUNT(descriptors)][16];
    const char *arguments[6] = {settings->program, [4] = settings->capture_name};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Drivers print to standard output, which may be in the middle of a JSON document.
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    for (unsigned i = 0; i < (settings->capture_name ? 3 : 2); i++) {
        // Duplicating a descriptor onto itself keeps it open across exec.
        posix_spawn_file_actions_adddup2(&actions, descriptors[i], descriptors[i]);
        (void)snprintf(numbers[i], sizeof(numbers[i]), "%d", descriptors[i]);
        arguments[i + 1] = numbers[i];
    }
    VECTOR(char *) environment = {0};
    for (char **variable = environ; *variable; variable++)
        if (!is_withheld(*variable))
            VECTOR_PUSH(&environment, *variable);
    char display[256];
    (void)snprintf(display, sizeof(display), PROTOCOL_DISPLAY_VARIABLE "=%s",
                   getenv("DISPLAY") ?: "");
    VECTOR_PUSH(&environment, display);
    char listening[sizeof(MESSAGES_VARIABLE) + 16];
    if (supervisor->journal) {
        posix_spawn_file_actions_adddup2(&actions, supervisor->journal, supervisor->journal);
        (void)snprintf(listening, sizeof(listening), MESSAGES_VARIABLE "=%d", supervisor->journal);
        VECTOR_PUSH(&environment, listening);
    }
    VECTOR_PUSH(&environment, NULL);

    int failure = posix_spawn(&supervisor->process, settings->program, &actions, NULL,
                              (char **)arguments, environment.items);
    VECTOR_RELEASE(&environment);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// Returns an errno value, or 0.
static int connect_and_spawn(struct supervisor *supervisor, int progress)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
        return errno;
    int failure = spawn(supervisor, sockets[1], progress);
    close(sockets[1]);
    if (failure)
        close(sockets[0]);
    supervisor->socket = sockets[0];
    return failure;
}

bool supervisor_start(struct supervisor *supervisor, struct error *error)
{
    if (supervisor->process)
        return true;
    size_t size = sizeof(*supervisor->progress);
    int memory = memfd_create("drawscope-progress", MFD_CLOEXEC);
    void *progress = MAP_FAILED;
    if (memory >= 0 && !ftruncate(memory, (off_t)size))
        progress = mmap(NULL, size, PROT_READ, MAP_SHARED, memory, 0);
    int failure = progress == MAP_FAILED ? errno : connect_and_spawn(supervisor, memory);
    if (memory >= 0)
        close(memory);
    supervisor->progress = progress;
    supervisor->has_answered = false;
    supervisor->has_told_edits = !supervisor->edit_count;
    if (!failure)
        return true;

    supervisor->process = 0;
    if (progress != MAP_FAILED)
        munmap(progress, size);
    return FAIL(error, ERROR_REPLAY_FAILED, "Cannot start the replay worker, %s: %s.%s",
                supervisor->settings.program, strerror(failure),
                failure == ENOENT ? " Install Drawscope again, with `make install`." : "");
}

// Returns the wait status. A process that is already exiting keeps its own.
static int end_process(struct supervisor *supervisor)
{
    int status = 0;
    supervisor->was_vague = supervisor->progress->is_vague;
    kill(supervisor->process, SIGKILL);
    (void)TEMP_FAILURE_RETRY(waitpid(supervisor->process, &status, 0));
    // A process that ends the worker's own children holds its socket until they are gone.
    (void)TEMP_FAILURE_RETRY(
        poll(&(struct pollfd){supervisor->socket, POLLRDHUP, 0}, 1, FAREWELL_MILLISECONDS));
    close(supervisor->socket);
    munmap(supervisor->progress, sizeof(*supervisor->progress));
    supervisor->process = 0;
    return status;
}

void supervisor_stop(struct supervisor *supervisor)
{
    if (supervisor->process)
        end_process(supervisor);
}

static void describe_place(const struct supervisor *supervisor, char place[PLACE_SIZE])
{
    uint64_t event = supervisor->progress->event;
    if (supervisor->capture && event_exists(supervisor->capture, event))
        (void)snprintf(place, PLACE_SIZE, "at event %" PRIu64 " (%s)", event,
                       event_call(supervisor->capture, event)->signature->name);
    else
        (void)snprintf(place, PLACE_SIZE, "%s",
                       supervisor->progress->steps ? "while rebuilding the state before the frame"
                                                   : "while starting the driver");
}

static bool is_cancelled(const struct supervisor *supervisor)
{
    return supervisor->settings.cancel && *supervisor->settings.cancel;
}

static bool report_cancel(struct supervisor *supervisor, struct error *error)
{
    supervisor_stop(supervisor);
    supervisor->was_vague = false;
    return FAIL(error, ERROR_INTERRUPTED, "The replay was interrupted.");
}

static bool report_death(struct supervisor *supervisor, struct error *error)
{
    // Ctrl-C reaches the worker too.
    if (is_cancelled(supervisor))
        return report_cancel(supervisor, error);
    char place[PLACE_SIZE];
    describe_place(supervisor, place);
    bool had_begun = supervisor->progress->steps || supervisor->progress->event;
    int status = end_process(supervisor);
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal)
        return FAIL(error, ERROR_REPLAY_CRASHED, "The replay crashed %s, with signal %d (%s). %s",
                    place, signal, strsignal(signal),
                    signal == SIGKILL || signal == SIGTERM
                        ? "That came from outside, as it does when memory runs out. Ask again."
                    : had_begun
                        ? "Look at the calls up to there with `drawscope trace`, or try another "
                          "driver."
                        : "Run `drawscope doctor`.");
    return FAIL(error, ERROR_REPLAY_CRASHED,
                "The replay worker exited %s, with status %d. Any message from the driver is on "
                "standard error.",
                place, WEXITSTATUS(status));
}

static double patience(const struct supervisor *supervisor)
{
    bool is_starting = supervisor->progress->is_slow_to_start && !supervisor->progress->event;
    return MAXIMUM(supervisor->settings.timeout_seconds, is_starting ? SLOW_START_SECONDS : 0);
}

static bool report_hang(struct supervisor *supervisor, struct error *error)
{
    char place[PLACE_SIZE];
    describe_place(supervisor, place);
    double seconds = patience(supervisor);
    end_process(supervisor);
    return FAIL(error, ERROR_REPLAY_HUNG,
                "The replay hung %s: it made no progress for %g s, and was stopped. If the work is "
                "only slow, allow more time with --timeout.",
                place, seconds);
}

bool supervisor_reject(struct supervisor *supervisor, struct error *error)
{
    supervisor_stop(supervisor);
    return FAIL(error, ERROR_REPLAY_CRASHED,
                "The replay worker's answer makes no sense, so its memory is probably corrupt. Try "
                "again, or try another driver.");
}

// Idle time is counted in waits, so that time spent suspended does not count.
static bool await_socket(struct supervisor *supervisor, short events, struct error *error)
{
    struct pollfd ready = {.fd = supervisor->socket, .events = events};
    uint64_t steps = supervisor->progress->steps;
    double idle_seconds = 0;
    while (!is_cancelled(supervisor) && poll(&ready, 1, WATCH_MILLISECONDS) <= 0) {
        uint64_t now = supervisor->progress->steps;
        idle_seconds = now == steps ? idle_seconds + WATCH_MILLISECONDS / 1000.0 : 0;
        steps = now;
        if (idle_seconds >= patience(supervisor))
            return report_hang(supervisor, error);
    }
    return !is_cancelled(supervisor) || report_cancel(supervisor, error);
}

// Edits may be more than the socket holds, and a worker that hangs does not take them.
static bool transmit(struct supervisor *supervisor, const void *data, size_t size,
                     struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(supervisor->socket, (const char *)data + done, size - done,
                             MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN)
            return report_death(supervisor, error);
        if (count < 0 && !await_socket(supervisor, POLLOUT, error)) {
            // It never had the request, so its hang says nothing about that.
            supervisor->was_vague = error->code == ERROR_REPLAY_HUNG;
            return false;
        }
        done += (size_t)MAXIMUM(count, 0);
    }
    return true;
}

static bool receive(struct supervisor *supervisor, void *data, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        if (!await_socket(supervisor, POLLIN, error))
            return false;
        ssize_t count =
            TEMP_FAILURE_RETRY(recv(supervisor->socket, (char *)data + done, size - done, 0));
        if (count <= 0)
            return report_death(supervisor, error);
        done += (size_t)count;
    }
    return true;
}

static bool receive_part(struct supervisor *supervisor, uint64_t size, struct supervisor_part *part,
                         struct error *error)
{
    part->size = size;
    part->data = size <= PART_SIZE_LIMIT ? memory_try_large(size) : NULL;
    if (part->data)
        return receive(supervisor, part->data, size, error);
    supervisor_stop(supervisor);
    return FAIL(error, ERROR_LIMIT,
                "There is not enough memory for an answer of %" PRIu64 " bytes.", size);
}

static bool exchange(struct supervisor *supervisor, const struct protocol_request *request,
                     struct supervisor_part parts[PROTOCOL_PARTS], struct error *error)
{
    struct protocol_reply reply;
    if (!transmit(supervisor, request, sizeof(*request), error) ||
        !transmit(supervisor, request->extra, request->extra_size, error) ||
        !receive(supervisor, &reply, sizeof(reply), error))
        return false;
    supervisor->has_answered = true;
    if (reply.error.code) {
        *error = reply.error;
        error->message[sizeof(error->message) - 1] = 0;
        // A device that has been lost stays lost.
        if (error->code == ERROR_REPLAY_CRASHED)
            supervisor_stop(supervisor);
        return false;
    }

    memset(parts, 0, PROTOCOL_PARTS * sizeof(*parts));
    bool received = true;
    for (unsigned i = 0; received && i < PROTOCOL_PARTS; i++)
        received = receive_part(supervisor, reply.sizes[i], &parts[i], error);
    for (unsigned i = 0; !received && i < PROTOCOL_PARTS; i++)
        free(parts[i].data);
    return received;
}

static bool ask_once(struct supervisor *supervisor, const struct protocol_request *request,
                     struct supervisor_part parts[PROTOCOL_PARTS], struct error *error)
{
    if (!supervisor_start(supervisor, error))
        return false;
    if (!supervisor->has_told_edits) {
        struct protocol_request edit = {
            REQUEST_EDIT, .is_careful = request->is_careful, .edit_count = supervisor->edit_count,
            .extra_size = supervisor->edits.size, .extra = supervisor->edits.data};
        if (!exchange(supervisor, &edit, parts, error))
            return false;
        for (unsigned i = 0; i < PROTOCOL_PARTS; i++)
            free(parts[i].data);
        supervisor->has_told_edits = true;
    }
    return exchange(supervisor, request, parts, error);
}

bool supervisor_ask(struct supervisor *supervisor, const struct protocol_request *request,
                    struct supervisor_part parts[PROTOCOL_PARTS], unsigned count,
                    struct error *error)
{
    struct protocol_request careful = *request;
    careful.is_careful = true;
    // One that has died since its last answer, as by the kernel's hand, is no fault of this
    // request's.
    if (supervisor->process && supervisor->has_answered &&
        poll(&(struct pollfd){supervisor->socket, POLLRDHUP, 0}, 1, 0) > 0)
        supervisor_stop(supervisor);
    supervisor->was_vague = false;
    bool answered = ask_once(supervisor, request, parts, error);
    // A process of Wine's cannot start if the kernel happens to put its heap at 0x7ffe0000. If that
    // one is the desktop, this Wine never has a device.
    if (!answered && error->code == ERROR_NO_DRIVER) {
        supervisor_stop(supervisor);
        *error = (struct error){0};
        answered = ask_once(supervisor, request, parts, error);
    }
    if (!answered && !(supervisor->was_vague && ask_once(supervisor, &careful, parts, error)))
        return false;
    for (unsigned i = count; i < PROTOCOL_PARTS; i++)
        free(parts[i].data);
    return true;
}
