#include <inttypes.h>
#include <string.h>

#include "analysis/fields.h"
#include "app/query.h"
#include "app/table.h"
#include "calls/print.h"
#include "capture/event.h"

enum {
    PAGE_ELEMENT_LIMIT = 1024,
    JSON_NUMBER_LIMIT = 4 << 20,
    SHOWN_ELEMENTS = 16,
    SHOWN_BYTES = 256,
    SHOWN_RANGES = 4,
    INDEX_LIMIT = 1 << 16,
};

struct dump {
    const struct options *options;
    const char *call;
    uint64_t event, resource, numbers, unknown_bytes;
    struct replay_buffer buffer;
};

static bool buffer_check(const struct options *options, struct error *error)
{
    return options->resource ||
           FAIL(error, ERROR_USAGE,
                "Name the buffer with --resource. `drawscope resources` lists them.");
}

static bool buffer_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    struct dump *dump = result;
    dump->options = options;
    if (!document_find_event(document, options, &dump->event, error) ||
        !document_find_resource(document, options, &dump->event, &dump->resource, error) ||
        !worker_buffer(document->worker, dump->event, dump->resource, &dump->buffer, error))
        return false;
    dump->call = event_call(document->capture, dump->event)->signature->name;
    dump->numbers = fields_settle(&dump->buffer);
    dump->unknown_bytes = ranges_measure(&dump->buffer.unknown, (struct range){0, UINT64_MAX});
    if (!dump->buffer.fields.count)
        dump->numbers = dump->buffer.contents.size / 4;
    return dump->numbers <= JSON_NUMBER_LIMIT || !options->given[OPTION_JSON] || options->output ||
           FAIL(error, ERROR_LIMIT,
                "The buffer holds %s numbers, and JSON is limited to %s. Write its bytes with -o.",
                text_count(dump->numbers).text, text_count(JSON_NUMBER_LIMIT).text);
}

static void buffer_release(void *result)
{
    struct dump *dump = result;
    bytes_release(&dump->buffer.contents);
    VECTOR_RELEASE(&dump->buffer.fields);
    VECTOR_RELEASE(&dump->buffer.unknown);
}

static bool buffer_encode(void *result, struct bytes *file, struct error *error)
{
    (void)error;
    const struct bytes *contents = &((struct dump *)result)->buffer.contents;
    bytes_append(file, contents->data, contents->size);
    return true;
}

// A number, a vector, or a matrix as its columns.
static json_t *element_json(const struct replay_buffer *buffer, const struct field *field,
                            const uint64_t *indices)
{
    json_t *columns = json_array();
    for (unsigned column = 0; column < field->columns; column++) {
        json_t *rows = json_array();
        for (unsigned row = 0; row < field->rows; row++) {
            union value value;
            bool is_known = fields_value(buffer, field, indices, column, row, &value);
            json_array_append_new(rows,
                                  is_known ? json_from_value(field->type, value) : json_null());
        }
        json_array_append_new(columns, rows);
    }
    json_t *element = field->columns > 1 ? columns : json_array_get(columns, 0);
    element = json_incref(field->rows > 1 ? element : json_array_get(element, 0));
    json_decref(columns);
    return element;
}

// Puts a value at a path such as "lights[].color[2]", making what lies on the way.
static void insert(json_t *parent, const char *path, const uint64_t *indices, json_t *value)
{
    for (unsigned used = 0; parent && *path;) {
        bool indexed = *path == '[';
        size_t length = indexed ? strcspn(path, "]") : strcspn(path += *path == '.', ".[");
        const char *rest = path + length + (indexed && path[length]);
        bool open = indexed && length == 1 && used < FIELD_DIMENSIONS;
        uint64_t index = open      ? indices[used++]
                         : indexed ? strtoull(path + 1, NULL, 10) % INDEX_LIMIT
                                   : 0;
        while (indexed && json_array_size(parent) <= index &&
               !json_array_append_new(parent, json_null()))
            continue;
        json_t *child =
            indexed ? json_array_get(parent, index) : json_object_getn(parent, path, length);
        if (!*rest || !child || json_is_null(child)) {
            child = !*rest ? json_incref(value) : *rest == '[' ? json_array() : json_object();
            if (indexed ? json_array_set_new(parent, index, child)
                        : json_object_setn_new(parent, path, length, child))
                break;
        }
        parent = child;
        path = rest;
    }
    json_decref(value);
}

