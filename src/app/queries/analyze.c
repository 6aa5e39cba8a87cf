#include <inttypes.h>
#include <math.h>

#include "analysis/advice.h"
#include "analysis/bottlenecks.h"
#include "analysis/naming.h"
#include "analysis/overview.h"
#include "analysis/profiler.h"
#include "app/query.h"
#include "base/map.h"
#include "capture/event.h"

enum {
    SHOWN_BOTTLENECKS = 8,
    SHOWN_OF_A_KIND = 3,
    SHOWN_EVENTS = 4,
};

static const char *const part_names[SHARE_COUNT] = {"driver",  "vertex", "fragment",
                                                    "texture", "fill",   "blend"};

struct analysis {
    const struct markers *markers;
    const replay_resources *resources;
    struct replay_device device;
    struct profile profile;
    struct overview overview;
    struct reading total;
    struct bottlenecks bottlenecks;
    struct advice_list advice;
    size_t shown;
};

static bool analysis_run(struct document *document, const struct options *options, void *result,
                         struct error *error)
{
    struct analysis *analysis = result;
    struct profile *profile = &analysis->profile;
    analysis->markers = document_markers(document, error);
    if (!analysis->markers || !profile_open(profile, document->capture, document->worker, error))
        return false;
    bottlenecks_choose_counters(profile);
    if (!profiler_run(&profile, 1,
                      &(struct profiler_settings){options->repeats, document->progress}, error) ||
        !document_device(document, &analysis->device, error) ||
        !(analysis->resources = document_resources(document, error)))
        return false;
    analysis->shown = options->top ?: SHOWN_BOTTLENECKS;
    analysis->overview = overview_of(document->capture);
    analysis->total =
        profile_total(profile, COUNTER_GPUTime, profile->all_rows.items, profile->all_rows.count);
    bottlenecks_find(&analysis->bottlenecks, profile);
    advice_find(&analysis->advice, profile, analysis->resources);
    return true;
}

static void analysis_release(void *result)
{
    struct analysis *analysis = result;
    profile_release(&analysis->profile);
    bottlenecks_release(&analysis->bottlenecks);
    advice_release(&analysis->advice);
}

static json_t *bottleneck_json(const struct analysis *analysis, const struct bottleneck *found)
{
    struct bytes path = {0};
    json_t *shares = json_object();
    for (enum share share = 0; share < SHARE_COUNT && !isnan(found->parts[share].value); share++)
        json_object_set_new(shares, part_names[share],
                            json_from_measure(100 * found->parts[share].value / found->time.value));
    json_t *object = JSON_OBJECT_OF(
        {"event", json_from_unsigned(found->event)},
        {"bound", json_string(bound_names[found->bound])},
        {"evidence", json_from_text(found->evidence)}, {"clear", json_boolean(found->is_clear)},
        {"actions", json_from_unsigned(found->actions)},
        {"ms", json_from_measure(found->time.value)},
        {"spread", json_from_measure(found->time.spread)}, {"shares", shares},
        {"shader", query_resource_json(found->shader)},
        {"marker", json_from_text(markers_path(analysis->markers,
                                               analysis->markers->of_event[found->event], &path))});
    bytes_release(&path);
    return object;
}

static json_t *advice_json(const struct advice *advice)
{
    json_t *events = json_array();
    for (size_t i = 0; i < MINIMUM(advice->count, ADVICE_EVENT_LIMIT); i++)
        json_array_append_new(events, json_from_unsigned(advice->events[i]));
    return JSON_OBJECT_OF({"kind", json_string(advice->kind)},
                          {"message", json_from_text(advice->message)},
                          {"count", json_from_unsigned(advice->count)}, {"events", events},
                          {"resource", query_resource_json(advice->resource)},
                          {"ms", json_from_measure(advice->milliseconds)});
}

