#include "replay/wine/keeper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "replay/d3d/link/link.h"
#include "replay/messages.h"
#include "replay/protocol.h"
#include "replay/wine/chatter.h"
#include "replay/wine/display.h"

#define FONTS_FILE "fonts.conf"

// The keeper's own.
struct watch {
    const struct keeper_job *job;
    int lifeline, signals;
    int readiness; // Xvfb writes there; -1 once that has been passed on
    struct quarters quarters;
    struct chatter chatter;
    pid_t program; // 0 once it has ended
    int status;
};

static void set_variables(const struct watch *watch)
{
    for (char **variable = environ; *variable;) {
        char *name = memory_copy(*variable, strcspn(*variable, "="));
        bool goes = !strncmp(name, "WINE", 4) && (*variable)[strlen(name)] && !unsetenv(name);
        variable = goes ? environ : variable + 1;
        free(name);
    }
    unsetenv(MESSAGES_VARIABLE);
    // Debian's script complains of the lack of 32-bit Wine unless this begins with "-all".
    char debug[512];
    (void)snprintf(debug, sizeof(debug), "-all,%.400s," CHATTER_CHANNELS, watch->job->channels);
    const char *const settings[][2] = {
        {"WINEDEBUG", debug},
        // Wine then runs from its own files, as it does while it installs into a prefix. With
        // wineboot left out, it installs nothing, asks nothing and starts no service.
        {"WINEBOOTSTRAPMODE", "1"},
        {"WINEDLLOVERRIDES", "wineboot.exe,winedbg.exe,winemenubuilder.exe,mscoree,mshtml="},
        // With no thread between a call and the driver, a fault comes in the call that causes it.
        {"WINE_D3D_CONFIG", "csmt=0"},
        {LINK_LOG_VARIABLE, watch->job->log_path},
        {"LC_ALL", "C.UTF-8"},
        {"XMODIFIERS", "@im=none"},
    };
    ARRAY_EACH(setting, settings)
        setenv((*setting)[0], (*setting)[1], true);
    quarters_set_path(&watch->quarters, "WINEPREFIX", "");
    quarters_set_path(&watch->quarters, "TMPDIR", "");
    quarters_set_path(&watch->quarters, "FONTCONFIG_FILE", "/" FONTS_FILE);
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
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return quarters_cannot("make a pipe", error);
    pid_t program = quarters_run(&watch->quarters, arguments, connection, ends[1], -1);
    if (program < 0)
        return quarters_cannot("start Wine", error);
    close(ends[1]);
    watch->program = program;
    watch->chatter = (struct chatter){ends[0], job->log < 0 ? STDERR_FILENO : job->log,
                                      *job->channels != 0, .progress = job->progress};
    chatter_hold(&watch->chatter, program);
    return true;
}

// The worker waits for one such report.
static bool tell_of_display(struct watch *watch)
{
    struct error error = {0};
    bool is_ready = watch->readiness < 0 || display_hear(watch->readiness, &error);
    watch->readiness = -1;
    return protocol_send(watch->lifeline, &error, sizeof(error)) && is_ready;
}

// Returns false if no child has news.
static bool reap(struct watch *watch, int options)
{
    int status;
    pid_t process = waitpid(-1, &status, options);
    if (process <= 0 || process != watch->program)
        return process > 0;
    chatter_read(&watch->chatter);
    if (WIFSTOPPED(status)) {
        kill(process, watch->chatter.has_faulted ? SIGKILL : SIGCONT);
        return true;
    }
    watch->program = 0;
    watch->status = watch->chatter.has_faulted ? LINK_SIGNALLED + SIGSEGV
                    : WIFSIGNALED(status)      ? LINK_SIGNALLED + WTERMSIG(status)
                                               : WEXITSTATUS(status);
    return true;
}

static void keep_watch(struct watch *watch)
{
    if (watch->readiness < 0 && !tell_of_display(watch))
        return;
    while (watch->program) {
        struct pollfd news[] = {{watch->lifeline, POLLIN, 0},
                                {watch->readiness, POLLIN, 0},
                                {watch->signals, POLLIN, 0},
                                {watch->chatter.pipe, POLLIN, 0}};
        struct signalfd_siginfo signal;
        if (TEMP_FAILURE_RETRY(poll(news, ARRAY_COUNT(news), -1)) < 0 || news[0].revents ||
            (news[1].revents && !tell_of_display(watch)))
            return;
        if (news[2].revents && (read(watch->signals, &signal, sizeof(signal)) != sizeof(signal) ||
                                signal.ssi_signo != SIGCHLD))
            return;
        if (news[3].revents)
            chatter_read(&watch->chatter);
        while (reap(watch, WNOHANG | WUNTRACED))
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
    sigaddset(&heeded, SIGQUIT);
    sigprocmask(SIG_BLOCK, &heeded, NULL);
    (void)signal(SIGPIPE, SIG_IGN);

    struct watch watch = {job, lifeline, signalfd(-1, &heeded, SFD_CLOEXEC), .readiness = -1,
                          .chatter.pipe = -1};
    struct error error = {0};
    bool has_quarters = quarters_take(&watch.quarters, &error);
    bool runs = has_quarters &&
                (!fchdir(watch.quarters.lock) || quarters_cannot("use a folder", &error)) &&
                display_open(&watch.quarters, lifeline, &watch.readiness, &error) &&
                start_program(&watch, connection, &error);
    close(connection);
    if (runs)
        keep_watch(&watch);
    else
        protocol_send(lifeline, &error, sizeof(error));

    // What the others say as their display goes is of no interest.
    watch.chatter.out = -1;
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
        return quarters_cannot("make a socket", error);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, connection)) {
        quarters_cannot("make a socket", error);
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
        quarters_cannot("start a process", error);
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
