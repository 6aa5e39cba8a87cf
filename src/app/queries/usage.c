#include <inttypes.h>

#include "analysis/naming.h"
#include "analysis/texels/uses.h"
#include "app/query.h"
#include "app/table.h"
#include "capture/event.h"

static const char *const role_names[USE_ROLE_COUNT] = {
#define X(name, words) words,
    USE_ROLES(X)
#undef X
};

static const char *const access_names[] = {"none", "read", "write", "read-write"};

static const char *const stage_names[USE_STAGE_COUNT] = {
    "vertex", "tess_control", "tess_evaluation", "geometry", "fragment", "compute", "task", "mesh"};

struct account {
    const struct document *document;
    uint64_t resource;
    event_uses uses;
    struct bytes text;
};

static bool usage_check(const struct options *options, struct error *error)
{
    return options->resource ||
           FAIL(error, ERROR_USAGE,
                "Say which resource, with --resource. `drawscope resources` lists them.");
}

static bool usage_run(struct document *document, const struct options *options, void *result,
                      struct error *error)
{
    struct account *account = result;
    account->document = document;
    // From the end, which moves back to the resource's last event.
    uint64_t event = document->capture->events.count;
    return document_find_resource(document, options, &event, &account->resource, error) &&
           document_markers(document, error) &&
           uses_find(document->worker, account->resource, &account->uses, error);
}

static void usage_release(void *result)
{
    struct account *account = result;
    VECTOR_RELEASE(&account->uses);
    bytes_release(&account->text);
}

static uint64_t count_events(const struct account *account, enum use_access access)
{
    uint64_t count = 0, last = 0;
    VECTOR_EACH(use, &account->uses)
        if (use->access & access && use->event != last) {
            count++;
            last = use->event;
        }
    return count;
}

static const char *marker_of(struct account *account, uint64_t event)
{
    const struct markers *markers = &account->document->markers;
    return markers_path(markers, markers->of_event[event], &account->text);
}

static json_t *usage_json(void *result)
{
    const struct account *account = result;
    const struct replay_resource *resource =
        naming_find(&account->document->resources, account->resource);
    return JSON_OBJECT_OF({"resource", json_from_unsigned(resource->id)},
                          {"kind", json_from_text(resource->kind)},
                          {"label", json_from_text(resource->label)},
                          {"reads", json_from_unsigned(count_events(account, USE_READS))},
                          {"writes", json_from_unsigned(count_events(account, USE_WRITES))});
}

static size_t usage_count(const void *result)
{
    return ((const struct account *)result)->uses.count;
}

static json_t *usage_item(void *result, size_t index)
{
    struct account *account = result;
    const struct event_use *use = &account->uses.items[index];
    json_t *stages = json_array();
    for (size_t stage = 0; stage < USE_STAGE_COUNT; stage++)
        if (use->stages >> stage & 1)
            json_array_append_new(stages, json_string(stage_names[stage]));
    return JSON_OBJECT_OF(
        {"event", json_from_unsigned(use->event)},
        {"call", json_string(event_call(account->document->capture, use->event)->signature->name)},
        {"access", json_string(access_names[use->access])},
        {"as", json_string(role_names[use->role])}, {"stages", stages},
        {"marker", json_from_text(marker_of(account, use->event))});
}

static void add_row(struct account *account, const struct event_use *use, struct table *table)
{
    table_format(table, STYLE_PLAIN, "%" PRIu64, use->event);
    table_text(table, STYLE_PLAIN,
               event_call(account->document->capture, use->event)->signature->name);
    table_text(table, use->access & USE_WRITES ? STYLE_WARNING : STYLE_GOOD,
               use->access ? access_names[use->access] : "");
    table_text(table, STYLE_PLAIN, role_names[use->role]);
    struct bytes stages = {0};
    for (size_t stage = 0; stage < USE_STAGE_COUNT; stage++)
        if (use->stages >> stage & 1)
            bytes_print(&stages, "%s%s", stages.size ? ", " : "", stage_names[stage]);
    table_text(table, STYLE_PLAIN, stages.size ? (const char *)stages.data : "");
    bytes_release(&stages);
    table_text(table, STYLE_FAINT, marker_of(account, use->event));
}

static void usage_print(void *result, const struct terminal *terminal)
{
    struct account *account = result;
    const char *name =
        naming_describe(&account->document->resources, account->resource, &account->text);
    if (!account->uses.count) {
        terminal_print(terminal, STYLE_PLAIN, "No event reads or writes %s.\n", name);
        return;
    }
    terminal_print(terminal, STYLE_STRONG, "%s", name);
    terminal_print(terminal, STYLE_PLAIN, " is read by %s and written by %s.\n",
                   terminal_counted(count_events(account, USE_READS), "event").text,
                   text_count(count_events(account, USE_WRITES)).text);
    terminal_write(terminal, STYLE_PLAIN, "\n");
    struct table table = {.alignments = "rlllll"};
    TABLE_HEAD(&table, "EVENT", "CALL", "ACCESS", "AS", "STAGES", "MARKER");
    VECTOR_EACH(use, &account->uses)
        add_row(account, use, &table);
    table_flush(&table, terminal);
}

const struct query usage_query = {
    .usage.name = "usage",
    .usage.operands = "FILE --resource R",
    .usage.summary = "List the events that read and write a resource",
    .usage.details =
        "Says what each event uses it as, such as a vertex buffer, a texture or a copy's\n"
        "destination, and in which shader stages. A use through a view counts for the\n"
        "image or buffer too.\n",
    .usage.examples = "drawscope usage frame.dscap --resource 'shadow map'\n",
    .usage.options = OPTIONS(OPTION_RESOURCE, QUERY_REPLAYS),
    .check = usage_check,
    .result_size = sizeof(struct account),
    .run = usage_run,
    .release = usage_release,
    .print = usage_print,
    .json = usage_json,
    .list = {"usage", usage_count, usage_item},
};
