#include "app/query.h"

#include <string.h>

#include "calls/print.h"
#include "capture/event.h"

extern const struct query info_query, trace_query, events_query, stack_query, resources_query,
    usage_query, state_query, image_query, texels_query, buffer_query, mesh_query, history_query,
    why_query, diff_query, messages_query, verify_query, counters_query, profile_query,
    analyze_query, doctor_query, debug_query, step_query, values_query, heat_query, check_query,
    invocations_query;

const struct query *const query_table[] = {
    &info_query,        &trace_query,   &events_query,   &stack_query,   &resources_query,
    &usage_query,       &state_query,   &image_query,    &texels_query,  &buffer_query,
    &mesh_query,        &history_query, &why_query,      &diff_query,    &messages_query,
    &debug_query,       &step_query,    &values_query,   &check_query,   &heat_query,
    &invocations_query, &verify_query,  &counters_query, &profile_query, &analyze_query,
    &doctor_query,      NULL,
};

const struct query *query_find(const char *name)
{
    const struct query *const *query = query_table;
    while (*query && strcmp((*query)->usage.name, name))
        query++;
    return *query;
}

bool query_will_replay(const struct query *query, const struct options *options)
{
    return options_include(query->usage.options, OPTION_TIMEOUT) && !options->given[OPTION_STORED];
}

static void print_list(const struct query_list *list, const char *before, void *result, FILE *out)
{
    if (!list->key)
        return;
    fprintf(out, "%s\"%s\": [", before, list->key);
    size_t count = list->count(result);
    for (size_t i = 0; i < count && !ferror(out); i++) {
        fputs(i ? ",\n" : "\n", out);
        json_print(out, list->item(result, i), 0);
    }
    fputs(count ? "\n]" : "]", out);
}

void query_print_json(const struct query *query, void *result, FILE *out)
{
    fputc('{', out);
    if (query->json)
        json_print(out, query->json(result), JSON_EMBED);
    print_list(&query->list, query->json ? ", " : "", result, out);
    ARRAY_EACH(list, query->more_lists)
        print_list(list, ", ", result, out);
    fputs("}\n", out);
}

json_t *query_device_json(const struct replay_device *device)
{
    return JSON_OBJECT_OF({"vendor", json_from_text(device->vendor)},
                          {"renderer", json_from_text(device->renderer)},
                          {"version", json_from_text(device->version)});
}

json_t *query_event_json(const struct capture *capture, const struct markers *markers,
                         uint64_t event)
{
    const struct call *call = event_call(capture, event);
    struct bytes path = {0};
    json_t *marker = json_from_text(markers_path(markers, markers->of_event[event], &path));
    bytes_release(&path);
    json_t *object = JSON_OBJECT_OF(
        {"id", json_from_unsigned(event)}, {"kind", json_string(action_name(call->action))},
        {"call", json_string(call->signature->name)}, {"marker", marker});
    if (call->error) {
        struct bytes name = {0};
        print_raised(&name, call);
        json_object_set_new(object, "error", json_from_text((const char *)name.data));
        bytes_release(&name);
    }
    return object;
}

enum style query_action_style(enum action action)
{
    static const enum style styles[ACTION_COUNT] = {
        [ACTION_DRAW] = STYLE_GOOD,        [ACTION_CLEAR] = STYLE_ACCENT,
        [ACTION_DISPATCH] = STYLE_WARNING, [ACTION_COPY] = STYLE_ACCENT,
        [ACTION_PRESENT] = STYLE_STRONG,
    };
    return styles[action];
}

json_t *query_resource_json(uint64_t id)
{
    return id ? json_from_unsigned(id) : json_null();
}

void query_print_method(const struct profile *profile, const struct replay_device *device,
                        const struct terminal *terminal)
{
    const char *line = (const char *)profile->warnings.data;
    for (const char *end; line && (end = strchr(line, '\n')); line = end + 1)
        terminal_print(terminal, STYLE_WARNING, "%.*s\n", (int)(end - line), line);
    terminal_print(terminal, STYLE_FAINT, "%s pass%s on %s\n", text_count(profile->passes).text,
                   profile->passes == 1 ? "" : "es", device->renderer);
    if (!profile->whole.runs)
        return;
    struct bytes text = {0};
    bytes_print(&text, "Times are medians of %s: %s",
                terminal_counted(profile->whole.runs, "replay").text, device->timing);
    if (profile_finish_cost(profile) > 0)
        bytes_print(&text, " (%.0f us)", 1000 * profile_finish_cost(profile));
    terminal_wrap(terminal, STYLE_FAINT, 0, (const char *)text.data);
    bytes_release(&text);
}
