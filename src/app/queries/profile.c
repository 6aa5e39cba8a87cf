#include <inttypes.h>
#include <string.h>

#include "analysis/profile.h"
#include "app/csv.h"
#include "app/query.h"
#include "app/table.h"
#include "capture/event.h"

enum {
    SHOWN_ACTIONS = 15,
    SHOWN_MARKERS = 60,
};

struct report {
    const struct capture *capture;
    const struct markers *markers;
    struct profile profile;
    struct replay_device device;
    VECTOR(uint32_t) tree; // the markers that hold actions, each followed by those under it
    struct bytes path;
};

static void order_tree(struct report *report)
{
    const struct marker *markers = report->markers->all.items;
    size_t count = report->markers->all.count;
    uint32_t *first_child = memory_allocate(count * sizeof(*first_child));
    uint32_t *next_sibling = memory_allocate(count * sizeof(*next_sibling));
    for (uint32_t marker = count - 1; marker != MARKER_ROOT; marker--) {
        if (!report->profile.regions[marker].actions)
            continue;
        next_sibling[marker] = first_child[markers[marker].parent];
        first_child[markers[marker].parent] = marker;
    }
    for (uint32_t marker = first_child[MARKER_ROOT]; marker;) {
        VECTOR_PUSH(&report->tree, marker);
        uint32_t next = first_child[marker];
        for (; !next && marker; marker = markers[marker].parent)
            next = next_sibling[marker];
        marker = next;
    }
    free(first_child);
    free(next_sibling);
}

static bool report_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    struct report *report = result;
    report->capture = document->capture;
    report->markers = document_markers(document, error);
    if (!report->markers ||
        !profile_measure(&report->profile, document->worker, report->markers, options->repeats,
                         error) ||
        !document_device(document, &report->device, error))
        return false;
    order_tree(report);
    return true;
}

static void report_release(void *result)
{
    struct report *report = result;
    profile_release(&report->profile);
    VECTOR_RELEASE(&report->tree);
    bytes_release(&report->path);
}

static const char *path_of(struct report *report, uint64_t event)
{
    return markers_path(report->markers, report->markers->of_event[event], &report->path);
}

static json_t *time_json(double milliseconds)
{
    return JSON_OBJECT_OF({"GPUTime", json_from_measure(milliseconds)});
}

static json_t *marker_json(struct report *report, uint32_t marker)
{
    const struct profile_region *region = &report->profile.regions[marker];
    return JSON_OBJECT_OF(
        {"marker", json_from_text(markers_path(report->markers, marker, &report->path))},
        {"name", json_from_text(report->markers->all.items[marker].name)},
        {"depth", json_integer(report->markers->all.items[marker].depth)},
        {"actions", json_from_unsigned(region->actions)}, {"counters", time_json(region->time)},
        {"spread", time_json(region->spread)});
}

static json_t *report_json(void *result)
{
    struct report *report = result;
    const struct profile *profile = &report->profile;
    json_t *markers = json_array();
    VECTOR_EACH(marker, &report->tree)
        json_array_append_new(markers, marker_json(report, *marker));
    return JSON_OBJECT_OF({"passes", json_integer(1)},
                          {"repeats", json_from_unsigned(profile->repeats)},
                          {"timing", json_from_text(report->device.timing)},
                          {"driver", query_device_json(&report->device)},
                          {"total", time_json(profile->regions[MARKER_ROOT].time)},
                          {"total_spread", time_json(profile->regions[MARKER_ROOT].spread)},
                          {"whole", time_json(profile->whole.median)},
                          {"whole_spread", time_json(profile->whole.spread)}, {"markers", markers});
}

static size_t report_count(const void *result)
{
    return ((const struct report *)result)->profile.actions.count;
}

static json_t *report_item(void *result, size_t index)
{
    const struct report *report = result;
    const struct profile_action *action = &report->profile.actions.items[index];
    json_t *item = query_event_json(report->capture, report->markers, action->event);
    json_object_update_new(item, JSON_OBJECT_OF({"counters", time_json(action->time.median)},
                                                {"spread", time_json(action->time.spread)},
                                                {"least", time_json(action->time.least)},
                                                {"most", time_json(action->time.most)}));
    return item;
}

static bool report_encode(void *result, struct bytes *file, struct error *error)
{
    (void)error;
    struct report *report = result;
    bytes_print(file, "id,kind,call,marker,GPUTime,spread,least,most\n");
    VECTOR_EACH(action, &report->profile.actions) {
        const struct call *call = event_call(report->capture, action->event);
        bytes_print(file, "%" PRIu64 ",%s,", action->event, action_name(call->action));
        csv_append_text(file, call->signature->name);
        bytes_print(file, ",");
        csv_append_text(file, path_of(report, action->event));
        bytes_print(file, ",%.6f,%.6f,%.6f,%.6f\n", action->time.median, action->time.spread,
                    action->time.least, action->time.most);
    }
    return true;
}

// Fills the four columns that both tables end in. A negative spread is left blank.
static void add_time(struct table *table, const struct report *report, double time, double spread,
                     const struct terminal *terminal)
{
    double total = report->profile.regions[MARKER_ROOT].time;
    double share = total > 0 ? time / total : 0;
    table_format(table, STYLE_STRONG, "%.3f ms", time);
    if (spread < 0 || report->profile.repeats < 2)
        table_text(table, STYLE_PLAIN, "");
    else
        table_format(table, STYLE_FAINT, "%s%.3f", terminal->has_unicode ? "±" : "+-", spread);
    table_format(table, STYLE_PLAIN, "%.1f%%", share * 100);
    table_text(table, share >= 0.25 ? STYLE_WARNING : STYLE_ACCENT,
               terminal_bar(terminal, share).text);
}

