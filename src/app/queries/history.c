#include "analysis/pixels/history.h"

#include <inttypes.h>
#include <string.h>

#include "app/queries/picture_request.h"
#include "app/table.h"
#include "capture/event.h"

enum {
    SHOWN_FRAGMENTS = 8
};

struct chronicle {
    const struct capture *capture;
    const struct markers *markers;
    struct history_question question;
    struct history history;
};

static bool chronicle_check(const struct options *options, struct error *error)
{
    if (!options->given[OPTION_PIXEL])
        return FAIL(error, ERROR_USAGE, "Say which pixel, with --pixel X,Y.");
    return picture_request_check(options, error);
}

static bool chronicle_run(struct document *document, const struct options *options, void *result,
                          struct error *error)
{
    struct chronicle *chronicle = result;
    struct picture_request request = {0};
    chronicle->capture = document->capture;
    chronicle->question.with_fragments = true;
    if (!(chronicle->markers = document_markers(document, error)) ||
        !picture_request_make(document, options, &request, error))
        return false;
    request.question.region = (struct region){options->pixel[0], options->pixel[1], 1, 1};
    chronicle->question.image = request.question;
    return history_find(&chronicle->history, document->worker, &chronicle->question, error);
}

static void chronicle_release(void *result)
{
    history_release(&((struct chronicle *)result)->history);
}

static json_t *values_json(const double values[4])
{
    json_t *list = json_array();
    for (size_t i = 0; i < 4; i++)
        json_array_append_new(list, json_from_real(values[i]));
    return list;
}

static json_t *texel_json(const struct texel *texel)
{
    return texel->is_defined ? values_json(texel->values) : json_null();
}

static json_t *change_json(const struct texel texels[2])
{
    if (!texels[0].is_defined || !texels[1].is_defined)
        return json_null();
    return JSON_OBJECT_OF({"before", json_from_real(texels[0].values[0])},
                          {"after", json_from_real(texels[1].values[0])});
}

static void add_verdict(json_t *object, enum test failed)
{
    json_object_set_new(object, "passed", json_boolean(failed == TEST_NONE));
    json_object_set_new(object, "failed",
                        failed == TEST_NONE ? json_null() : json_string(probing_test_name(failed)));
}

static json_t *fragment_json(const struct fragment *fragment)
{
    json_t *object = JSON_OBJECT_OF(
        {"primitive", fragment->primitive < 0 ? json_null() : json_integer(fragment->primitive)},
        {"back", json_boolean(fragment->is_back)}, {"depth", json_from_real(fragment->depth)},
        {"output", fragment->has_color ? values_json(fragment->color) : json_null()});
    add_verdict(object, fragment->failed);
    return object;
}

static json_t *chronicle_json(void *result)
{
    const struct chronicle *chronicle = result;
    const struct history *history = &chronicle->history;
    struct region pixel = chronicle->question.image.region;
    return JSON_OBJECT_OF({"pixel", json_pack("[II]", (json_int_t)pixel.x, (json_int_t)pixel.y)},
                          {"resource", query_resource_json(history->facts.place.resource)},
                          {"format", json_from_text(history->value.format)},
                          {"value", texel_json(&history->value)});
}

static size_t chronicle_count(const void *result)
{
    return ((const struct chronicle *)result)->history.entries.count;
}

static json_t *chronicle_item(void *result, size_t index)
{
    const struct chronicle *chronicle = result;
    const struct history_entry *entry = &chronicle->history.entries.items[index];
    const struct call *call = event_call(chronicle->capture, entry->event);
    struct bytes path = {0};
    json_t *fragments = json_array();
    VECTOR_EACH(fragment, &entry->fragments)
        json_array_append_new(fragments, fragment_json(fragment));
    json_t *item = JSON_OBJECT_OF(
        {"event", json_from_unsigned(entry->event)}, {"call", json_string(call->signature->name)},
        {"marker", json_from_text(markers_path(
                       chronicle->markers, chronicle->markers->of_event[entry->event], &path))});
    if (entry->part)
        json_object_set_new(item, "part", json_integer(entry->part));
    add_verdict(item, entry->failed);
    json_object_update_new(item, JSON_OBJECT_OF({"masked", json_boolean(entry->is_masked)},
                                                {"before", texel_json(&entry->before)},
                                                {"after", texel_json(&entry->after)},
                                                {"depth", change_json(entry->depth)},
                                                {"stencil", change_json(entry->stencil)},
                                                {"fragments", fragments}));
    bytes_release(&path);
    return item;
}

static struct phrase values_text(const double *values, uint32_t channels)
{
    struct phrase phrase = {""};
    for (size_t i = 0, size = 0; i < MINIMUM(channels, 4); i++, size = strlen(phrase.text))
        (void)snprintf(phrase.text + size, sizeof(phrase.text) - size,
                       values[i] > 0 && values[i] < 1 && channels > 1 ? "%s%.3f" : "%s%.9g",
                       i ? " " : "", values[i]);
    return phrase;
}

