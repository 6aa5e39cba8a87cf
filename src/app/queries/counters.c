#include <string.h>

#include "app/counter_set.h"
#include "app/query.h"
#include "app/table.h"
#include "counters/catalogue.h"

struct listing {
    const char *api;
    struct replay_device device;
    struct replay_catalogue catalogue;
    VECTOR(struct drawscope_counter) shown;
    bool in_full;
};

static bool listing_check(const struct options *options, struct error *error)
{
    return options_check_choice(options, OPTION_API, error);
}

static struct drawscope_counter describe_absentee(const struct counter_absentee *absentee)
{
    return (struct drawscope_counter){
        .name = absentee->name,
        .unit = "",
        .source = DRAWSCOPE_MEASURED,
        .description = absentee->meaning,
        .formula = "",
        .includes = "",
        .excludes = "",
        .relatives = "",
        .weight = "",
        .reason = absentee->reason,
        .nearest = absentee->nearest,
    };
}

static bool show_named(struct listing *listing, const char *name, struct error *error)
{
    uint32_t found = catalogue_find(&listing->catalogue, name, error);
    const struct counter_absentee *absentee = counter_absentee_find(name);
    if (found != UINT32_MAX)
        VECTOR_PUSH(&listing->shown, listing->catalogue.counters.items[found]);
    else if (absentee)
        VECTOR_PUSH(&listing->shown, describe_absentee(absentee));
    return found != UINT32_MAX || absentee;
}

// With no capture and no --api, the first API that has a driver.
static bool find_catalogue(struct listing *listing, struct document *document, const char *api,
                           struct error *error)
{
    static const char *const apis[] = {"opengl", "vulkan", "gles"};
    const char *wanted = document->capture ? capture_property(document->capture, "api") : api;
    if (api && strcmp(api, wanted))
        return FAIL(error, ERROR_USAGE, "%s is a capture of %s. Leave out it, or --api.",
                    document->name, wanted);
    struct error later;
    for (size_t i = 0; i < (wanted ? 1 : ARRAY_COUNT(apis)); i++) {
        listing->api = wanted ?: apis[i];
        if (worker_probe(document->worker, listing->api, &listing->device, i ? &later : error))
            return worker_catalogue(document->worker, listing->api, &listing->catalogue, error);
    }
    return false;
}

static bool listing_run(struct document *document, const struct options *options, void *result,
                        struct error *error)
{
    struct listing *listing = result;
    counter_names names = {0};
    bool worked = counter_set_split(&names, options->counters, "--counters", error) &&
                  find_catalogue(listing, document, options->api, error);
    listing->in_full = names.count;
    VECTOR_EACH(name, &names)
        worked = worked && show_named(listing, *name, error);
    counter_set_release(&names);
    if (!worked || listing->in_full)
        return worked;
    VECTOR_EACH(counter, &listing->catalogue.counters)
        VECTOR_PUSH(&listing->shown, *counter);
    for (const struct counter_absentee *absentee = counter_absentees; absentee->name; absentee++)
        if (catalogue_find(&listing->catalogue, absentee->name, &(struct error){0}) == UINT32_MAX)
            VECTOR_PUSH(&listing->shown, describe_absentee(absentee));
    return true;
}

static void listing_release(void *result)
{
    struct listing *listing = result;
    catalogue_release(&listing->catalogue);
    VECTOR_RELEASE(&listing->shown);
}

static json_t *listing_json(void *result)
{
    const struct listing *listing = result;
    json_t *interfaces = json_array();
    VECTOR_EACH(each, &listing->catalogue.interfaces)
        json_array_append_new(interfaces,
                              JSON_OBJECT_OF({"name", json_from_text(each->name)},
                                             {"state", json_from_text(each->state)},
                                             {"message", json_from_text(each->message)}));
    return JSON_OBJECT_OF({"api", json_from_text(listing->api)},
                          {"driver", query_device_json(&listing->device)},
                          {"interfaces", interfaces});
}

static size_t listing_count(const void *result)
{
    return ((const struct listing *)result)->shown.count;
}

static json_t *names_json(const char *text)
{
    json_t *list = json_array();
    for (size_t size; *text; text += size + !!text[size]) {
        size = strcspn(text, ",");
        json_array_append_new(list, json_from_sized_text(text, size));
    }
    return list;
}

