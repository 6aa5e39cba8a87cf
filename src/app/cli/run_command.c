// `drawscope run`.
#include "app/cli/command.h"
#include "app/cli/status.h"
#include "app/http/server.h"

static bool run_run(const struct options *options, char **operands, int *status,
                    struct error *error)
{
    if (!operands[0])
        return FAIL(error, ERROR_USAGE, "Name the program to run, after --.");
    struct session *session = session_create(operands, options, error);
    struct server *server = session ? server_create(options, error) : NULL;
    bool worked = server;
    if (worked) {
        server_set_session(server, session);
        // Before the session adopts orphans, so that it never takes the browser for the program's.
        server_announce(server);
        worked = session_run(session, server_listener(server), error);
    }
    server_destroy(server);
    session_destroy(session);
    *status = STATUS_DONE;
    return worked;
}

const struct command run_command = {
    .usage.name = "run",
    .usage.operands = "-- PROGRAM [ARGUMENTS]",
    .usage.summary = "Run a program, to watch, pause and capture it in the browser",
    .usage.details =
        "The program needs no change. The page is served until Ctrl-C, which ends the\n"
        "program too. `drawscope live` gives the same commands from a terminal. A program\n"
        "that ends without presenting opens as a capture of all that it did.\n",
    .usage.examples = "drawscope run -- ./game\n"
                      "drawscope run --hud --counters GPUTime --spike 30 -- ./game\n",
    .usage.options = OPTIONS(OPTION_PORT, OPTION_NO_BROWSER, OPTION_HUD, OPTION_COUNTERS,
                             OPTION_CAPTURE_KEY, OPTION_SPIKE, OPTION_FRAME_END, OPTION_API,
                             OPTION_ALL_BUFFERS, OPTION_CALLSTACKS, OPTION_TIMEOUT),
    .operands = OPERANDS_PROGRAM,
    .run = run_run,
};