static json_t *analysis_json(void *result)
{
    const struct analysis *analysis = result;
    const struct bottlenecks *found = &analysis->bottlenecks;
    json_t *bottlenecks = json_array(), *advice = json_array();
    VECTOR_EACH(each, &found->all)
        json_array_append_new(bottlenecks, bottleneck_json(analysis, each));
    VECTOR_EACH(each, &analysis->advice.all)
        json_array_append_new(advice, advice_json(each));
    return JSON_OBJECT_OF(
        {"actions", json_from_actions(analysis->overview.actions)},
        {"frame", JSON_OBJECT_OF({"bound", json_string(found->side)},
                                 {"cpu_ms", json_from_measure(found->cpu_milliseconds)},
                                 {"gpu_ms", json_from_measure(found->gpu_milliseconds)},
                                 {"evidence", json_from_text(found->evidence)})},
        {"bottlenecks", bottlenecks}, {"advice", advice},
        {"warnings", json_from_lines(&analysis->profile.warnings)},
        {"driver", query_device_json(&analysis->device)});
}

static void print_place(const struct analysis *analysis, const struct bottleneck *found,
                        const struct terminal *terminal)
{
    struct bytes text = {0}, name = {0};
    uint32_t marker = analysis->markers->of_event[found->event];
    if (marker != MARKER_ROOT)
        bytes_print(&text, "in %s%s", markers_path(analysis->markers, marker, &name),
                    found->shader ? ", " : "");
    if (found->shader)
        bytes_print(&text, "with %s", naming_describe(analysis->resources, found->shader, &name));
    if (text.size)
        terminal_wrap(terminal, STYLE_PLAIN, 11, (const char *)text.data);
    bytes_release(&text);
    bytes_release(&name);
}

static void print_heading(const struct analysis *analysis, const struct bottleneck *found,
                          const struct terminal *terminal)
{
    const struct call *call = event_call(analysis->profile.capture, found->event);
    terminal_print(terminal, STYLE_WARNING, "  %-8s", bound_names[found->bound]);
    terminal_print(terminal, STYLE_STRONG, " %.3f ms", found->time.value);
    if (!found->actions) {
        terminal_print(terminal, STYLE_PLAIN, "  the program's own time\n");
        terminal_print(terminal, STYLE_PLAIN,
                       "           The longest stretch ends with event %" PRIu64 " (%s).\n",
                       found->event, call->signature->name);
        return;
    }
    terminal_print(terminal, STYLE_PLAIN, " (%.0f%%)  ",
                   100 * found->time.value / analysis->total.value);
    if (found->actions > 1)
        terminal_print(terminal, STYLE_PLAIN, "%s %s%s, such as ", text_count(found->actions).text,
                       call->action == ACTION_COPY ? "copie" : action_name(call->action),
                       call->action == ACTION_DISPATCH ? "es" : "s");
    terminal_print(terminal, STYLE_PLAIN, "event %" PRIu64, found->event);
    if (found->actions == 1)
        terminal_print(terminal, query_action_style(call->action), " %s", call->signature->name);
    fputc('\n', terminal->out);
    print_place(analysis, found, terminal);
}

static void print_bottlenecks(const struct analysis *analysis, const struct terminal *terminal)
{
    const struct bottlenecks *all = &analysis->bottlenecks;
    size_t shown = MINIMUM(all->all.count, analysis->shown);
    if (shown)
        terminal_print(terminal, STYLE_STRONG, "What holds it back\n");
    for (size_t i = 0; i < shown; i++) {
        const struct bottleneck *found = &all->all.items[i];
        print_heading(analysis, found, terminal);
        if (found->actions)
            terminal_wrap(terminal, STYLE_PLAIN, 11, found->evidence);
        if (isnan(found->parts[0].value))
            continue;
        fputs("           ", terminal->out);
        for (enum share share = 0; share < SHARE_BLEND; share++)
            terminal_print(terminal, STYLE_FAINT, "%s%s %.0f%%", share ? ", " : "",
                           part_names[share], 100 * found->parts[share].value / found->time.value);
        fputc('\n', terminal->out);
    }
    if (all->all.count > shown)
        terminal_print(terminal, STYLE_FAINT, "  and %s; --top shows more\n",
                       terminal_counted(all->all.count - shown, "other").text);
    if (shown)
        fputc('\n', terminal->out);
}