// Each array has at most `limit` elements.
static json_t *blocks_json(const struct replay_buffer *buffer, uint64_t limit)
{
    json_t *blocks = json_array(), *values = NULL;
    VECTOR_EACH(field, &buffer->fields) {
        if (!values || field->start != field[-1].start || strcmp(field->block, field[-1].block)) {
            values = json_object();
            json_array_append_new(blocks,
                                  JSON_OBJECT_OF({"name", json_from_text(field->block)},
                                                 {"offset", json_from_unsigned(field->start)},
                                                 {"values", values}));
        }
        uint64_t counts[FIELD_DIMENSIONS] = {1, 1}, at[FIELD_DIMENSIONS];
        for (unsigned i = 0; i < fields_dimensions(field); i++)
            counts[i] = MINIMUM(field->dimensions[i].count, limit);
        for (at[0] = 0; at[0] < counts[0]; at[0]++)
            for (at[1] = 0; at[1] < counts[1]; at[1]++)
                insert(values, field->name, at, element_json(buffer, field, at));
    }
    return blocks;
}

static json_t *unknown_json(const struct replay_buffer *buffer)
{
    json_t *ranges = json_array();
    VECTOR_EACH(range, &buffer->unknown)
        json_array_append_new(
            ranges, JSON_OBJECT_OF({"offset", json_from_unsigned(range->start)},
                                   {"bytes", json_from_unsigned(range->end - range->start)}));
    return ranges;
}

static json_t *word_json(const struct replay_buffer *buffer, size_t index)
{
    return fields_are_known(buffer, index * 4, 4)
               ? json_from_value(VALUE_U32, value_at(VALUE_U32, buffer->contents.data, index))
               : json_null();
}

static json_t *facts_json(const struct dump *dump)
{
    return JSON_OBJECT_OF({"resource", json_from_unsigned(dump->resource)},
                          {"event", json_from_unsigned(dump->event)},
                          {"bytes", json_from_unsigned(dump->buffer.contents.size)},
                          {"unknown_bytes", json_from_unsigned(dump->unknown_bytes)},
                          {"unknown", unknown_json(&dump->buffer)});
}

// The page is of bytes. Only the first has the blocks' arrays beyond their first elements.
static json_t *buffer_binary(void *result, struct query_page page, struct bytes *data)
{
    const struct dump *dump = result;
    page = query_page_within(page, dump->buffer.contents.size);
    if (page.count)
        bytes_append(data, dump->buffer.contents.data + page.from, page.count);
    json_t *object = facts_json(dump);
    json_object_set_new(object, "from", json_from_unsigned(page.from));
    json_object_set_new(object, "blocks",
                        blocks_json(&dump->buffer, page.from ? 1 : PAGE_ELEMENT_LIMIT));
    return object;
}

static json_t *buffer_json(void *result)
{
    const struct dump *dump = result;
    const struct replay_buffer *buffer = &dump->buffer;
    json_t *object = facts_json(dump);
    if (dump->numbers > JSON_NUMBER_LIMIT)
        return object;
    json_object_set_new(object, "blocks", blocks_json(buffer, UINT64_MAX));
    if (!buffer->fields.count) {
        json_t *words = json_array();
        for (size_t i = 0; i < dump->numbers; i++)
            json_array_append_new(words, word_json(buffer, i));
        json_object_set_new(object, "words", words);
    }
    return object;
}

