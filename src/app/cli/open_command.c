// `drawscope open`.
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/status.h"
#include "app/http/server.h"
#include "app/signals.h"

static bool open_run(const struct options *options, char **operands, int *status,
                     struct error *error)
{
    if (!operands[0])
        return FAIL(error, ERROR_USAGE, "`open` needs a capture file.");
    int signals = signals_watch();
    struct server *server = server_create(options, error);
    bool worked = server;
    for (char **path = operands; worked && *path; path++)
        worked = server_open(server, *path, error);
    if (worked) {
        server_announce(server);
        struct signalfd_siginfo signal = {.ssi_signo = SIGCHLD};
        while (signal.ssi_signo == SIGCHLD && poll(&(struct pollfd){signals, POLLIN, 0}, 1, -1))
            (void)!read(signals, &signal, sizeof(signal));
    }
    server_destroy(server);
    close(signals);
    *status = STATUS_DONE;
    return worked;
}

const struct command open_command = {
    .usage.name = "open",
    .usage.operands = "FILE...",
    .usage.summary = "Look into a capture in the browser",
    .usage.details =
        "Serves the page to this machine alone, at an address with a secret in it, until\n"
        "Ctrl-C. Give a second file to compare the two.\n",
    .usage.examples = "drawscope open frame.dscap\n"
                      "drawscope open good.dscap bad.dscap\n"
                      "drawscope open frame.dscap --port 8123 --no-browser   # for ssh -L\n",
    .usage.options = OPTIONS(OPTION_PORT, OPTION_NO_BROWSER, OPTION_TIMEOUT),
    .operands = OPERANDS_CAPTURES,
    .run = open_run,
};
