// `drawscope check`.
#include <inttypes.h>

#include "app/debug/report.h"
#include "app/suggestion.h"
#include "replay/mesh.h"

struct inspection {
    const char *file;
    struct check check;
};

static bool check_run(struct document *document, const struct options *options, void *result,
                      struct error *error)
{
    struct inspection *inspection = result;
    struct shading *shading = session_shading(document);
    struct check_settings settings = {.seconds = options->budget,
                                      .is_exhaustive = options->given[OPTION_ALL],
                                      .step_limit = options->step_limit,
                                      .seed = options->seed,
                                      .report = document->progress};
    inspection->file = document->name;
    uint32_t stages;
    if (options->given[OPTION_EVENT] &&
        (!document_find_event(document, options, &settings.first_event, error) ||
         !shading_stages(shading, settings.first_event, &stages, error)))
        return false;
    settings.last_event = settings.first_event;
    return check_capture(&inspection->check, shading, &settings, error);
}

static const struct check *check_of(const void *result)
{
    return &((const struct inspection *)result)->check;
}

static void check_query_release(void *result)
{
    check_release(&((struct inspection *)result)->check);
}

static bool check_passed(const void *result)
{
    return !check_of(result)->findings.count;
}

static json_t *add_origin(json_t *object, uint64_t event, enum edit_stage stage, uint64_t events)
{
    json_object_update_new(object, JSON_OBJECT_OF({"event", json_from_unsigned(event)},
                                                  {"stage", json_string(mesh_stage_name(stage))},
                                                  {"events", json_from_unsigned(events)}));
    return object;
}

static json_t *check_json(void *result)
{
    const struct check *check = check_of(result);
    json_t *findings = json_array(), *omissions = json_array();
    VECTOR_EACH(each, &check->findings)
        json_array_append_new(findings, add_origin(report_finding_json(each), each->event,
                                                   each->stage, each->events));
    VECTOR_EACH(each, &check->omissions)
        json_array_append_new(omissions, add_origin(json_from_error(&each->error), each->event,
                                                    each->stage, each->events));
    return JSON_OBJECT_OF({"findings", findings}, {"omissions", omissions},
                          {"actions", json_from_unsigned(check->actions)},
                          {"fixed", json_from_unsigned(check->fixed)},
                          {"unvisited", json_from_unsigned(check->unvisited)},
                          {"sampled", json_from_unsigned(check->sampled)},
                          {"threads", json_from_unsigned(check->threads)});
}

static void print_origin(uint64_t event, enum edit_stage stage, uint64_t events,
                         const struct terminal *terminal)
{
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64, event);
    if (events > 1)
        terminal_print(terminal, STYLE_PLAIN, " and %s more", text_count(events - 1).text);
    terminal_print(terminal, STYLE_PLAIN, ", %s shader: ", mesh_stage_name(stage));
}

static void print_finding(const char *file, const struct check_finding *finding,
                          const struct terminal *terminal)
{
    print_origin(finding->event, finding->stage, finding->events, terminal);
    report_print_finding(finding, terminal);
    if (finding->place.has_subject) {
        struct bytes words = {0};
        selection_print(finding->stage, &finding->place.subject, &words);
        bytes_print(&words, "%s", finding->passes_over_source ? " --bytecode" : "");
        suggestion_print(terminal, "  ", "debug", file, "--event %" PRIu64 "%s", finding->event,
                         words.data);
        bytes_release(&words);
    }
    fputc('\n', terminal->out);
}

static void check_print(void *result, const struct terminal *terminal)
{
    const struct inspection *inspection = result;
    const struct check *check = &inspection->check;
    VECTOR_EACH(finding, &check->findings)
        print_finding(inspection->file, finding, terminal);
    VECTOR_EACH(each, &check->omissions) {
        print_origin(each->event, each->stage, each->events, terminal);
        terminal_print(terminal, STYLE_WARNING, "not checked to its end\n");
        terminal_wrap(terminal, STYLE_PLAIN, 2, each->error.message);
        fputc('\n', terminal->out);
    }
    terminal_print(terminal, check->findings.count ? STYLE_BAD : STYLE_GOOD, "%s",
                   check->findings.count ? terminal_counted(check->findings.count, "finding").text
                                         : "No findings");
    terminal_print(
        terminal, STYLE_PLAIN, " in %s, from %s.\n",
        terminal_counted(check->threads, "thread").text,
        terminal_counted(check->actions - check->fixed - check->unvisited, "action").text);
    if (check->fixed)
        terminal_print(terminal, STYLE_FAINT, "%s had no shader.\n",
                       terminal_counted(check->fixed, "draw").text);
    if (check->sampled)
        terminal_print(terminal, STYLE_WARNING,
                       "Only a sample of threads was run for %s. --all runs every one.\n",
                       terminal_counted(check->sampled, "action").text);
    if (check->unvisited)
        terminal_print(terminal, STYLE_WARNING, "There was no time for %s. --budget gives more.\n",
                       terminal_counted(check->unvisited, "action").text);
}

const struct query check_query = {
    .usage.name = "check",
    .usage.operands = "FILE",
    .usage.filters_by_event = true,
    .usage.summary = "Look for races, NaNs and other mistakes in every shader",
    .usage.details =
        "Runs each draw and dispatch in the interpreter, and finds what a GPU hides: data\n"
        "races, NaNs and infinities, access out of bounds, uninitialised reads, and\n"
        "barriers in divergent flow. Exits with 1 if it finds any.\n",
    .usage.examples = "drawscope check frame.dscap\n"
                      "drawscope check frame.dscap --event 9 --all\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_ALL, OPTION_BUDGET, OPTION_SEED,
                             OPTION_STEP_LIMIT, QUERY_REPLAYS),
    .pace = PACE_LENGTHY,
    .result_size = sizeof(struct inspection),
    .run = check_run,
    .release = check_query_release,
    .passed = check_passed,
    .print = check_print,
    .json = check_json,
};
