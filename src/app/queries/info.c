#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "analysis/overview.h"
#include "app/query.h"
#include "app/table.h"

enum {
    LINE_WIDTH = 80
};

struct info {
    const char *name;
    const struct capture *capture;
    struct overview overview;
    uint64_t bytes, first_frame;
};

static bool info_run(struct document *document, const struct options *options, void *result,
                     struct error *error)
{
    (void)options;
    (void)error;
    struct stat status;
    *(struct info *)result = (struct info){
        .name = document->name,
        .capture = document->capture,
        .overview = overview_of(document->capture),
        .bytes = fstat(document->descriptor, &status) ? 0 : (uint64_t)status.st_size,
        .first_frame = strtoull(capture_property(document->capture, "first_frame"), NULL, 10) ?: 1,
    };
    return true;
}

// Moves to the next word of a list that spaces separate, and returns its size, or 0 at the end.
static size_t next_word(const char **words)
{
    *words += strspn(*words, " ");
    return strcspn(*words, " ");
}

static json_t *property_json(const struct info *info, const char *key)
{
    return json_from_text(capture_property(info->capture, key));
}

static bool hides_binaries(const struct info *info)
{
    return strcmp(capture_property(info->capture, "binary_formats"), "offered");
}

static json_t *info_json(void *result)
{
    const struct info *info = result;
    const struct overview *overview = &info->overview;
    json_t *incomplete = json_array(), *hidden = json_array();
    VECTOR_EACH(reason, &info->capture->incomplete)
        json_array_append_new(incomplete, json_from_text(*reason));
    const char *words = capture_property(info->capture, "hidden_extensions");
    for (size_t size; (size = next_word(&words)); words += size)
        json_array_append_new(hidden, json_from_sized_text(words, size));

    return JSON_OBJECT_OF(
        {"api", property_json(info, "api")}, {"frames", json_from_unsigned(overview->frames)},
        {"calls", json_from_unsigned(info->capture->events.count)},
        {"actions", json_from_actions(overview->actions)},
        {"first_frame", json_from_unsigned(info->first_frame)},
        {"threads", json_from_unsigned(overview->threads)},
        {"contexts", json_from_unsigned(overview->contexts)},
        {"errors", json_from_unsigned(overview->errors)},
        {"cpu_ns", json_from_unsigned(overview->cpu_ns)},
        {"presented", overview->width ? JSON_OBJECT_OF({"width", json_integer(overview->width)},
                                                       {"height", json_integer(overview->height)})
                                      : json_null()},
        {"driver", JSON_OBJECT_OF({"vendor", property_json(info, "vendor")},
                                  {"renderer", property_json(info, "renderer")},
                                  {"version", property_json(info, "version")})},
        {"window_system", property_json(info, "window_system")},
        {"program", property_json(info, "program")}, {"created", property_json(info, "created")},
        {"drawscope", property_json(info, "drawscope")}, {"bytes", json_from_unsigned(info->bytes)},
        {"incomplete", incomplete}, {"hidden_extensions", hidden},
        {"program_binary_formats_hidden", json_boolean(hides_binaries(info))});
}

static void add_row(struct table *table, const char *heading, const char *text)
{
    if (!*text)
        return;
    table_text(table, STYLE_FAINT, heading);
    table_text(table, STYLE_PLAIN, text);
}

