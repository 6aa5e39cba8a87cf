// `drawscope live`.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/picture.h"
#include "app/cli/command.h"
#include "app/cli/status.h"
#include "app/live/remote.h"
#include "app/live/summary.h"
#include "app/output.h"
#include "base/clock.h"
#include "capture/disk.h"

#define PREVIEW_PATIENCE UINT64_C(2500000000)

enum {
    COPY_SIZE = 64 << 10,
    PREVIEW_POLL_MICROSECONDS = 20000,
};

static const struct verb {
    struct verb_usage usage;
    const char *word;    // what its one operand is to the session, if it takes one
    const char *example; // of that operand, if it needs one
    const enum option_id *options;
    const char *file; // what -o writes, if it needs that
    void (*print)(const json_t *answer, const struct terminal *terminal);
} verbs[] = {
    {{"status", "", "its API, driver, frame times, log and captures"},
     .print = summary_print_status},
    {{"pause", "", "stop its clock; --mode replay also holds it after a frame"},
     .options = OPTIONS(OPTION_MODE, OPTION_TIMEOUT),
     .print = summary_print_states},
    {{"step", "[MS]", "move its clock on by a frame, and wait for that frame"},
     "ms",
     .options = OPTIONS(OPTION_TIMEOUT),
     .print = summary_print_states},
    {{"resume", "", "go on, with no jump in its time"}, .print = summary_print_states},
    {{"speed", "X", "run its clock at this speed, from 0.01 to 100"},
     "speed",
     "0.25",
     .print = summary_print_states},
    {{"capture", "-o OUT", "capture its next frame"},
     .options = OPTIONS(OPTION_OUTPUT, OPTION_TIMEOUT),
     .file = "capture"},
    {{"frames", "[N]", "the latest frames"}, "limit", .print = summary_print_frames},
    {{"csv", "[N]", "all the frames that are kept, as CSV"},
     "limit",
     .options = OPTIONS(OPTION_OUTPUT)},
    {{"preview", "-o OUT", "a small PNG of what it shows"},
     .options = OPTIONS(OPTION_OUTPUT),
     .file = "picture"},
    {{"spike", "MS", "capture the frame after each longer one; 0 stops that"},
     "ms",
     "30",
     .print = summary_print_status},
    {{"counters", "[A,B]", "choose live counters, or `none`; alone, it lists them"},
     "counters",
     .print = summary_print_status},
    {{"hud", "on|off", "show or hide the HUD"}, "hud", "on", .print = summary_print_status},
};

static const struct verb_usage *live_verb(size_t index)
{
    return index < ARRAY_COUNT(verbs) ? &verbs[index].usage : NULL;
}

struct order {
    const struct options *options;
    const struct verb *verb;
    pid_t process;
    const char *operand;
    struct output *output;
    json_t *answer;
    int attachment;
};

static bool is(const struct order *order, const char *name)
{
    return !strcmp(order->verb->usage.name, name);
}

static bool check_options(const struct order *order, struct error *error)
{
    const struct verb *verb = order->verb;
    const struct options *options = order->options;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (options->given[id] && id != OPTION_JSON && !options_include(verb->options, id))
            return FAIL(error, ERROR_USAGE, "`live PID %s` has no option --%s.", verb->usage.name,
                        option_rows[id].name);
    const char *file = verb->file
                           ?: is(order, "csv") && options->given[OPTION_JSON] ? "table"
                                                                              : NULL;
    return !file || options->output ||
           FAIL(error, ERROR_USAGE, "Say where the %s goes, with -o.", file);
}

static bool parse(struct order *order, char **operands, struct error *error)
{
    if (!operands[0] || !operands[1])
        return FAIL(error, ERROR_USAGE,
                    "Give a process id and a command, as in `drawscope live 4242 pause`.");
    size_t digits = strspn(operands[0], "0123456789");
    order->process = digits < 10 && !operands[0][digits] ? (pid_t)strtol(operands[0], NULL, 10) : 0;
    if (!order->process)
        return FAIL(error, ERROR_USAGE, "\"%.80s\" is not a process id.", operands[0]);
    const struct verb *verb = verbs;
    while (verb < verbs + ARRAY_COUNT(verbs) && strcmp(verb->usage.name, operands[1]))
        verb++;
    if (verb == verbs + ARRAY_COUNT(verbs))
        return FAIL(error, ERROR_USAGE, "There is no live command \"%.80s\".", operands[1]);
    order->verb = verb;
    order->operand = operands[2];
    if (order->operand && (!verb->word || operands[3]))
        return FAIL(error, ERROR_USAGE, "`live PID %s` does not take \"%.80s\".", verb->usage.name,
                    operands[verb->word ? 3 : 2]);
    if (!order->operand && verb->example)
        return FAIL(error, ERROR_USAGE, "Give a value, as in `live PID %s %s`.", verb->usage.name,
                    verb->example);
    return check_options(order, error);
}

static bool lists_counters(const struct order *order)
{
    return is(order, "counters") && !order->operand;
}

static void forget_answer(struct order *order)
{
    json_decref(order->answer);
    if (order->attachment >= 0)
        close(order->attachment);
}

