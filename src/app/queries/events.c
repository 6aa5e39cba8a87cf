#include <inttypes.h>

#include "app/query.h"
#include "app/table.h"
#include "base/map.h"
#include "capture/event.h"

struct events {
    const struct capture *capture;
    const struct markers *markers;
    VECTOR(uint64_t) ids;
    struct bytes path;
};

static bool events_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    (void)options;
    struct events *events = result;
    events->capture = document->capture;
    events->markers = document_markers(document, error);
    for (uint64_t event = 1; event_exists(events->capture, event); event++)
        if (event_call(events->capture, event)->action != ACTION_NONE)
            VECTOR_PUSH(&events->ids, event);
    return events->markers;
}

static void events_release(void *result)
{
    struct events *events = result;
    VECTOR_RELEASE(&events->ids);
    bytes_release(&events->path);
}

static size_t events_count(const void *result)
{
    return ((const struct events *)result)->ids.count;
}

static json_t *events_item(void *result, size_t index)
{
    struct events *events = result;
    return query_event_json(events->capture, events->markers, events->ids.items[index]);
}

// Four words for each, with the names apart, since a frame may have a million.
static json_t *events_binary(void *result, struct query_page page, struct bytes *data)
{
    struct events *events = result;
    json_t *calls = json_array(), *markers = json_array();
    struct map places = {0}; // in `calls`, from 1, by signature and kind
    page = query_page_within(page, events->ids.count);
    for (size_t i = 0; i < page.count; i++) {
        uint64_t event = events->ids.items[page.from + i];
        const struct call *call = event_call(events->capture, event);
        uint64_t key = (uintptr_t)call->signature + call->action;
        if (!map_get(&places, key)) {
            json_array_append_new(calls,
                                  JSON_OBJECT_OF({"call", json_from_text(call->signature->name)},
                                                 {"kind", json_string(action_name(call->action))}));
            map_set(&places, key, (void *)json_array_size(calls));
        }
        uint32_t words[] = {(uint32_t)event, (uint32_t)(uintptr_t)map_get(&places, key) - 1,
                            events->markers->of_event[event], call->error != 0};
        bytes_append(data, words, sizeof(words));
    }
    map_release(&places);
    VECTOR_EACH(marker, &events->markers->all)
        json_array_append_new(markers, JSON_OBJECT_OF({"name", json_from_text(marker->name ?: "")},
                                                      {"parent", json_integer(marker->parent)}));
    return JSON_OBJECT_OF({"calls", calls}, {"markers", markers});
}

static void events_print(void *result, const struct terminal *terminal)
{
    struct events *events = result;
    if (!events->ids.count) {
        terminal_print(terminal, STYLE_PLAIN,
                       "There are no draws, clears, dispatches, copies or presents.\n");
        return;
    }
    struct table table = {.alignments = "rlll"};
    TABLE_HEAD(&table, "EVENT", "KIND", "CALL", "MARKER");
    VECTOR_EACH(event, &events->ids) {
        const struct call *call = event_call(events->capture, *event);
        table_format(&table, STYLE_PLAIN, "%" PRIu64, *event);
        table_text(&table, query_action_style(call->action), action_name(call->action));
        if (call->error)
            table_format(&table, STYLE_BAD, "%s (raised an error)", call->signature->name);
        else
            table_text(&table, STYLE_PLAIN, call->signature->name);
        table_text(&table, STYLE_PLAIN,
                   markers_path(events->markers, events->markers->of_event[*event], &events->path));
    }
    table_flush(&table, terminal);
}

const struct query events_query = {
    .usage.name = "events",
    .usage.operands = "FILE",
    .usage.summary = "List the draws, clears, dispatches, copies and presents",
    .usage.details =
        "Each is shown with its event id and the debug groups that it lies in. It needs\n"
        "no graphics driver.\n",
    .usage.examples = "drawscope events frame.dscap\n",
    .result_size = sizeof(struct events),
    .run = events_run,
    .release = events_release,
    .print = events_print,
    .list = {"events", events_count, events_item},
    .binary = events_binary,
};
