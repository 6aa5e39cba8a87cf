#include "app/cli/status.h"

#include <errno.h>

#include "app/json.h"
#include "app/terminal.h"
#include "capture/disk.h"

bool status_flush_output(struct error *error)
{
    bool lost = (fflush(stdout) || ferror(stdout)) && errno != EPIPE;
    clearerr(stdout);
    return !lost || disk_write_failed("standard output", error);
}

enum status status_report(const struct error *error, const char *command, bool as_json)
{
    struct terminal terminal = terminal_of(stderr);
    terminal_print(&terminal, STYLE_BAD, "drawscope: ");
    terminal_print(&terminal, STYLE_PLAIN, "%s\n", error->message);
    if (error->code == ERROR_USAGE)
        terminal_print(&terminal, STYLE_PLAIN, "See `drawscope %s%s--help`.\n",
                       command ? command : "", command ? " " : "");
    if (as_json) {
        json_print(stdout, JSON_OBJECT_OF({"error", json_from_error(error)}), 0);
        fputc('\n', stdout);
    }
    return error->code == ERROR_USAGE ? STATUS_USAGE : STATUS_FAILED;
}