static bool ask(struct order *order, struct error *error)
{
    const struct options *options = order->options;
    json_t *words = json_object();
    const char *operand = order->operand ?: is(order, "frames") ? "20" : NULL;
    if (operand && !(is(order, "counters") && !strcmp(operand, "none")))
        json_object_set_new(words, order->verb->word, json_from_text(operand));
    if (options->mode)
        json_object_set_new(words, "mode", json_from_text(options->mode));
    if (options->given[OPTION_TIMEOUT])
        json_object_set_new(words, "timeout", json_sprintf("%f", options->timeout));
    forget_answer(order);
    order->answer = remote_ask(
        order->process, lists_counters(order) ? "status" : order->verb->usage.name, words,
        options_include(order->verb->options, OPTION_TIMEOUT), &order->attachment, error);
    json_decref(words);
    return order->answer;
}

static uint64_t number_of(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

static bool copy(int from, int to, const char *name, struct error *error)
{
    char block[COPY_SIZE];
    ssize_t count;
    off_t offset = 0;
    while ((count = pread(from, block, sizeof(block), offset)) > 0 &&
           disk_write(to, block, (size_t)count))
        offset += count;
    return !count || (errno == EPIPE && to == STDOUT_FILENO) || disk_write_failed(name, error);
}

// Previews are taken only once somebody has asked. If no frame comes, the last one will do.
static bool write_preview(struct order *order, struct error *error)
{
    uint64_t stale = number_of(order->answer, "serial"), deadline = clock_now() + PREVIEW_PATIENCE;
    while (number_of(order->answer, "serial") == stale && clock_now() < deadline)
        if (usleep(PREVIEW_POLL_MICROSECONDS) || !ask(order, error))
            return false;
    struct image image = {(uint32_t)number_of(order->answer, "width"),
                          (uint32_t)number_of(order->answer, "height"), IMAGE_BYTES, .channels = 3};
    image.pixels = memory_allocate(image_size(&image) + 1);
    struct bytes png = {0};
    bool written = ((image_size(&image) &&
                     disk_read(order->attachment, image.pixels, image_size(&image), 0)) ||
                    FAIL(error, ERROR_NO_IMAGE, "Process %d has presented nothing to show.",
                         order->process)) &&
                   picture_encode_png(&image, &png, error) &&
                   (disk_write(order->output->descriptor, png.data, png.size) ||
                    disk_write_failed(order->output->name, error));
    bytes_release(&png);
    free(image.pixels);
    return written;
}

static bool write_file(struct order *order, struct error *error)
{
    struct output *output = order->output;
    if (!output)
        return !is(order, "csv") ||
               copy(order->attachment, STDOUT_FILENO, "standard output", error);
    if (!(is(order, "preview") ? write_preview(order, error)
                               : copy(order->attachment, output->descriptor, output->name, error)))
        return false;
    json_object_set_new(order->answer, "file", json_from_text(output->name));
    return (!fdatasync(output->descriptor) || disk_write_failed(output->name, error)) &&
           output_commit(output, error);
}

static void print(const struct order *order)
{
    struct terminal out = terminal_of(stdout), log = terminal_of(stderr);
    const char *note = json_string_value(json_object_get(order->answer, "note"));
    const json_t *capture = json_object_get(order->answer, "capture");
    if (note)
        terminal_print(&log, STYLE_WARNING, "drawscope: %s\n", note);
    if (capture && order->output)
        terminal_print(&log, STYLE_PLAIN, "drawscope: captured %s to %s (%s, %s, %s)\n",
                       json_string_value(json_object_get(capture, "name")), order->output->name,
                       terminal_counted(number_of(capture, "calls"), "call").text,
                       terminal_counted(number_of(capture, "draws"), "draw").text,
                       terminal_size(number_of(capture, "bytes")).text);
    if (json_is_false(json_object_get(capture, "complete")))
        terminal_print(&log, STYLE_WARNING,
                       "drawscope: The capture is incomplete. `drawscope info` says what could not "
                       "be recorded.\n");
    if (order->options->given[OPTION_JSON]) {
        json_print(stdout, json_incref(order->answer), 0);
        fputc('\n', stdout);
    } else if (lists_counters(order)) {
        summary_print_offers(order->answer, &out);
    } else if (order->verb->print) {
        order->verb->print(order->answer, &out);
    }
}

static bool live_run(const struct options *options, char **operands, int *status,
                     struct error *error)
{
    struct order order = {options, .attachment = -1};
    bool worked = parse(&order, operands, error) &&
                  (!options->output || (order.output = output_create(options->output, error))) &&
                  ask(&order, error) && write_file(&order, error);
    if (worked)
        print(&order);
    forget_answer(&order);
    output_destroy(order.output);
    *status = STATUS_DONE;
    return worked;
}

const struct command live_command = {
    .usage.name = "live",
    .usage.operands = "PID COMMAND",
    .usage.summary = "Pause, step, slow down or capture a program that `run` started",
    .usage.details =
        "PID is the program's own, or that of a script or of the `run` that started it.\n"
        "Here --timeout is how long it may go without progress (default 30).\n",
    .usage.examples = "drawscope live 4242 pause\n"
                      "drawscope live $(pidof game) capture -o frame.dscap\n"
                      "drawscope live 4242 csv -o frames.csv\n",
    .usage.options = OPTIONS(OPTION_MODE, OPTION_OUTPUT, OPTION_TIMEOUT),
    .operands = OPERANDS_PROCESS,
    .verb = live_verb,
    .run = live_run,
};
