#include <inttypes.h>

#include "app/query.h"
#include "app/table.h"

struct resources {
    const replay_resources *all;
};

static bool resources_run(struct document *document, const struct options *options, void *result,
                          struct error *error)
{
    (void)options;
    struct resources *resources = result;
    resources->all = document_resources(document, error);
    return resources->all;
}

static size_t resources_count(const void *result)
{
    return ((const struct resources *)result)->all->count;
}

static json_t *resources_item(void *result, size_t index)
{
    const struct replay_resource *resource = &((struct resources *)result)->all->items[index];
    json_t *item = JSON_OBJECT_OF(
        {"id", json_from_unsigned(resource->id)}, {"kind", json_from_text(resource->kind)},
        {"label", json_from_text(resource->label)}, {"bytes", json_from_unsigned(resource->bytes)},
        {"name", json_from_unsigned(resource->name)}, {"format", json_from_text(resource->format)});
    if (resource->width)
        json_object_update_new(item, JSON_OBJECT_OF({"width", json_integer(resource->width)},
                                                    {"height", json_integer(resource->height)},
                                                    {"depth", json_integer(resource->depth)},
                                                    {"levels", json_integer(resource->levels)},
                                                    {"samples", json_integer(resource->samples)}));
    return item;
}

static void add_shape(struct table *table, const struct replay_resource *resource)
{
    struct bytes shape = {0};
    if (resource->width)
        bytes_print(&shape, "%" PRIu32 "x%" PRIu32, resource->width, resource->height);
    if (resource->depth > 1)
        bytes_print(&shape, "x%" PRIu32, resource->depth);
    if (resource->levels > 1)
        bytes_print(&shape, ", %" PRIu32 " levels", resource->levels);
    if (resource->samples > 1)
        bytes_print(&shape, ", %" PRIu32 " samples", resource->samples);
    table_text(table, STYLE_PLAIN, shape.size ? (const char *)shape.data : "");
    bytes_release(&shape);
}

static void resources_print(void *result, const struct terminal *terminal)
{
    const replay_resources *all = ((struct resources *)result)->all;
    uint64_t total = 0;
    if (all->count) {
        struct table table = {.alignments = "rlrlllr"};
        TABLE_HEAD(&table, "ID", "KIND", "NAME", "LABEL", "FORMAT", "SHAPE", "SIZE");
        VECTOR_EACH(resource, all) {
            table_format(&table, STYLE_PLAIN, "%" PRIu64, resource->id);
            table_text(&table, STYLE_ACCENT, resource->kind);
            // With a precision of 0, a 0 prints as nothing.
            table_format(&table, STYLE_FAINT, "%.0" PRIu64, resource->name);
            table_text(&table, STYLE_STRONG, resource->label);
            table_text(&table, STYLE_PLAIN, resource->format);
            add_shape(&table, resource);
            table_text(&table, STYLE_PLAIN,
                       resource->bytes ? terminal_size(resource->bytes).text : "");
            total += resource->bytes;
        }
        table_flush(&table, terminal);
        fputc('\n', terminal->out);
    }
    terminal_print(terminal, STYLE_PLAIN, "%s, %s in all\n",
                   terminal_counted(all->count, "resource").text, terminal_size(total).text);
}

const struct query resources_query = {
    .usage.name = "resources",
    .usage.operands = "FILE",
    .usage.summary = "List the buffers, textures, programs and other objects",
    .usage.details =
        "Other commands take a resource's id or label. Its name is the number that the\n"
        "program's own calls use for it, as `drawscope trace` shows them.\n",
    .usage.examples = "drawscope resources frame.dscap\n",
    .usage.options = OPTIONS(OPTION_TIMEOUT),
    .result_size = sizeof(struct resources),
    .run = resources_run,
    .print = resources_print,
    .list = {"resources", resources_count, resources_item},
};
