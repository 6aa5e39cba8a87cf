#include "replay/wine/keeper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "replay/d3d/link/link.h"
#include "replay/messages.h"
#include "replay/protocol.h"
#include "replay/wine/quarters.h"

#define KEY_FILE "display-key"
#define DISPLAY_LOG "display-log"
#define FONTS_FILE "fonts.conf"

enum {
    // Far above the numbers of people's displays, and too many for anyone to guess.
    FIRST_DISPLAY = 1000000,
    DISPLAY_NUMBERS = 1000000000,
    KEY_SIZE = 16,
    LISTEN_MILLISECONDS = 4,
    CANNOT_RUN = 127,
};

// The keeper's own.
struct watch {
    const struct keeper_job *job;
    int lifeline, signals;
    int readiness; // Xvfb writes there; -1 once that has been passed on
    struct quarters quarters;
    pid_t program; // 0 once it has ended
    int status;
};

static bool find_in(const char *folders, const char *name, char path[PATH_MAX])
{
    for (const char *folder = folders; *folder; folder += strspn(folder, ":")) {
        int length = (int)strcspn(folder, ":");
        if (*folder == '/' &&
            snprintf(path, PATH_MAX, "%.*s/%s", length, folder, name) < PATH_MAX &&
            !access(path, X_OK))
            return true;
        folder += length;
    }
    return false;
}

bool keeper_find_programs(struct keeper_job *job, struct error *error)
{
    const char *folders = getenv("PATH") ?: "/usr/local/bin:/usr/bin";
    bool has_wine = find_in(folders, "wine64", job->wine) || find_in(folders, "wine", job->wine);
    bool has_xvfb = find_in(folders, "Xvfb", job->xvfb);
    return (has_wine && has_xvfb) ||
           FAIL(error, ERROR_NO_DRIVER,
                "Direct3D is replayed under Wine, on a display of its own, and %s not on PATH. "
                "Install %s (on Debian: %s). `info`, `trace` and `events` work as it is.",
                has_wine   ? "Xvfb is"
                : has_xvfb ? "Wine is"
                           : "Wine and Xvfb are",
                has_wine || has_xvfb ? "it" : "them",
                has_wine   ? "xvfb"
                : has_xvfb ? "wine wine64"
                           : "wine wine64 xvfb");
}