static struct phrase texel_text(const struct texel *texel)
{
    return texel->is_defined ? values_text(texel->values, texel->channels)
                             : (struct phrase){"undefined"};
}

static void add_result(struct table *table, enum test failed, bool is_masked)
{
    if (failed == TEST_NONE)
        table_text(table, is_masked ? STYLE_WARNING : STYLE_GOOD, is_masked ? "masked" : "passed");
    else
        table_format(table, STYLE_BAD, "failed %s", probing_test_name(failed));
}

static void add_fragments(struct table *table, const struct history_entry *entry)
{
    size_t count = entry->fragments.count, shown = MINIMUM(count, SHOWN_FRAGMENTS);
    // One that passed and is simply written says no more than its event does.
    if (count == 1 && entry->failed == TEST_NONE && !entry->blends && !entry->is_masked)
        return;
    for (size_t i = 0; i < shown; i++) {
        const struct fragment *fragment = &entry->fragments.items[i];
        table_text(table, STYLE_PLAIN, "");
        table_format(table, STYLE_FAINT,
                     fragment->primitive < 0 ? "  fragment" : "  primitive %" PRId64,
                     fragment->primitive);
        table_text(table, STYLE_FAINT,
                   i + 1 == shown && count > shown ? "(and more; --json has them)" : "");
        add_result(table, fragment->failed, false);
        table_format(table, STYLE_FAINT, "%s%s", fragment->has_color ? "outputs " : "",
                     fragment->has_color ? values_text(fragment->color, 4).text : "");
        table_format(table, STYLE_FAINT, "at %.6g", fragment->depth);
        table_text(table, STYLE_PLAIN, "");
    }
}

static void chronicle_print(void *result, const struct terminal *terminal)
{
    const struct chronicle *chronicle = result;
    const struct history *history = &chronicle->history;
    const struct image_question *image = &chronicle->question.image;
    terminal_print(terminal, STYLE_STRONG, "Pixel %" PRIu32 ",%" PRIu32, image->region.x,
                   image->region.y);
    terminal_print(terminal, STYLE_PLAIN,
                   " of resource %" PRIu64 " (%s) is %s after event %" PRIu64 "\n",
                   history->facts.place.resource, history->value.format,
                   texel_text(&history->value).text, image->moment.event);
    if (!history->entries.count) {
        terminal_print(terminal, STYLE_PLAIN,
                       "No event touches it: it was so before the capture.\n");
        return;
    }
    terminal_print(terminal, STYLE_FAINT, "It was %s before event %" PRIu64 "\n",
                   texel_text(&history->entries.items[0].before).text,
                   history->entries.items[0].event);
    fputc('\n', terminal->out);
    struct bytes path = {0};
    struct table table = {.alignments = "rlllllr", .indent = 2};
    TABLE_HEAD(&table, "EVENT", "CALL", "MARKER", "RESULT", "VALUE AFTER", "DEPTH", "STENCIL");
    VECTOR_EACH(entry, &history->entries) {
        const struct call *call = event_call(chronicle->capture, entry->event);
        table_format(&table, STYLE_PLAIN, "%" PRIu64, entry->event);
        table_format(&table, query_action_style(call->action),
                     entry->part ? "%s, part %" PRIu32 : "%s", call->signature->name, entry->part);
        table_text(
            &table, STYLE_PLAIN,
            markers_path(chronicle->markers, chronicle->markers->of_event[entry->event], &path));
        add_result(&table, entry->failed, entry->is_masked);
        table_text(&table,
                   texel_is_same(&entry->before, &entry->after) ? STYLE_FAINT : STYLE_STRONG,
                   texel_text(&entry->after).text);
        if (entry->depth[1].is_defined)
            table_format(&table, STYLE_PLAIN, "%.6g", entry->depth[1].values[0]);
        else
            table_text(&table, STYLE_PLAIN, "");
        table_text(&table, STYLE_PLAIN,
                   entry->stencil[1].is_defined ? texel_text(&entry->stencil[1]).text : "");
        add_fragments(&table, entry);
    }
    table_flush(&table, terminal);
    bytes_release(&path);
}

const struct query history_query = {
    .usage.name = "history",
    .usage.operands = "FILE --pixel X,Y",
    .usage.summary = "List every event that touched a pixel, and what became of each fragment",
    .usage.details =
        "The picture is the one that `image` gives with the same options, and the\n"
        "history ends at that event. A draw is listed if it would cover the pixel with\n"
        "every test off, with the first test that nothing of it got past.\n",
    .usage.examples = "drawscope history frame.dscap --pixel 320,200\n"
                      "drawscope history frame.dscap --pixel 10,10 --resource 'shadow map'\n",
    .usage.options =
        OPTIONS(OPTION_PIXEL, OPTION_EVENT, OPTION_RESOURCE, PICTURE_PART_OPTIONS, QUERY_REPLAYS),
    .check = chronicle_check,
    .result_size = sizeof(struct chronicle),
    .run = chronicle_run,
    .release = chronicle_release,
    .print = chronicle_print,
    .json = chronicle_json,
    .list = {"history", chronicle_count, chronicle_item},
};