// As a shader would write it.
static void describe(struct bytes *out, json_t *value)
{
    const char *key;
    json_t *member;
    size_t index, count = 0;
    if (json_is_object(value) || json_is_array(value)) {
        bytes_print(out, "{");
        json_object_foreach(value, key, member)
        {
            bytes_print(out, "%s%s = ", count++ ? ", " : "", key);
            describe(out, member);
        }
        json_array_foreach(value, index, member)
        {
            bytes_print(out, "%s%s", index ? ", " : "", index < SHOWN_ELEMENTS ? "" : "...");
            if (index < SHOWN_ELEMENTS)
                describe(out, member);
        }
        bytes_print(out, "}");
    } else if (json_is_real(value)) {
        char text[PRINT_REAL_SIZE];
        print_real(text, VALUE_F64, (union value){.d = json_real_value(value)});
        bytes_print(out, "%s", text);
    } else if (json_is_integer(value)) {
        bytes_print(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        bytes_print(out, "%s",
                    json_is_string(value)  ? json_string_value(value)
                    : json_is_true(value)  ? "true"
                    : json_is_false(value) ? "false"
                                           : "?");
    }
}

static void add_row(struct table *table, const char *name, const char *index, json_t *value)
{
    struct bytes text = {0};
    describe(&text, value);
    table_format(table, STYLE_ACCENT, "%s%s", name, index);
    table_text(table, STYLE_PLAIN, (const char *)text.data);
    bytes_release(&text);
}

static void print_block(json_t *block, const struct terminal *terminal)
{
    struct table table = {.alignments = "ll", .indent = 2};
    const char *name;
    json_t *value, *element;
    size_t index;
    fputc('\n', terminal->out);
    terminal_print(terminal, STYLE_STRONG, "%s, from byte %" JSON_INTEGER_FORMAT "\n",
                   json_string_value(json_object_get(block, "name")),
                   json_integer_value(json_object_get(block, "offset")));
    json_object_foreach(json_object_get(block, "values"), name, value)
    {
        if (!json_is_object(json_array_get(value, 0))) {
            add_row(&table, name, "", value);
            continue;
        }
        json_array_foreach(value, index, element)
        {
            char label[32];
            (void)snprintf(label, sizeof(label), index < SHOWN_ELEMENTS ? "[%zu]" : "[%zu] and on",
                           index);
            add_row(&table, name, label, element);
        }
    }
    table_flush(&table, terminal);
}

static void print_bytes(const struct replay_buffer *buffer, const struct terminal *terminal)
{
    const struct bytes *contents = &buffer->contents;
    if (contents->size)
        terminal_print(terminal, STYLE_FAINT,
                       "No shader block gives it a layout. Its first bytes:\n");
    for (size_t at = 0; at < MINIMUM(contents->size, SHOWN_BYTES); at += 16) {
        terminal_print(terminal, STYLE_FAINT, "  %04zx ", at);
        for (size_t i = at; i < MINIMUM(at + 16, contents->size); i++)
            if (fields_are_known(buffer, i, 1))
                terminal_print(terminal, STYLE_PLAIN, "%s%02x", i % 4 ? " " : "  ",
                               contents->data[i]);
            else
                terminal_print(terminal, STYLE_FAINT, "%s??", i % 4 ? " " : "  ");
        fputc('\n', terminal->out);
    }
}

static void print_unknown(const struct dump *dump, const struct terminal *terminal)
{
    const range_set *unknown = &dump->buffer.unknown;
    terminal_print(terminal, STYLE_WARNING,
                   "%s of it were not kept, since the capture does not use them: bytes",
                   terminal_size(dump->unknown_bytes).text);
    for (size_t i = 0; i < MINIMUM(unknown->count, SHOWN_RANGES); i++)
        terminal_print(terminal, STYLE_WARNING, "%s %" PRIu64 " to %" PRIu64, i ? "," : "",
                       unknown->items[i].start, unknown->items[i].end - 1);
    terminal_print(terminal, STYLE_WARNING, "%s.\n",
                   unknown->count > SHOWN_RANGES ? " and more" : "");
    terminal_print(terminal, STYLE_WARNING, "%s To keep them, capture with --all-buffers.\n",
                   dump->options->output ? "The file has zeros in their place."
                                         : "They are shown as ?.");
}

static void buffer_print(void *result, const struct terminal *terminal)
{
    const struct dump *dump = result;
    terminal_print(terminal, STYLE_PLAIN,
                   "Resource %" PRIu64 ", %s, after event %" PRIu64 " (%s)%s%s\n", dump->resource,
                   terminal_size(dump->buffer.contents.size).text, dump->event, dump->call,
                   dump->options->output ? ", written to " : "", dump->options->output ?: "");
    if (dump->unknown_bytes)
        print_unknown(dump, terminal);
    if (dump->options->output)
        return;
    json_t *blocks = blocks_json(&dump->buffer, SHOWN_ELEMENTS + 1), *block;
    size_t index;
    json_array_foreach(blocks, index, block) print_block(block, terminal);
    json_decref(blocks);
    if (!dump->buffer.fields.count)
        print_bytes(&dump->buffer, terminal);
}

const struct query buffer_query = {
    .usage.name = "buffer",
    .usage.operands = "FILE --resource R",
    .usage.summary = "Show a buffer's contents after any event",
    .usage.details =
        "The values are laid out as in the block, constant buffer or structured buffer of\n"
        "the last shader that used it. Long arrays are shortened, but not in JSON. With\n"
        "-o, the raw bytes are written. A Vulkan capture may lack bytes that its frames\n"
        "do not use, unless made with --all-buffers. They are shown as ?, or as null.\n",
    .usage.examples = "drawscope buffer run.dscap --resource particles\n"
                      "drawscope buffer run.dscap --resource 3 --event 40 -o before.bin\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_RESOURCE, OPTION_OUTPUT, QUERY_REPLAYS),
    .check = buffer_check,
    .result_size = sizeof(struct dump),
    .run = buffer_run,
    .release = buffer_release,
    .print = buffer_print,
    .json = buffer_json,
    .binary = buffer_binary,
    .files = {{OPTION_OUTPUT, buffer_encode}},
};
