// The back end of Direct3D, as the worker has it. The real one is a Windows program, to which each
// request is passed on. The worker shares that program's fate, so the tool sees one process.
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "replay/d3d/link/link.h"
#include "replay/messages.h"
#include "replay/protocol.h"
#include "replay/wine/keeper.h"
#include "replay/wine/quarters.h"
#include "replay/wine/shipment.h"

#define DEBUG_VARIABLE "DRAWSCOPE_WINEDEBUG"
#define HEARD_CHANNELS \
    "err+d3d11,fixme+d3d11,warn+d3d11,err+d3d,fixme+d3d,warn+d3d,err+d3d_shader,fixme+d3d_shader"

enum {
    PIECE_SIZE = 128 << 10
};

static struct keeper keeper;

// It lies beside this module.
static bool find_program(char path[PATH_MAX], struct error *error)
{
    Dl_info own = {0};
    const char *slash = dladdr(&keeper, &own) ? strrchr(own.dli_fname, '/') : NULL;
    (void)snprintf(path, PATH_MAX, "%.*s" LINK_PROGRAM,
                   slash ? (int)(slash + 1 - own.dli_fname) : 0, slash ? own.dli_fname : "");
    return !access(path, R_OK) ||
           FAIL(error, ERROR_NO_DRIVER,
                "This Drawscope was built without Direct3D, and so lacks %s. Install mingw and "
                "Wine (on Debian: gcc-mingw-w64-x86-64-win32 wine wine64 xvfb), and then Drawscope "
                "again, after `make direct3d`. `info`, `trace` and `events` work as it is.",
                path);
}

static bool find_wine(char path[PATH_MAX], struct error *error)
{
    return quarters_find_program("wine64", path) || quarters_find_program("wine", path) ||
           FAIL(
               error, ERROR_NO_DRIVER,
               "Direct3D is replayed under Wine, which is not on PATH. Install it (on Debian: wine "
               "wine64 xvfb). `info`, `trace` and `events` work as it is.");
}

struct windows_path {
    char text[64];
};

static struct windows_path path_of(int descriptor)
{
    struct windows_path path;
    (void)snprintf(path.text, sizeof(path.text), "Z:\\proc\\%d\\fd\\%d", getpid(), descriptor);
    return path;
}

static void *share_fate(void *unused)
{
    (void)unused;
    int status = keeper_await(&keeper);
    if (status > LINK_SIGNALLED && status - LINK_SIGNALLED < SIGSTOP) {
        // A core file of this process would explain nothing.
        prctl(PR_SET_DUMPABLE, 0);
        (void)signal(status - LINK_SIGNALLED, SIG_DFL);
        (void)raise(status - LINK_SIGNALLED);
    }
    _exit(status);
}

// For when the program is gone, or makes no sense.
static _Noreturn void give_up(void)
{
    shutdown(keeper.lifeline, SHUT_RDWR);
    for (;;)
        pause();
}

static bool start_keeper(const struct forwarding *forwarding, const char *wine, const char *program,
                         struct error *error)
{
    const char *journal = getenv(MESSAGES_VARIABLE);
    // It stays open, since the program finds it by its number here.
    static int log = -1;
    if (journal && log < 0 && (log = memfd_create("drawscope-wine-log", MFD_CLOEXEC)) < 0)
        return quarters_cannot("make a file of messages", error);
    struct windows_path paths[] = {path_of(forwarding->progress_descriptor),
                                   path_of(journal ? (int)strtol(journal, NULL, 10) : -1),
                                   path_of(log)};
    struct keeper_job job = {
        .wine = wine,
        .arguments = {program, paths[0].text, journal ? paths[1].text : NULL},
        .channels = journal ? HEARD_CHANNELS : getenv(DEBUG_VARIABLE) ?: "",
        .log = log,
        .log_path = journal ? paths[2].text : "",
        .progress = forwarding->progress,
        .tool = forwarding->socket,
    };
    return keeper_start(&keeper, &job, error);
}

static bool start(const struct forwarding *forwarding, struct error *error)
{
    char program[PATH_MAX], wine[PATH_MAX];
    forwarding->progress->is_slow_to_start = true;
    forwarding->progress->is_worth_keeping = true;
    if (!find_program(program, error) || !find_wine(wine, error) ||
        !start_keeper(forwarding, wine, program, error))
        return false;
    struct link_note note;
    if (!protocol_receive(keeper.connection, &note, sizeof(note)) || note.kind != LINK_READY)
        return FAIL(error, ERROR_NO_DRIVER,
                    "%s could not run the replay, and ended with status %d. It must be Wine 8 or "
                    "later, for 64-bit programs (on Debian: wine wine64). To see its reasons, set "
                    "" DEBUG_VARIABLE "=err+all.",
                    wine, keeper_stop(&keeper));
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, share_fate, NULL)) {
        keeper_stop(&keeper);
        return FAIL(error, ERROR_REPLAY_FAILED, "Cannot start a thread for the replay.");
    }
    if (!shipment_send_opening(keeper.connection, forwarding->capture))
        give_up();
    return true;
}

// An answer may be of gigabytes, so it is not held here.
static bool pass_on(int tool, uint64_t size)
{
    static char piece[PIECE_SIZE];
    for (ssize_t count; size; size -= (size_t)count) {
        count = TEMP_FAILURE_RETRY(recv(keeper.connection, piece, MINIMUM(size, sizeof(piece)), 0));
        if (count <= 0 || !protocol_send(tool, piece, (size_t)count))
            return false;
    }
    return true;
}

static bool exchange(const struct forwarding *forwarding, const struct protocol_request *request)
{
    int connection = keeper.connection;
    if (!protocol_send(connection, request, sizeof(*request)) ||
        !protocol_send(connection, request->extra, request->extra_size))
        return false;
    struct link_note note;
    do {
        if (!protocol_receive(connection, &note, sizeof(note)))
            return false;
    } while (note.kind == LINK_CONTENT &&
             shipment_send_content(connection, forwarding->capture, note.content));

    struct protocol_reply reply;
    bool passed = note.kind == LINK_REPLY && protocol_receive(connection, &reply, sizeof(reply)) &&
                  protocol_send(forwarding->socket, &reply, sizeof(reply));
    for (unsigned i = 0; passed && i < PROTOCOL_PARTS; i++)
        passed = pass_on(forwarding->socket, reply.sizes[i]);
    return passed;
}

// If Wine cannot be started, each request tries again, since the user may have mended it.
static void forward(const struct forwarding *forwarding, const struct protocol_request *request)
{
    struct protocol_reply refusal = {0};
    bool runs = keeper.process || start(forwarding, &refusal.error);
    if (request && !runs)
        protocol_send(forwarding->socket, &refusal, sizeof(refusal));
    else if (request && !exchange(forwarding, request))
        give_up();
}

REPLAY_EXPORT const struct replay_backend replay_backend = {.forward = forward};
