#include "app/cli/query_command.h"

#include <sys/stat.h>

#include "app/cli/status.h"
#include "app/output.h"
#include "capture/disk.h"

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return !stat(first, &a) && !stat(second, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool check(const struct query *query, const struct options *options, char **operands,
                  struct error *error)
{
    const char *name = query->usage.name;
    if (query->needs_no_capture)
        return !operands[0] ||
               FAIL(error, ERROR_USAGE, "`%s` takes no file, and got \"%s\".", name, operands[0]);
    if (!operands[0])
        return FAIL(error, ERROR_USAGE, "`%s` needs a capture file.", name);
    if (operands[1])
        return FAIL(error, ERROR_USAGE, "`%s` takes one file, and also got \"%s\".", name,
                    operands[1]);
    if (options->output && is_same_file(options->output, operands[0]))
        return FAIL(error, ERROR_USAGE, "%s is the capture itself. Write to another file.",
                    options->output);
    return !query->check || query->check(options, error);
}

static bool write_file(const struct query *query, void *result, struct output *output,
                       struct error *error)
{
    struct bytes file = {0};
    bool written = query->encode(result, &file, error) &&
                   (disk_write(output->descriptor, file.data, file.size) ||
                    disk_write_failed(output->name, error)) &&
                   output_commit(output, error);
    bytes_release(&file);
    return written;
}

static bool answer(const struct query *query, struct document *document,
                   const struct options *options, struct output *output, int *status,
                   struct error *error)
{
    void *result = memory_allocate(query->result_size);
    bool answered = query->run(document, options, result, error) &&
                    (!output || write_file(query, result, output, error));
    if (answered) {
        struct terminal terminal = terminal_of(stdout);
        if (options->given & OPTION(JSON))
            query_print_json(query, result, stdout);
        else
            query->print(result, &terminal);
        *status = !query->passed || query->passed(result) ? STATUS_DONE : STATUS_SAID_NO;
        answered = status_flush_output(error);
    }
    if (query->release)
        query->release(result);
    free(result);
    return answered;
}

bool query_command_run(const struct query *query, const struct options *options, char **operands,
                       int *status, struct error *error)
{
    if (!check(query, options, operands, error))
        return false;
    struct output *output = options->output ? output_create(options->output, error) : NULL;
    if (options->output && !output)
        return false;
    struct document *document =
        document_open(operands[0], options, query_will_replay(query, options), error);
    bool answered = document && answer(query, document, options, output, status, error);
    document_close(document);
    output_destroy(output);
    return answered;
}
