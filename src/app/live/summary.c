#include "app/live/summary.h"

#include <string.h>

#include "app/table.h"

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const json_t *item_of(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

static void print_state(const json_t *process, const struct terminal *terminal)
{
    terminal_print(terminal, STYLE_STRONG, "%s (%.0f)", text_of(process, "name"),
                   number_of(process, "pid"));
    const char *state = text_of(process, "state");
    terminal_print(terminal, STYLE_PLAIN, " %s %s", strcmp(state, "ended") ? "is" : "has", state);
    if (*text_of(process, "mode"))
        terminal_print(terminal, STYLE_PLAIN, " in %s mode", text_of(process, "mode"));
    terminal_print(terminal, STYLE_PLAIN, " at frame %s",
                   text_count((uint64_t)number_of(process, "frame")).text);
    if (number_of(process, "speed") != 1)
        terminal_print(terminal, STYLE_PLAIN, ", at speed %g", number_of(process, "speed"));
    terminal_print(terminal, STYLE_PLAIN, "\n");
}

void summary_print_states(const json_t *status, const struct terminal *terminal)
{
    const json_t *process;
    for (size_t i = 0; (process = item_of(status, "processes", i)); i++)
        if (strcmp(text_of(process, "state"), "ended"))
            print_state(process, terminal);
}

static void print_details(const json_t *process, const struct terminal *terminal)
{
    struct table table = {.alignments = "lw", .indent = 2};
    const json_t *times = json_object_get(process, "frame_time"), *item;
    if (*text_of(process, "api")) {
        table_text(&table, STYLE_FAINT, "API");
        table_format(&table, STYLE_PLAIN, "%s on %s", text_of(process, "api"),
                     text_of(process, "driver"));
    }
    if (number_of(process, "width") > 0) {
        table_text(&table, STYLE_FAINT, "Window");
        table_format(&table, STYLE_PLAIN, "%.0fx%.0f (%s)%s", number_of(process, "width"),
                     number_of(process, "height"), text_of(process, "window_system"),
                     json_is_true(json_object_get(process, "hud")) ? ", with the HUD" : "");
    }
    if (json_is_object(times)) {
        table_text(&table, STYLE_FAINT, "Frames");
        table_format(&table, STYLE_PLAIN,
                     "%.1f a second; median %.2f ms, p99 %.2f ms, most %.2f ms",
                     number_of(times, "fps"), number_of(times, "p50"), number_of(times, "p99"),
                     number_of(times, "max"));
    }
    if (number_of(process, "spike_ms") > 0) {
        table_text(&table, STYLE_FAINT, "Spikes");
        table_format(&table, STYLE_PLAIN, "over %g ms; %.0f more will be captured",
                     number_of(process, "spike_ms"), number_of(process, "spikes_left"));
    }
    for (size_t i = 0; (item = item_of(process, "counters", i)); i++) {
        table_text(&table, STYLE_FAINT, i ? "" : "Counters");
        table_text(&table, STYLE_PLAIN, json_string_value(item) ?: "");
    }
    for (size_t i = 0; (item = item_of(process, "log", i)); i++) {
        table_text(&table, STYLE_FAINT, i ? "" : "Log");
        table_text(&table, STYLE_WARNING, json_string_value(item) ?: "");
    }
    table_flush(&table, terminal);
}

void summary_print_status(const json_t *status, const struct terminal *terminal)
{
    const json_t *item;
    for (size_t i = 0; (item = item_of(status, "processes", i)); i++) {
        print_state(item, terminal);
        print_details(item, terminal);
    }
    if (*text_of(status, "message"))
        terminal_wrap(terminal, STYLE_WARNING, 0, text_of(status, "message"));
    else if (!item_of(status, "processes", 0))
        terminal_print(terminal, STYLE_PLAIN, "%s is running, and has used no graphics API yet\n",
                       text_of(status, "program"));
    if (!item_of(status, "captures", 0))
        return;
    struct table table = {.alignments = "llrrr", .indent = 2};
    terminal_print(terminal, STYLE_STRONG, "Captures\n");
    for (size_t i = 0; (item = item_of(status, "captures", i)); i++) {
        table_text(&table, STYLE_PLAIN, text_of(item, "name"));
        table_text(&table, STYLE_FAINT, text_of(item, "cause"));
        table_text(&table, STYLE_PLAIN,
                   terminal_counted((uint64_t)number_of(item, "calls"), "call").text);
        table_text(&table, STYLE_PLAIN,
                   terminal_counted((uint64_t)number_of(item, "draws"), "draw").text);
        table_text(&table, STYLE_PLAIN, terminal_size((uint64_t)number_of(item, "bytes")).text);
    }
    table_flush(&table, terminal);
}

void summary_print_offers(const json_t *status, const struct terminal *terminal)
{
    const json_t *process, *offer;
    for (size_t i = 0; (process = item_of(status, "processes", i)); i++) {
        struct table table = {.alignments = "llw", .indent = 2};
        print_state(process, terminal);
        for (size_t j = 0; (offer = item_of(process, "offered_counters", j)); j++) {
            table_text(&table, STYLE_PLAIN, text_of(offer, "name"));
            table_text(&table, STYLE_FAINT, text_of(offer, "unit"));
            table_text(&table, STYLE_PLAIN, text_of(offer, "description"));
        }
        table_flush(&table, terminal);
    }
}

// The table has room for only the first few counters. The JSON and the CSV have all.
void summary_print_frames(const json_t *frames, const struct terminal *terminal)
{
    enum {
        FIXED_COLUMNS = 4
    };
    char alignments[TABLE_COLUMN_LIMIT + 1] = "";
    const char *headings[TABLE_COLUMN_LIMIT] = {"frame", "ms", "draws", "dispatches"};
    size_t counters = MINIMUM(json_array_size(json_object_get(frames, "counters")),
                              TABLE_COLUMN_LIMIT - FIXED_COLUMNS);
    memset(alignments, 'r', FIXED_COLUMNS + counters);
    for (size_t i = 0; i < counters; i++)
        headings[FIXED_COLUMNS + i] = json_string_value(item_of(frames, "counters", i)) ?: "";
    struct table table = {.alignments = alignments};
    table_head(&table, headings);

    const json_t *frame;
    for (size_t i = 0; (frame = item_of(frames, "frames", i)); i++) {
        const json_t *actions = json_object_get(frame, "actions");
        const json_t *figures[TABLE_COLUMN_LIMIT] = {json_object_get(actions, "draw"),
                                                     json_object_get(actions, "dispatch")};
        for (size_t j = 0; j < counters; j++)
            figures[2 + j] = item_of(frame, "counters", j);
        enum style style =
            json_is_true(json_object_get(frame, "disturbed")) ? STYLE_FAINT : STYLE_PLAIN;
        table_format(&table, style, "%.0f", number_of(frame, "frame"));
        table_format(&table, style, "%.2f", number_of(frame, "ms"));
        for (size_t j = 0; j < 2 + counters; j++)
            json_is_number(figures[j])
                ? table_format(&table, style, json_is_integer(figures[j]) ? "%.0f" : "%.3f",
                               json_number_value(figures[j]))
                : table_text(&table, style, "");
    }
    table_flush(&table, terminal);
}
