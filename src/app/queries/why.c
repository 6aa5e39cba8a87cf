#include "analysis/pixels/why.h"

#include <inttypes.h>

#include "app/query.h"
#include "app/suggestion.h"
#include "capture/event.h"

struct explanation {
    uint64_t event;
    const char *file, *call;
    struct verdict verdict;
};

static bool explanation_check(const struct options *options, struct error *error)
{
    return options->given[OPTION_EVENT] ||
           FAIL(error, ERROR_USAGE, "Say which draw, with --event. `drawscope events` lists them.");
}

static bool explanation_run(struct document *document, const struct options *options, void *result,
                            struct error *error)
{
    struct explanation *explanation = result;
    if (!document_find_event(document, options, &explanation->event, error))
        return false;
    const struct call *call = event_call(document->capture, explanation->event);
    explanation->file = document->name;
    explanation->call = call->signature->name;
    if (call->action != ACTION_DRAW)
        return FAIL(error, ERROR_NO_SUCH_EVENT,
                    "Event %" PRIu64 " (%s) is no draw. `drawscope events` lists those.",
                    explanation->event, explanation->call);
    return why_find(&explanation->verdict, document->worker, explanation->event, error);
}

static void explanation_release(void *result)
{
    bytes_release(&((struct explanation *)result)->verdict.message);
}

static json_t *explanation_json(void *result)
{
    const struct explanation *explanation = result;
    const struct verdict *verdict = &explanation->verdict;
    return JSON_OBJECT_OF(
        {"event", json_from_unsigned(explanation->event)},
        {"visible", json_boolean(!verdict->cause)},
        {"cause", verdict->cause ? json_string(verdict_cause_name(verdict->cause)) : json_null()},
        {"message", json_from_text((const char *)verdict->message.data)},
        {"other_event", query_resource_json(verdict->other_event)},
        {"layer", verdict->layer ? json_integer(verdict->layer) : json_null()},
        {"pixel", verdict->has_pixel ? json_pack("[II]", (json_int_t)verdict->pixel.x,
                                                 (json_int_t)verdict->pixel.y)
                                     : json_null()});
}

static void explanation_print(void *result, const struct terminal *terminal)
{
    const struct explanation *explanation = result;
    const struct verdict *verdict = &explanation->verdict;
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64 " (%s) ", explanation->event,
                   explanation->call);
    terminal_print(terminal, verdict->cause ? STYLE_BAD : STYLE_GOOD,
                   verdict->cause ? "shows nothing: %s\n" : "is visible%s\n",
                   verdict_cause_name(verdict->cause));
    terminal_wrap(terminal, STYLE_PLAIN, 2, (const char *)verdict->message.data);
    char layer[24] = "";
    if (verdict->layer)
        (void)snprintf(layer, sizeof(layer), " --layer %" PRIu32, verdict->layer);
    if (verdict->cause && verdict->has_pixel)
        suggestion_print(terminal, "For more: ", "history", explanation->file,
                         "--event %" PRIu64 " --pixel %" PRIu32 ",%" PRIu32 "%s",
                         MAXIMUM(explanation->event, verdict->other_event), verdict->pixel.x,
                         verdict->pixel.y, layer);
    else if (verdict->cause)
        suggestion_print(terminal, "For more: ",
                         verdict->cause >= CAUSE_NO_VERTICES && verdict->cause <= CAUSE_TOO_SMALL &&
                                 verdict->cause != CAUSE_EMPTY_VIEWPORT
                             ? "mesh"
                             : "state",
                         explanation->file, "--event %" PRIu64, explanation->event);
}

const struct query why_query = {
    .usage.name = "why",
    .usage.operands = "FILE --event E",
    .usage.summary = "Say why a draw shows nothing",
    .usage.details =
        "Follows the draw down the pipeline, and on until its target is next used, and\n"
        "names the first thing that keeps all of it from showing.\n",
    .usage.examples = "drawscope why frame.dscap --event 120\n"
                      "drawscope why frame.dscap --event 120 --edit state@120:cull=none\n",
    .usage.options = OPTIONS(OPTION_EVENT, QUERY_REPLAYS),
    .check = explanation_check,
    .result_size = sizeof(struct explanation),
    .run = explanation_run,
    .release = explanation_release,
    .print = explanation_print,
    .json = explanation_json,
};
