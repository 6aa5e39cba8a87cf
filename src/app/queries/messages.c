#include "analysis/messages/messages.h"

#include <inttypes.h>
#include <string.h>

#include "app/query.h"
#include "capture/event.h"

enum {
    LISTED_EVENTS = 8
};

struct messages {
    const struct capture *capture;
    const struct markers *markers;
    uint64_t event; // 0 for all
    struct message_list list;
    struct bytes path;
};

static bool messages_run(struct document *document, const struct options *options, void *result,
                         struct error *error)
{
    struct messages *messages = result;
    messages->capture = document->capture;
    messages->markers = document_markers(document, error);
    return messages->markers &&
           (!options->given[OPTION_EVENT] ||
            document_find_event(document, options, &messages->event, error)) &&
           messages_find(&messages->list, document->worker, document->capture, messages->event,
                         error);
}

static void release(void *result)
{
    struct messages *messages = result;
    messages_release(&messages->list);
    bytes_release(&messages->path);
}

static const char *marker_of(struct messages *messages, uint64_t event)
{
    return markers_path(messages->markers, messages->markers->of_event[event], &messages->path);
}

static uint64_t count_of(const struct messages *messages, enum message_severity severity)
{
    uint64_t count = 0;
    VECTOR_EACH(folded, &messages->list.all)
        count += folded->message.severity == severity ? folded->count : 0;
    return count;
}

static json_t *messages_json(void *result)
{
    const struct messages *messages = result;
    const struct error *failure = &messages->list.failure;
    return JSON_OBJECT_OF({"errors", json_from_unsigned(count_of(messages, MESSAGE_ERROR))},
                          {"warnings", json_from_unsigned(count_of(messages, MESSAGE_WARNING))},
                          {"notes", json_from_unsigned(count_of(messages, MESSAGE_NOTE))},
                          {"stopped", failure->code ? json_from_error(failure) : json_null()});
}

static size_t messages_count(const void *result)
{
    return ((const struct messages *)result)->list.all.count;
}

static json_t *messages_item(void *result, size_t index)
{
    struct messages *messages = result;
    const struct folded_message *folded = &messages->list.all.items[index];
    uint64_t first = folded->events.items[0];
    json_t *events = json_array();
    VECTOR_EACH(event, &folded->events)
        if (*event)
            json_array_append_new(events, json_from_unsigned(*event));
    return JSON_OBJECT_OF(
        {"event", first ? json_from_unsigned(first) : json_null()},
        {"call",
         first ? json_string(event_call(messages->capture, first)->signature->name) : json_null()},
        {"marker", json_from_text(first ? marker_of(messages, first) : "")},
        {"severity", json_string(messages_severity_name(folded->message.severity))},
        {"source", json_from_text(folded->message.source)},
        {"id", json_from_text(folded->message.id)}, {"text", json_from_text(folded->message.text)},
        {"count", json_from_unsigned(folded->count)}, {"events", events});
}

static void print_text(const struct terminal *terminal, const char *text)
{
    for (size_t size; *text; text += size + (text[size] == '\n')) {
        size = strcspn(text, "\n");
        char *line = memory_copy(text, size);
        if (size)
            terminal_wrap(terminal, STYLE_PLAIN, 2, line);
        free(line);
    }
}

static void print_repeats(const struct terminal *terminal, const struct folded_message *folded)
{
    size_t count = folded->events.count;
    terminal_print(terminal, STYLE_FAINT, "  %s times", text_count(folded->count).text);
    for (size_t i = 1; i < count && i <= LISTED_EVENTS; i++)
        terminal_print(terminal, STYLE_FAINT, "%s%" PRIu64, i == 1 ? "; also at " : ", ",
                       folded->events.items[i]);
    if (count > LISTED_EVENTS + 1)
        terminal_print(terminal, STYLE_FAINT, " and %s more",
                       text_count(count - LISTED_EVENTS - 1).text);
    terminal_print(terminal, STYLE_PLAIN, "\n");
}

static void print_message(struct messages *messages, const struct terminal *terminal,
                          const struct folded_message *folded)
{
    static const enum style styles[MESSAGE_SEVERITIES] = {STYLE_BAD, STYLE_WARNING, STYLE_ACCENT};
    const struct message *message = &folded->message;
    uint64_t event = folded->events.items[0];
    terminal_print(terminal, styles[message->severity], "%s",
                   messages_severity_name(message->severity));
    if (event)
        terminal_print(terminal, STYLE_STRONG, " at event %" PRIu64 ", %s", event,
                       event_call(messages->capture, event)->signature->name);
    else
        terminal_print(terminal, STYLE_STRONG, " from before the capture");
    if (event && *marker_of(messages, event))
        terminal_print(terminal, STYLE_PLAIN, ", in %s", marker_of(messages, event));
    terminal_print(terminal, STYLE_FAINT, " (%s %s)\n", message->source, message->id);
    print_text(terminal, message->text);
    if (folded->count > 1)
        print_repeats(terminal, folded);
    terminal_print(terminal, STYLE_PLAIN, "\n");
}

static void messages_print(void *result, const struct terminal *terminal)
{
    struct messages *messages = result;
    VECTOR_EACH(folded, &messages->list.all)
        print_message(messages, terminal, folded);
    if (messages->list.all.count)
        terminal_print(terminal, STYLE_PLAIN, "%s, %s, %s\n",
                       terminal_counted(count_of(messages, MESSAGE_ERROR), "error").text,
                       terminal_counted(count_of(messages, MESSAGE_WARNING), "warning").text,
                       terminal_counted(count_of(messages, MESSAGE_NOTE), "note").text);
    else if (messages->event)
        terminal_print(terminal, STYLE_PLAIN, "Event %" PRIu64 " has no messages.\n",
                       messages->event);
    else
        terminal_print(terminal, STYLE_PLAIN, "There are no messages.\n");
    if (messages->list.failure.code)
        terminal_print(terminal, STYLE_WARNING, "The replay stopped early. %s\n",
                       messages->list.failure.message);
}

const struct query messages_query = {
    .usage.name = "messages",
    .usage.operands = "FILE",
    .usage.filters_by_event = true,
    .usage.summary = "Show the driver's and the validation layer's messages",
    .usage.details =
        "It replays with GL's debug output or with Khronos's Vulkan validation layer,\n"
        "which the program need not have used, and ties each message to its event. Calls\n"
        "that failed in the program are listed too. Repeats are folded and counted.\n",
    .usage.examples = "drawscope messages frame.dscap\n"
                      "drawscope messages frame.dscap --event 120\n",
    .usage.options = OPTIONS(OPTION_EVENT, QUERY_REPLAYS),
    .pace = PACE_LENGTHY,
    .result_size = sizeof(struct messages),
    .run = messages_run,
    .release = release,
    .print = messages_print,
    .json = messages_json,
    .list = {"messages", messages_count, messages_item},
};