static json_t *listing_item(void *result, size_t index)
{
    const struct drawscope_counter *counter = &((struct listing *)result)->shown.items[index];
    json_t *item = JSON_OBJECT_OF(
        {"name", json_from_text(counter->name)}, {"unit", json_from_text(counter->unit)},
        {"source", json_string(catalogue_source_name(counter->source))},
        {"available", json_boolean(counter->available)},
        {"description", json_from_text(counter->description)},
        {"formula", json_from_text(counter->formula)},
        {"includes", json_from_text(counter->includes)},
        {"excludes", json_from_text(counter->excludes)},
        {"relatives", names_json(counter->relatives)}, {"weight", json_from_text(counter->weight)});
    if (!counter->available)
        json_object_update_new(item, JSON_OBJECT_OF({"reason", json_from_text(counter->reason)},
                                                    {"nearest", json_from_text(counter->nearest)}));
    return item;
}

static void print_in_full(const struct drawscope_counter *counter, const struct terminal *terminal)
{
    const char *const lines[][2] = {
        {"", counter->description},
        {"Formula: ", counter->formula},
        {"Includes: ", counter->includes},
        {"Excludes: ", counter->excludes},
        {"Totals are weighted by: ", counter->weight},
        {"Relatives: ", counter->relatives},
        {"Not available here: ", counter->available ? "" : counter->reason},
        {"Nearest: ", counter->available ? "" : counter->nearest},
    };
    terminal_print(terminal, STYLE_STRONG, "%s", counter->name);
    terminal_print(terminal, STYLE_FAINT, *counter->unit ? "  %s, %s\n" : "  GPUPerfAPI's\n",
                   counter->unit, catalogue_source_name(counter->source));
    struct bytes text = {0};
    ARRAY_EACH(line, lines) {
        text.size = 0;
        bytes_print(&text, "%s%s", (*line)[0], (*line)[1]);
        if (*(*line)[1])
            terminal_wrap(terminal, STYLE_PLAIN, 2, (const char *)text.data);
    }
    bytes_release(&text);
    fputc('\n', terminal->out);
}

static void print_table(const struct listing *listing, const struct terminal *terminal)
{
    struct table table = {.alignments = "lllw", .indent = 2};
    struct bytes absent = {0};
    TABLE_HEAD(&table, "COUNTER", "UNIT", "SOURCE", "");
    VECTOR_EACH(counter, &listing->catalogue.counters) {
        const char *stop = strstr(counter->description, ". ");
        if (!counter->available) {
            bytes_print(&absent, "%s%s",
                        absent.size ? ", " : "Not available here: ", counter->name);
            continue;
        }
        table_text(&table, STYLE_STRONG, counter->name);
        table_text(&table, STYLE_PLAIN, counter->unit);
        table_text(&table, STYLE_FAINT, catalogue_source_name(counter->source));
        table_format(&table, STYLE_PLAIN, "%.*s",
                     stop ? (int)(stop + 1 - counter->description) : INT32_MAX,
                     counter->description);
    }
    table_flush(&table, terminal);
    fputc('\n', terminal->out);
    if (absent.size)
        terminal_wrap(terminal, STYLE_WARNING, 0, (const char *)absent.data);
    VECTOR_EACH(each, &listing->catalogue.interfaces) {
        terminal_print(terminal, STYLE_PLAIN, "%s\n", each->name);
        terminal_wrap(terminal, STYLE_FAINT, 2, each->message);
    }
    fputc('\n', terminal->out);
    terminal_wrap(
        terminal, STYLE_FAINT, 0,
        "--counters NAME explains any of them, and GPUPerfAPI's too, such as TexUnitBusy.");
    bytes_release(&absent);
}

static void listing_print(void *result, const struct terminal *terminal)
{
    const struct listing *listing = result;
    terminal_print(terminal, STYLE_STRONG, "%s on %s\n", listing->api, listing->device.renderer);
    fputc('\n', terminal->out);
    if (!listing->in_full)
        print_table(listing, terminal);
    for (size_t i = 0; listing->in_full && i < listing->shown.count; i++)
        print_in_full(&listing->shown.items[i], terminal);
}

const struct query counters_query = {
    .usage.name = "counters",
    .usage.operands = "[FILE]",
    .usage.summary = "List what the profiler can measure here, and explain each counter",
    .usage.details = "With a capture, those of its API. With none, those of --api, or else of the\n"
                     "first of OpenGL, Vulkan and GLES that has a driver.\n",
    .usage.examples = "drawscope counters frame.dscap\n"
                      "drawscope counters --api vulkan --counters SamplesPassed,TexUnitBusy\n",
    .usage.options = OPTIONS(OPTION_API, OPTION_COUNTERS, OPTION_TIMEOUT),
    .capture = CAPTURE_OPTIONAL,
    .check = listing_check,
    .result_size = sizeof(struct listing),
    .run = listing_run,
    .release = listing_release,
    .print = listing_print,
    .json = listing_json,
    .list = {"counters", listing_count, listing_item},
};