// Descriptors of -1 are left as they are. `inherited` keeps its number.
static pid_t run(const struct watch *watch, const char *const *arguments, int input, int output,
                 int inherited)
{
    pid_t process = fork();
    if (process)
        return process;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    fcntl(inherited, F_SETFD, 0);
    fcntl(watch->quarters.lock, F_SETFD, 0);
    execv(arguments[0], (char *const *)arguments);
    (void)fprintf(stderr, "Cannot run %s: %s\n", arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

static void set_path(const struct watch *watch, const char *variable, const char *name)
{
    char path[PATH_MAX + 32];
    (void)snprintf(path, sizeof(path), "%s%s", watch->quarters.path, name);
    setenv(variable, path, true);
}

static bool cannot(const char *what, struct error *error)
{
    return FAIL(error, ERROR_REPLAY_FAILED, "Cannot %s for the replay: %s.", what, strerror(errno));
}

// Xvfb listens long before it is ready, and a client that comes between just waits. So most of its
// start can run beside Wine's.
static void await_listening(const struct watch *watch, const char *display)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length = snprintf(address.sun_path + 1, sizeof(address.sun_path) - 1, "/tmp/.X11-unix/X%s",
                          display + 1);
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    struct pollfd news[] = {{watch->lifeline, POLLIN, 0}, {watch->readiness, POLLIN, 0}};
    while (connect(probe, &address, offsetof(struct sockaddr_un, sun_path) + 1 + length) &&
           poll(news, ARRAY_COUNT(news), LISTEN_MILLISECONDS) <= 0)
        continue;
    close(probe);
}

// Only who can read the key gets in. The socket is abstract, so there is no file to leave behind.
static bool start_display(struct watch *watch, struct error *error)
{
    // An Xauthority entry for any address and display, but for its key.
    static const char head[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
    uint8_t entry[sizeof(head) - 1 + KEY_SIZE];
    memcpy(entry, head, sizeof(head) - 1);
    uint32_t number;
    int readiness[2];
    if (getrandom(entry + sizeof(head) - 1, KEY_SIZE, 0) != KEY_SIZE ||
        getrandom(&number, sizeof(number), 0) != sizeof(number) || pipe2(readiness, O_CLOEXEC))
        return cannot("make a display", error);
    if (!quarters_write(&watch->quarters, KEY_FILE, entry, sizeof(entry), error))
        return false;
    char display[16], descriptor[16];
    (void)snprintf(display, sizeof(display), ":%u", FIRST_DISPLAY + number % DISPLAY_NUMBERS);
    (void)snprintf(descriptor, sizeof(descriptor), "%d", readiness[1]);
    setenv("DISPLAY", display, true);
    set_path(watch, "XAUTHORITY", "/" KEY_FILE);
    const char *arguments[] = {
        watch->job->xvfb, display,     "-displayfd", descriptor,  "-auth", KEY_FILE,
        "-noreset",       "-nolisten", "tcp",        "-nolisten", "unix",  "-nocursor",
        "-screen",        "0",         "640x480x24", NULL,
    };
    int log = open(DISPLAY_LOG, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    bool started = run(watch, arguments, -1, log, readiness[1]) > 0 || cannot("start Xvfb", error);
    close(log);
    close(readiness[1]);
    watch->readiness = readiness[0];
    await_listening(watch, display);
    return started;
}

static void set_variables(const struct watch *watch)
{
    for (char **variable = environ; *variable;) {
        char *name = memory_copy(*variable, strcspn(*variable, "="));
        bool goes = !strncmp(name, "WINE", 4) && (*variable)[strlen(name)] && !unsetenv(name);
        variable = goes ? environ : variable + 1;
        free(name);
    }
    unsetenv(MESSAGES_VARIABLE);
    const char *const settings[][2] = {
        {"WINEDEBUG", watch->job->debug},
        // Wine then runs from its own files, as it does while it installs into a prefix. With
        // wineboot left out, it installs nothing, asks nothing and starts no service.
        {"WINEBOOTSTRAPMODE", "1"},
        {"WINEDLLOVERRIDES", "wineboot.exe,winedbg.exe,winemenubuilder.exe,mscoree,mshtml="},
        // With no thread between a call and the driver, a fault comes in the call that causes it.
        {"WINE_D3D_CONFIG", "csmt=0"},
        {"LC_ALL", "C.UTF-8"},
        {"XMODIFIERS", "@im=none"},
    };
    ARRAY_EACH(setting, settings)
        setenv((*setting)[0], (*setting)[1], true);
    set_path(watch, "WINEPREFIX", "");
    set_path(watch, "TMPDIR", "");
    set_path(watch, "FONTCONFIG_FILE", "/" FONTS_FILE);
}

static bool start_program(struct watch *watch, int connection, struct error *error)
{
    // Each of Wine's processes would otherwise go through every font on the machine.
    static const char no_fonts[] = "<fontconfig/>\n";
    if (!quarters_write(&watch->quarters, FONTS_FILE, no_fonts, strlen(no_fonts), error))
        return false;
    set_variables(watch);
    const struct keeper_job *job = watch->job;
    const char *arguments[] = {job->wine, job->arguments[0], job->arguments[1], job->arguments[2],
                               NULL};
    watch->program = run(watch, arguments, connection, -1, -1);
    if (watch->program > 0)
        return true;
    watch->program = 0;
    return cannot("start Wine", error);
}

static bool tell_of_display(struct watch *watch)
{
    struct error error = {0};
    char text[400] = "";
    // It writes its number and then the line's end, and fails if the pipe is closed between them.
    bool is_ready = read(watch->readiness, text, sizeof(text)) > 0;
    int log = is_ready ? -1 : open(DISPLAY_LOG, O_RDONLY | O_CLOEXEC);
    if (!is_ready) {
        ssize_t size = log < 0 ? 0 : read(log, text, sizeof(text) - 1);
        for (ssize_t i = 0; i < size; i++)
            text[i] = text[i] < ' ' || text[i] > '~' ? ' ' : text[i];
        error_set(&error, ERROR_NO_DRIVER,
                  "Xvfb, the display on which Direct3D is replayed, did not start. Install it "
                  "again (on Debian: xvfb). It said: %s",
                  *text ? text : "nothing");
    }
    watch->readiness = -1;
    return protocol_send(watch->lifeline, &error, sizeof(error)) && is_ready;
}

// Returns false if there is none, or none that has ended.
static bool reap(struct watch *watch, int options)
{
    int status;
    pid_t process = waitpid(-1, &status, options);
    if (process > 0 && process == watch->program) {
        watch->program = 0;
        watch->status =
            WIFSIGNALED(status) ? LINK_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return process > 0;
}

static void keep_watch(struct watch *watch)
{
    while (watch->program) {
        struct pollfd news[] = {{watch->lifeline, POLLIN, 0},
                                {watch->readiness, POLLIN, 0},
                                {watch->signals, POLLIN, 0}};
        struct signalfd_siginfo signal;
        if (TEMP_FAILURE_RETRY(poll(news, ARRAY_COUNT(news), -1)) < 0 || news[0].revents ||
            (news[1].revents && !tell_of_display(watch)))
            return;
        if (news[2].revents && (read(watch->signals, &signal, sizeof(signal)) != sizeof(signal) ||
                                signal.ssi_signo != SIGCHLD))
            return;
        while (reap(watch, WNOHANG))
            continue;
    }
}

// Returns how many there were.
static unsigned kill_children(void)
{
    unsigned count = 0;
    DIR *processes = opendir("/proc");
    for (const struct dirent *entry; processes && (entry = readdir(processes));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        // This fails for all but our own, whose ids stay theirs until they are reaped.
        if (process > 0 &&
            !waitid(P_PID, (id_t)process, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT))
            count += !kill(process, SIGKILL);
    }
    if (processes)
        closedir(processes);
    return count;
}

static _Noreturn void be_keeper(const struct keeper_job *job, int lifeline, int connection)
{
    setsid();
    prctl(PR_SET_NAME, "drawscope-keep");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    fcntl(job->tool, F_SETFD, FD_CLOEXEC);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    sigset_t heeded;
    sigemptyset(&heeded);
    sigaddset(&heeded, SIGCHLD);
    sigaddset(&heeded, SIGTERM);
    sigaddset(&heeded, SIGHUP);
    sigprocmask(SIG_BLOCK, &heeded, NULL);

    struct watch watch = {job, lifeline, signalfd(-1, &heeded, SFD_CLOEXEC), .readiness = -1};
    struct error error = {0};
    bool has_quarters = quarters_take(&watch.quarters, &error);
    bool runs = has_quarters && (!fchdir(watch.quarters.lock) || cannot("use a folder", &error)) &&
                start_display(&watch, &error) && start_program(&watch, connection, &error);
    close(connection);
    if (runs)
        keep_watch(&watch);
    else
        protocol_send(lifeline, &error, sizeof(error));

    // The children of those that end become ours.
    for (unsigned count; (count = kill_children());)
        while (count-- && reap(&watch, 0))
            continue;
    if (has_quarters)
        quarters_empty(&watch.quarters);
    _exit(watch.status);
}

bool keeper_start(struct keeper *keeper, const struct keeper_job *job, struct error *error)
{
    int lifeline[2], connection[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline))
        return cannot("make a socket", error);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, connection)) {
        cannot("make a socket", error);
        close(lifeline[0]);
        close(lifeline[1]);
        return false;
    }
    // If it were ignored, no child could be waited for.
    (void)signal(SIGCHLD, SIG_DFL);
    *keeper = (struct keeper){fork(), lifeline[0], connection[0]};
    if (!keeper->process) {
        close(lifeline[0]);
        close(connection[0]);
        be_keeper(job, lifeline[1], connection[1]);
    }
    *error = (struct error){0};
    if (keeper->process < 0)
        cannot("start a process", error);
    close(lifeline[1]);
    close(connection[1]);
    // With no word at all, it is Wine that has ended, as the connection will show.
    if (!error->code)
        protocol_receive(keeper->lifeline, error, sizeof(*error));
    if (error->code)
        keeper_stop(keeper);
    return !error->code;
}

int keeper_await(const struct keeper *keeper)
{
    int status = 0;
    if (keeper->process > 0)
        (void)TEMP_FAILURE_RETRY(waitpid(keeper->process, &status, 0));
    return WIFSIGNALED(status) ? LINK_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

int keeper_stop(struct keeper *keeper)
{
    close(keeper->lifeline);
    int status = keeper_await(keeper);
    close(keeper->connection);
    *keeper = (struct keeper){0};
    return status;
}
