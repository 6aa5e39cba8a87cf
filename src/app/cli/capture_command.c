// `drawscope capture`.
#include <inttypes.h>
#include <string.h>

#include "app/cli/command.h"
#include "app/launch/launch.h"

static bool check(const struct options *options, char **operands, struct error *error)
{
    if (!operands[0])
        return FAIL(error, ERROR_USAGE, "Name the program to capture, after --.");
    if (!options->output)
        return FAIL(error, ERROR_USAGE, "Say where the capture goes, with -o before the program.");
    if (options->given[OPTION_FRAME] && options->given[OPTION_AFTER])
        return FAIL(error, ERROR_USAGE, "Choose the frame with --frame or with --after, not both.");
    if (options->counters && !options->given[OPTION_HUD])
        return FAIL(error, ERROR_USAGE, "`capture` shows --counters in the HUD: add --hud.");
    return true;
}

static void warn(const char *sentence)
{
    struct terminal terminal = terminal_of(stderr);
    terminal_print(&terminal, STYLE_WARNING, "drawscope: %s\n", sentence);
}

static void print_summary(const struct launch_request *request, const struct launch_result *result)
{
    const struct writer_summary *summary = &result->summary;
    uint64_t frames = result->frames;
    struct bytes what = {0};
    if (result->is_whole_run)
        bytes_print(&what, "the whole run");
    else if (frames > 1)
        bytes_print(&what, "frames %" PRIu64 " to %" PRIu64, result->first_frame,
                    result->first_frame + frames - 1);
    else
        bytes_print(&what, "frame %" PRIu64, result->first_frame);

    struct terminal terminal = terminal_of(stderr);
    if (result->crash_signal)
        terminal_print(&terminal, STYLE_WARNING,
                       "drawscope: The program crashed with signal %d (SIG%s). The capture holds "
                       "its calls up to then.\n",
                       result->crash_signal, sigabbrev_np(result->crash_signal) ?: "RT");
    if (result->crash_exception)
        terminal_print(&terminal, STYLE_WARNING,
                       "drawscope: The program crashed with exception 0x%08" PRIx32
                       ". The capture holds its calls up to then.\n",
                       result->crash_exception);
    terminal_print(&terminal, STYLE_PLAIN, "drawscope: captured %s to %s (%s, %s, %s)\n",
                   (const char *)what.data, request->options->output,
                   terminal_counted(summary->events, "call").text,
                   terminal_counted(summary->actions[ACTION_DRAW], "draw").text,
                   terminal_size(summary->bytes).text);
    if (summary->incomplete)
        warn("The capture is incomplete. `drawscope info` says what could not be recorded.");
    bytes_release(&what);
}

static json_t *summary_json(const struct options *options, const struct launch_result *result)
{
    const struct writer_summary *summary = &result->summary;
    bool waited = options->given[OPTION_KEEP_RUNNING];
    return JSON_OBJECT_OF(
        {"file", json_from_text(options->output)}, {"bytes", json_from_unsigned(summary->bytes)},
        {"api", json_from_text(result->api)},
        {"first_frame", json_from_unsigned(result->first_frame)},
        {"frames", json_from_unsigned(result->frames)},
        {"calls", json_from_unsigned(summary->events)},
        {"actions", json_from_actions(summary->actions)},
        {"complete", json_boolean(!summary->incomplete)},
        {"whole_run", json_boolean(result->is_whole_run)},
        {"crash_signal", result->crash_signal ? json_integer(result->crash_signal) : json_null()},
        {"crash_exception",
         result->crash_exception ? json_integer(result->crash_exception) : json_null()},
        {"exit_status", waited ? json_integer(result->exit_status) : json_null()});
}

static bool capture_run(const struct options *options, char **operands, int *status,
                        struct error *error)
{
    struct settings settings;
    struct launch_request request = {operands, options, print_summary, warn, &settings};
    struct launch_result result;
    if (!check(options, operands, error) || !settings_read(&settings, options, false, error) ||
        !launch_capture(&request, &result, error))
        return false;
    if (options->given[OPTION_JSON]) {
        json_print(stdout, summary_json(options, &result), 0);
        fputc('\n', stdout);
    }
    *status = result.exit_status;
    return true;
}

const struct command capture_command = {
    .usage.name = "capture",
    .usage.operands = "-o OUT -- PROGRAM [ARGUMENTS]",
    .usage.summary = "Run a program and capture a frame of it",
    .usage.details = "The program needs no change, and may be a script that starts another. It is\n"
                     "ended once the file is written. Frame 1 runs from its start to its first\n"
                     "present; a program that never presents is captured whole, up to its exit.\n",
    .usage.examples =
        "drawscope capture --frame 300 -o frame.dscap -- glxgears\n"
        "drawscope capture --after 20 --frames 3 --keep-running -o level.dscap -- ./game\n",
    .usage.options = OPTIONS(OPTION_FRAME, OPTION_FRAMES, OPTION_AFTER, OPTION_FRAME_END,
                             OPTION_KEEP_RUNNING, OPTION_API, OPTION_ALL_BUFFERS, OPTION_CALLSTACKS,
                             OPTION_HUD, OPTION_COUNTERS, OPTION_OUTPUT),
    .operands = OPERANDS_PROGRAM,
    .run = capture_run,
};