static void print_markers(const struct report *report, const struct terminal *terminal)
{
    const struct profile_region *regions = report->profile.regions;
    struct profile_region outside = regions[MARKER_ROOT];
    // In a long tree, only what holds a hundredth of the time is worth a line.
    double least = report->tree.count > SHOWN_MARKERS ? outside.time / 100 : 0;
    size_t left_out = 0;
    struct table table = {.alignments = "lrrrrl", .indent = 2};
    TABLE_HEAD(&table, "MARKER", "ACTIONS", "TIME", "SPREAD", "SHARE", "");
    VECTOR_EACH(number, &report->tree) {
        const struct marker *marker = &report->markers->all.items[*number];
        const struct profile_region *region = &regions[*number];
        if (marker->parent == MARKER_ROOT) {
            outside.actions -= region->actions;
            outside.time -= region->time;
        }
        if (region->time < least) {
            left_out++;
            continue;
        }
        table_format(&table, STYLE_PLAIN, "%*s%s", 2 * (int)(marker->depth - 1), "", marker->name);
        table_text(&table, STYLE_PLAIN, terminal_count(region->actions).text);
        add_time(&table, report, region->time, region->spread, terminal);
    }
    if (outside.actions) {
        table_text(&table, STYLE_FAINT, "(no marker)");
        table_text(&table, STYLE_PLAIN, terminal_count(outside.actions).text);
        add_time(&table, report, MAXIMUM(outside.time, 0), -1, terminal);
    }
    terminal_print(terminal, STYLE_STRONG, "By marker\n");
    table_flush(&table, terminal);
    if (left_out)
        terminal_print(terminal, STYLE_FAINT, "  and %s under 1%%; --json has them all\n",
                       terminal_counted(left_out, "marker").text);
    fputc('\n', terminal->out);
}

static int compare_costliest_first(const void *first, const void *second)
{
    const struct profile_action *a = first, *b = second;
    if (a->time.median != b->time.median)
        return a->time.median < b->time.median ? 1 : -1;
    return (a->event > b->event) - (a->event < b->event);
}

static void print_actions(struct report *report, const struct terminal *terminal)
{
    size_t count = report->profile.actions.count;
    struct profile_action *sorted =
        memory_copy(report->profile.actions.items, count * sizeof(*sorted));
    qsort(sorted, count, sizeof(*sorted), compare_costliest_first);
    struct table table = {.alignments = "rllrrrl", .indent = 2};
    TABLE_HEAD(&table, "EVENT", "CALL", "MARKER", "TIME", "SPREAD", "SHARE", "");
    double rest = 0;
    for (size_t i = 0; i < count; i++) {
        if (i >= SHOWN_ACTIONS) {
            rest += sorted[i].time.median;
            continue;
        }
        const struct call *call = event_call(report->capture, sorted[i].event);
        table_format(&table, STYLE_PLAIN, "%" PRIu64, sorted[i].event);
        table_text(&table, query_action_style(call->action), call->signature->name);
        table_text(&table, STYLE_PLAIN, path_of(report, sorted[i].event));
        add_time(&table, report, sorted[i].time.median, sorted[i].time.spread, terminal);
    }
    if (count > SHOWN_ACTIONS) {
        table_text(&table, STYLE_PLAIN, "");
        table_format(&table, STYLE_FAINT, "(%s)",
                     terminal_counted(count - SHOWN_ACTIONS, "other").text);
        table_text(&table, STYLE_PLAIN, "");
        add_time(&table, report, rest, -1, terminal);
    }
    terminal_print(terminal, STYLE_STRONG, "Costliest actions\n");
    table_flush(&table, terminal);
    fputc('\n', terminal->out);
    free(sorted);
}

static void report_print(void *result, const struct terminal *terminal)
{
    struct report *report = result;
    const struct profile *profile = &report->profile;
    terminal_print(terminal, STYLE_STRONG, "%.3f ms", profile->regions[MARKER_ROOT].time);
    terminal_print(terminal, STYLE_PLAIN, " in %s timed one by one; %.3f ms timed as a whole\n",
                   terminal_counted(profile->actions.count, "action").text, profile->whole.median);
    fputc('\n', terminal->out);
    if (report->tree.count)
        print_markers(report, terminal);
    if (profile->actions.count)
        print_actions(report, terminal);
    terminal_print(terminal, STYLE_FAINT, "Medians of %s on %s\n",
                   terminal_counted(profile->repeats, "replay").text, report->device.renderer);
    terminal_print(terminal, STYLE_FAINT, "Timing: %s\n", report->device.timing);
}

const struct query profile_query = {
    .usage.name = "profile",
    .usage.operands = "FILE",
    .usage.summary = "Show where the frame's time goes, by draw and by marker",
    .usage.details =
        "Replays the capture several times, after one replay to warm up, and gives each\n"
        "action's median time. The spread is the median distance from that median.\n"
        "Actions overlap when the frame runs as a whole, so their sum may be longer.\n",
    .usage.examples = "drawscope profile frame.dscap\n"
                      "drawscope profile frame.dscap --repeats 25 --csv times.csv\n",
    .usage.options = OPTION(REPEATS) | OPTION(CSV) | OPTION(TIMEOUT),
    .result_size = sizeof(struct report),
    .run = report_run,
    .release = report_release,
    .print = report_print,
    .json = report_json,
    .list = {"events", report_count, report_item},
    .encode = report_encode,
};
