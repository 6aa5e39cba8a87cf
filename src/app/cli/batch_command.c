// `drawscope batch`.
#include <string.h>
#include <wordexp.h>

#include "app/cli/arguments.h"
#include "app/cli/command.h"
#include "app/cli/query_command.h"
#include "app/cli/status.h"
#include "app/signals.h"

enum {
    LINE_LIMIT = 1 << 16
};

static bool answer_words(struct document *document, char **words, FILE *out, struct error *error)
{
    const struct query *query = query_find(words[0]);
    if (!query || query->capture == CAPTURE_NONE)
        return FAIL(error, ERROR_USAGE, "There is no command \"%s\" that reads a capture.",
                    words[0]);
    struct options options = {.given[OPTION_JSON] = true};
    char **operands = arguments_parse(words, &query->usage, false, &options, error);
    if (!operands)
        return false;
    if (options.given[OPTION_HELP] || options.given[OPTION_TIMEOUT])
        return FAIL(error, ERROR_USAGE, "Give --help and --timeout to `drawscope` itself.");
    char *all[] = {(char *)document->name, operands[0], operands[0] ? operands[1] : NULL, NULL};
    int status;
    return query_command_run(query, &options, all, document, out, &status, error);
}

static bool answer_line(struct document *document, const char *line, FILE *out, struct error *error)
{
    wordexp_t words;
    if (wordexp(line, &words, WRDE_NOCMD | WRDE_UNDEF))
        return FAIL(error, ERROR_USAGE,
                    "The line cannot be split into words. Quote as for a shell: %.200s", line);
    bool worked = words.we_wordc ? answer_words(document, words.we_wordv, out, error)
                                 : FAIL(error, ERROR_USAGE, "The line has no command.");
    wordfree(&words);
    return worked;
}

// JSON has newlines only between its values.
static void answer(struct document *document, const char *line)
{
    char *text = NULL;
    size_t size = 0;
    struct error error = {0};
    FILE *out = open_memstream(&text, &size);
    bool worked = line ? answer_line(document, line, out, &error)
                       : FAIL(&error, ERROR_LIMIT, "A line may have at most %d bytes.", LINE_LIMIT);
    (void)fclose(out);
    for (char *at = text; worked && *at; at += strspn(at, "\n")) {
        size_t piece = strcspn(at, "\n");
        (void)fwrite(at, 1, piece, stdout);
        at += piece;
    }
    if (!worked)
        json_print(stdout, JSON_OBJECT_OF({"error", json_from_error(&error)}), 0);
    fputc('\n', stdout);
    free(text);
}

// False at the end of the input. It passes over the rest of a line that is too long.
static bool read_line(char line[LINE_LIMIT + 2], bool *is_whole)
{
    if (!fgets(line, LINE_LIMIT + 2, stdin))
        return false;
    *is_whole = strlen(line) <= LINE_LIMIT || line[LINE_LIMIT] == '\n';
    for (int next = *is_whole ? '\n' : 0; next != '\n' && next != EOF;)
        next = getchar();
    line[strcspn(line, "\r\n")] = 0;
    return true;
}

static bool batch_run(const struct options *options, char **operands, int *status,
                      struct error *error)
{
    *status = STATUS_DONE;
    if (!operands[0] || operands[1])
        return FAIL(error, ERROR_USAGE, "`batch` takes one capture file.");
    struct document *document =
        document_open(operands[0], options, true, &signals_interrupted, error);
    if (!document)
        return false;
    worker_remember_answers(document->worker);
    char *buffer = memory_allocate(LINE_LIMIT + 2);
    bool worked = true, is_whole;
    while (worked && !signals_interrupted && read_line(buffer, &is_whole)) {
        const char *line = buffer + (strncmp(buffer, "\ufeff", 3) ? 0 : 3);
        line += strspn(line, " \t");
        if (*line && *line != '#')
            answer(document, is_whole ? line : NULL);
        worked = status_flush_output(error);
    }
    free(buffer);
    document_close(document);
    return worked && (!signals_interrupted || FAIL(error, ERROR_INTERRUPTED, "Interrupted."));
}

const struct command batch_command = {
    .usage.name = "batch",
    .usage.operands = "FILE",
    .usage.summary = "Answer many commands on one capture, which stays open",
    .usage.details =
        "Each line of standard input is a command with its options, and without the file.\n"
        "Each answer, or error, is one line of JSON. The replay goes on from where it\n"
        "stands and remembers what it has seen, so this is far quicker than many starts.\n",
    .usage.examples =
        "printf 'image --event %d -o %d.png\\n' 8 8 12 12 | drawscope batch frame.dscap\n",
    .usage.options = OPTIONS(OPTION_TIMEOUT),
    .operands = OPERANDS_CAPTURES,
    .run = batch_run,
};
