#include "app/cli/query_command.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/cli/progress.h"
#include "app/cli/status.h"
#include "app/counter_set.h"
#include "app/debug/hlsl.h"
#include "app/edits.h"
#include "app/output.h"
#include "app/signals.h"
#include "capture/disk.h"

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return first && second &&
           (!strcmp(first, second) || (!stat(first, &a) && !stat(second, &b) &&
                                       a.st_dev == b.st_dev && a.st_ino == b.st_ino));
}

// NULL if it is not asked for.
static const char *path_of(const struct query_file *file, const struct options *options)
{
    return file->encode ? options_text(options, file->option) : NULL;
}

static bool check_files(const struct query *query, const struct options *options,
                        const char *capture, struct error *error)
{
    ARRAY_EACH(file, query->files) {
        const char *path = path_of(file, options);
        if (is_same_file(path, capture) || is_same_file(path, options->baseline))
            return FAIL(error, ERROR_USAGE, "%s is the capture itself. Write to another file.",
                        path);
        for (const struct query_file *other = query->files; other < file; other++)
            if (is_same_file(path, path_of(other, options)))
                return FAIL(error, ERROR_USAGE, "--%s and --%s both name %s.",
                            option_rows[other->option].name, option_rows[file->option].name, path);
    }
    return true;
}

static bool check(const struct query *query, const struct options *options, char **operands,
                  struct error *error)
{
    const char *name = query->usage.name;
    if (query->capture == CAPTURE_NONE && operands[0])
        return FAIL(error, ERROR_USAGE, "`%s` takes no file, and got \"%s\".", name, operands[0]);
    if (query->capture == CAPTURE_NEEDED && !operands[0])
        return FAIL(error, ERROR_USAGE, "`%s` needs a capture file.", name);
    if (query->capture == CAPTURE_PAIR && (!operands[0] || !operands[1] || operands[2]))
        return FAIL(error, ERROR_USAGE, "`%s` takes two capture files.", name);
    if (query->capture != CAPTURE_PAIR && operands[0] && operands[1])
        return FAIL(error, ERROR_USAGE, "`%s` takes one file, and also got \"%s\".", name,
                    operands[1]);
    return check_files(query, options, operands[0], error) &&
           (!query->check || query->check(options, error));
}

// None appears unless all could be written.
static bool write_files(const struct query *query, void *result, struct output *const *outputs,
                        struct error *error)
{
    bool written = true;
    for (size_t i = 0; written && i < QUERY_FILE_LIMIT; i++) {
        struct bytes file = {0};
        written = !outputs[i] || (query->files[i].encode(result, &file, error) &&
                                  (disk_write(outputs[i]->descriptor, file.data, file.size) ||
                                   disk_write_failed(outputs[i]->name, error)));
        bytes_release(&file);
    }
    for (size_t i = 0; written && i < QUERY_FILE_LIMIT; i++)
        written = !outputs[i] || output_commit(outputs[i], error);
    return written;
}

static bool answer(const struct query *query, struct document *document,
                   const struct options *options, struct output *const *outputs, FILE *out,
                   int *status, struct error *error)
{
    void *result = memory_allocate(query->result_size);
    document->progress = progress_show;
    if (query_will_replay(query, options))
        signals_note_interrupts(true);
    bool answered = query->run(document, options, result, error);
    signals_note_interrupts(false);
    progress_end();
    answered = signals_interrupted
                   ? FAIL(error, ERROR_INTERRUPTED, "Interrupted. Nothing was written.")
                   : answered && write_files(query, result, outputs, error);
    if (answered) {
        struct terminal terminal = terminal_of(out);
        if (options->given[OPTION_JSON])
            query_print_json(query, result, out);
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

bool query_command_run(const struct query *query, const struct options *given, char **operands,
                       struct document *open, FILE *out, int *status, struct error *error)
{
    struct options options = *given;
    struct output *outputs[QUERY_FILE_LIMIT] = {0};
    struct bytes set = {0};
    if (query->capture == CAPTURE_PAIR && operands[0])
        options.baseline = operands[1];
    bool worked = check(query, &options, operands, error) &&
                  (!options.set || counter_set_read(options.set, &set, error));
    options.set_text = (const char *)set.data;
    worked = worked && hlsl_read(&options, error);
    for (size_t i = 0; worked && i < QUERY_FILE_LIMIT; i++) {
        const char *path = path_of(&query->files[i], &options);
        worked = !path || (outputs[i] = output_create(path, error));
    }
    struct document *document = !worked ? NULL : open ?: document_open(operands[0], &options, query_will_replay(query, &options), &signals_interrupted, error);
    bool converses = query->converse && !open && !options.given[OPTION_JSON] &&
                     isatty(STDIN_FILENO) && isatty(fileno(out));
    worked =
        document && edits_apply(document, &options, NULL, error) &&
        (!options.baseline || (document->baseline = document_open(options.baseline, &options, true,
                                                                  &signals_interrupted, error))) &&
        (converses ? query->converse(document, &options, error)
                   : answer(query, document, &options, outputs, out, status, error));
    if (document) {
        document_close(document->baseline);
        document->baseline = NULL;
    }
    if (!open)
        document_close(document);
    ARRAY_EACH(output, outputs)
        output_destroy(*output);
    bytes_release(&set);
    json_decref(options.hlsl_texts);
    return worked;
}