static void add_counts(struct table *table, const struct info *info)
{
    const struct overview *overview = &info->overview;
    table_text(table, STYLE_FAINT, "Frames");
    if (!overview->actions[ACTION_PRESENT])
        table_text(table, STYLE_PLAIN, "1 (the whole run: the program never presented)");
    else if (overview->frames == 1)
        table_format(table, STYLE_PLAIN, "1 (frame %" PRIu64 ")", info->first_frame);
    else
        table_format(table, STYLE_PLAIN, "%" PRIu64 " (frames %" PRIu64 " to %" PRIu64 ")",
                     overview->frames, info->first_frame, info->first_frame + overview->frames - 1);
    if (overview->width) {
        table_text(table, STYLE_FAINT, "Presented");
        table_format(table, STYLE_PLAIN, "%" PRIu32 "x%" PRIu32, overview->width, overview->height);
    }
    table_text(table, STYLE_FAINT, "Calls");
    table_format(table, STYLE_PLAIN, "%s on %s and %s, taking %s",
                 text_count(info->capture->events.count).text,
                 terminal_counted(overview->threads, "thread").text,
                 terminal_counted(overview->contexts, "context").text,
                 terminal_duration(overview->cpu_ns).text);

    static const char *const plurals[ACTION_COUNT] = {"",           "draws",  "clears",
                                                      "dispatches", "copies", "presents"};
    struct bytes actions = {0};
    for (enum action action = ACTION_DRAW; action < ACTION_COUNT; action++) {
        uint64_t count = overview->actions[action];
        if (count)
            bytes_print(&actions, "%s%s %s", actions.size ? ", " : "", text_count(count).text,
                        count == 1 ? action_name(action) : plurals[action]);
    }
    add_row(table, "Actions", actions.size ? (const char *)actions.data : "none");
    bytes_release(&actions);
    if (overview->errors) {
        table_text(table, STYLE_FAINT, "Errors");
        table_format(table, STYLE_WARNING, "%s raised one, as `drawscope trace` shows",
                     terminal_counted(overview->errors, "call").text);
    }
}

static void print_exceptions(const struct info *info, const struct terminal *terminal)
{
    terminal_print(terminal, STYLE_STRONG, "Hidden from the program\n");
    if (hides_binaries(info))
        terminal_print(terminal, STYLE_PLAIN,
                       "  Program binary formats, so that every shader has its source.\n");
    const char *words = capture_property(info->capture, "hidden_extensions");
    terminal_print(terminal, STYLE_PLAIN, "  Extensions or interfaces that cannot be recorded:%s",
                   next_word(&words) ? "" : " none on this driver.");
    size_t column = LINE_WIDTH;
    for (size_t size; (size = next_word(&words)); words += size) {
        if (column + size >= LINE_WIDTH) {
            fputs("\n   ", terminal->out);
            column = 3;
        }
        terminal_print(terminal, STYLE_FAINT, " %.*s", (int)size, words);
        column += size + 1;
    }
    fputc('\n', terminal->out);
}

static void info_print(void *result, const struct terminal *terminal)
{
    const struct info *info = result;
    const struct capture *capture = info->capture;
    terminal_print(terminal, STYLE_STRONG, "%s", info->name);
    terminal_print(terminal, STYLE_FAINT, "  %s\n", terminal_size(info->bytes).text);

    struct table table = {.alignments = "ll", .indent = 2};
    add_row(&table, "Program", capture_property(capture, "program"));
    const char *window_system = capture_property(capture, "window_system");
    table_text(&table, STYLE_FAINT, "API");
    table_format(&table, STYLE_PLAIN, "%s%s%s", capture_property(capture, "api"),
                 *window_system ? " through " : "", window_system);
    add_row(&table, "Renderer", capture_property(capture, "renderer"));
    add_row(&table, "Version", capture_property(capture, "version"));
    add_counts(&table, info);
    table_text(&table, STYLE_FAINT, "Created");
    table_format(&table, STYLE_PLAIN, "%s by Drawscope %s", capture_property(capture, "created"),
                 capture_property(capture, "drawscope"));
    table_flush(&table, terminal);
    fputc('\n', terminal->out);

    if (capture->incomplete.count) {
        terminal_print(terminal, STYLE_WARNING, "Incomplete: a replay may differ\n");
        VECTOR_EACH(reason, &capture->incomplete)
            terminal_print(terminal, STYLE_PLAIN, "  %s\n", *reason);
        fputc('\n', terminal->out);
    }
    print_exceptions(info, terminal);
}

const struct query info_query = {
    .usage.name = "info",
    .usage.operands = "FILE",
    .usage.summary = "Say what a capture holds",
    .usage.details = "Counts its frames, calls and actions, and names the program, the driver and\n"
                     "anything that could not be recorded. It needs no graphics driver.\n",
    .usage.examples = "drawscope info frame.dscap\n"
                      "drawscope info frame.dscap --json | jq .actions.draw\n",
    .result_size = sizeof(struct info),
    .run = info_run,
    .print = info_print,
    .json = info_json,
};