static void print_advice(const struct analysis *analysis, const struct terminal *terminal)
{
    const struct advice_list *list = &analysis->advice;
    struct map seen = {0}; // how many of each kind, by the address of its name
    size_t left_out = 0;
    terminal_print(terminal, STYLE_STRONG, list->all.count ? "Advice\n" : "No advice.\n");
    VECTOR_EACH(advice, &list->all) {
        size_t earlier = map_number_of(map_get(&seen, (uintptr_t)advice->kind) ?: map_number(0));
        map_set(&seen, (uintptr_t)advice->kind, map_number(earlier + 1));
        if (earlier >= SHOWN_OF_A_KIND) {
            left_out++;
            continue;
        }
        terminal_print(terminal, STYLE_ACCENT, "  %s", advice->kind);
        terminal_print(terminal, STYLE_FAINT, "  %.3f ms in event%s", advice->milliseconds,
                       text_plural(advice->count));
        for (size_t i = 0; i < MINIMUM(advice->count, SHOWN_EVENTS); i++)
            terminal_print(terminal, STYLE_FAINT, "%s %" PRIu64, i ? "," : "", advice->events[i]);
        terminal_print(terminal, STYLE_FAINT, "%s\n",
                       advice->count > SHOWN_EVENTS ? " and more" : "");
        terminal_wrap(terminal, STYLE_PLAIN, 4, advice->message);
    }
    if (left_out)
        terminal_print(terminal, STYLE_FAINT,
                       "  and %zu more of those kinds; --json has them all\n", left_out);
    fputc('\n', terminal->out);
    map_release(&seen);
}

static void analysis_print(void *result, const struct terminal *terminal)
{
    const struct analysis *analysis = result;
    const struct bottlenecks *found = &analysis->bottlenecks;
    terminal_print(terminal, STYLE_STRONG, "%s",
                   *found->side == 'c'   ? "CPU-bound"
                   : *found->side == 'g' ? "GPU-bound"
                                         : "Neither side is clearly the longer");
    terminal_print(terminal, STYLE_PLAIN, ": %.2f ms on the CPU, %.2f ms on the GPU\n",
                   found->cpu_milliseconds, found->gpu_milliseconds);
    terminal_wrap(terminal, STYLE_PLAIN, 2, found->evidence);
    terminal_print(terminal, STYLE_PLAIN, "  Actions:");
    for (enum action action = ACTION_DRAW; action < ACTION_COUNT; action++)
        terminal_print(terminal, STYLE_PLAIN, "%s %s %s", action == ACTION_DRAW ? "" : ",",
                       action_name(action), text_count(analysis->overview.actions[action]).text);
    fputs("\n\n", terminal->out);
    print_bottlenecks(analysis, terminal);
    print_advice(analysis, terminal);
    query_print_method(&analysis->profile, &analysis->device, terminal);
}

const struct query analyze_query = {
    .usage.name = "analyze",
    .usage.operands = "FILE",
    .usage.summary = "Say what limits the frame and each costly draw, and what to change",
    .usage.details =
        "Times the capture again with parts of its work taken away: pixels, fragment\n"
        "shading, textures and blending. What saves the most is the bottleneck. The answer\n"
        "holds for the driver that replays, which is named at the end.\n",
    .usage.examples = "drawscope analyze frame.dscap\n",
    .usage.options = OPTIONS(OPTION_TOP, OPTION_REPEATS, QUERY_REPLAYS),
    .pace = PACE_MEASURING,
    .result_size = sizeof(struct analysis),
    .run = analysis_run,
    .release = analysis_release,
    .print = analysis_print,
    .json = analysis_json,
};
