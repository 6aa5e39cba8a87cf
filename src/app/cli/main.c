// drawscope: the command line.
#include <fcntl.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "app/cli/arguments.h"
#include "app/cli/command.h"
#include "app/cli/help.h"
#include "app/cli/query_command.h"
#include "app/cli/status.h"
#include "app/signals.h"

struct invocation {
    const struct usage *usage; // once the command is known
    struct options options;
    int status;
};

// If one were closed, a file of ours would take its number and be printed into. The program still
// finds it closed.
static void reserve_standard_descriptors(void)
{
    int spare;
    do
        spare = open("/dev/null", O_RDWR | O_CLOEXEC);
    while (spare >= 0 && spare <= STDERR_FILENO);
    if (spare >= 0)
        close(spare);
}

// For wrong usage, which may be found before --json has been reached.
static bool mentions_json(char **words)
{
    for (; *words && strcmp(*words, "--"); words++)
        if (!strcmp(*words, "--json"))
            return true;
    return false;
}

static bool run_named(struct invocation *invocation, char **words, struct error *error)
{
    const struct query *query = query_find(words[0]);
    const struct command *command = command_find(words[0]);
    if (!query && !command)
        return FAIL(error, ERROR_USAGE, "There is no %s \"%s\".",
                    words[0][0] == '-' ? "option" : "command", words[0]);
    const struct usage *usage = invocation->usage = query ? &query->usage : &command->usage;
    struct options *options = &invocation->options;
    char **operands = arguments_parse(
        words, usage, command && command->operands == OPERANDS_PROGRAM, options, error);
    if (!operands)
        return false;
    if (options->given[OPTION_HELP]) {
        help_print_command(usage, options->given[OPTION_JSON]);
        return true;
    }
    return query ? query_command_run(query, options, operands, NULL, stdout, &invocation->status,
                                     error)
                 : command->run(options, operands, &invocation->status, error);
}

static bool run(struct invocation *invocation, char **words, struct error *error)
{
    bool *given = invocation->options.given;
    for (; *words; words++) {
        if (!strcmp(*words, "--json"))
            given[OPTION_JSON] = true;
        else if (!strcmp(*words, "--help") || !strcmp(*words, "-h") || !strcmp(*words, "help"))
            given[OPTION_HELP] = true;
        else
            break;
    }
    if (*words && strcmp(*words, "--version"))
        return run_named(invocation, words, error);

    if (*words && (given[OPTION_JSON] || mentions_json(words)))
        puts("{\"version\": \"" DRAWSCOPE_VERSION "\"}");
    else if (*words)
        puts("drawscope " DRAWSCOPE_VERSION);
    else if (given[OPTION_HELP])
        help_print_overview(given[OPTION_JSON]);
    else
        return FAIL(error, ERROR_USAGE, "Name a command, such as capture, info or profile.");
    return true;
}

int main(int count, char **words)
{
    reserve_standard_descriptors();
    signals_prepare();
    // For the widths of characters alone: numbers are read and written the same everywhere.
    (void)setlocale(LC_CTYPE, "");
    // Whole lines, since the program shares the stream.
    (void)setvbuf(stderr, NULL, _IOLBF, 0);

    words += count > 0;
    bool json_is_mentioned = mentions_json(words);
    struct invocation invocation = {0};
    struct error error = {0};
    if (run(&invocation, words, &error) && status_flush_output(&error))
        return invocation.status;
    return status_report(&error, invocation.usage ? invocation.usage->name : NULL,
                         invocation.options.given[OPTION_JSON] ||
                             (error.code == ERROR_USAGE && json_is_mentioned));
}
