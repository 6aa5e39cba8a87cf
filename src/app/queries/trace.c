#include <inttypes.h>
#include <string.h>

#include "app/query.h"
#include "base/map.h"
#include "base/text.h"
#include "calls/print.h"
#include "calls/record.h"
#include "capture/event.h"

enum {
    LINE_LIMIT = 10000 // in the binary form
};

struct trace {
    struct capture *capture;
    const char *filter;
    VECTOR(uint64_t) events;
    struct map outcomes; // the ROLE_OUTCOME calls, by the event that they tell of
    bool has_threads;

    // Reused from call to call.
    struct bytes text;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct parameter parameters[CALL_ARGUMENT_LIMIT];
    struct signature signature;
};

static void find_outcomes(struct trace *trace)
{
    uint64_t event = 0;
    VECTOR_EACH(call, &trace->capture->calls) {
        event += !(call->flags & CALL_HIDDEN);
        if (call->signature->role == ROLE_OUTCOME)
            map_set(&trace->outcomes, event - call->arguments[0].value.u, call);
    }
}

// Puts an outcome's arrays after the arguments of a call that has no result.
static void add_outcome(struct trace *trace, struct call *call, const struct call *outcome)
{
    struct signature *joined = &trace->signature;
    *joined = *call->signature;
    for (unsigned i = 0; i < joined->parameter_count; i++)
        trace->parameters[i] = joined->parameters[i];
    joined->parameters = trace->parameters;
    for (unsigned i = 1; i < outcome->signature->parameter_count; i++) {
        if (outcome->arguments[i].form < FORM_DATA ||
            joined->parameter_count == CALL_ARGUMENT_LIMIT)
            continue;
        trace->parameters[joined->parameter_count] = outcome->signature->parameters[i];
        trace->arguments[joined->parameter_count++] = outcome->arguments[i];
    }
    call->signature = joined;
}

// The event's call with its typed arrays at hand, until this is next called. An array that cannot
// be read stays in FORM_CONTENT, and so is shown as its size.
static struct call load_call(struct trace *trace, uint64_t event)
{
    struct call call = *event_call(trace->capture, event);
    capture_release_contents(trace->capture);
    for (unsigned i = 0; i < call.signature->parameter_count; i++)
        trace->arguments[i] = call.arguments[i];
    const struct call *outcome = map_get(&trace->outcomes, event);
    if (outcome)
        add_outcome(trace, &call, outcome);
    for (unsigned i = 0; i < call.signature->parameter_count; i++) {
        struct argument *argument = &trace->arguments[i];
        if (argument->form != FORM_CONTENT || call.signature->parameters[i].type == VALUE_BYTES)
            continue;
        const void *data = capture_data(trace->capture, argument, &(struct error){0});
        if (data) {
            argument->form = FORM_DATA;
            argument->value.data = data;
        }
    }
    call.arguments = trace->arguments;
    return call;
}

static bool matches(struct trace *trace, uint64_t event)
{
    struct call call = load_call(trace, event);
    trace->text.size = 0;
    print_call(&trace->text, &call, PRINT_WHOLE);
    if (call.error) {
        text_append(&trace->text, " raised ");
        print_raised(&trace->text, &call);
    }
    return strstr((const char *)trace->text.data, trace->filter);
}

static bool trace_run(struct document *document, const struct options *options, void *result,
                      struct error *error)
{
    (void)error;
    struct trace *trace = result;
    trace->capture = document->capture;
    trace->filter = options->grep;
    find_outcomes(trace);
    for (uint64_t event = 1; event_exists(trace->capture, event); event++) {
        trace->has_threads |= event_call(trace->capture, event)->thread > 1;
        if (!trace->filter || matches(trace, event))
            VECTOR_PUSH(&trace->events, event);
    }
    return true;
}

static void trace_release(void *result)
{
    struct trace *trace = result;
    VECTOR_RELEASE(&trace->events);
    map_release(&trace->outcomes);
    bytes_release(&trace->text);
}

static json_t *element_json(struct trace *trace, const struct call *call, unsigned index,
                            size_t element)
{
    trace->text.size = 0;
    if (print_symbol(&trace->text, call, index, element))
        return json_from_text((const char *)trace->text.data);
    enum value_type type = call->signature->parameters[index].type;
    union value value = print_value(call, index, element);
    return json_from_value(type, value);
}

static json_t *argument_json(struct trace *trace, const struct call *call, unsigned index,
                             unsigned depth);

static json_t *records_json(struct trace *trace, const struct parameter *parameter,
                            const struct argument *argument, unsigned depth)
{
    struct record_cursor cursor;
    record_open(&cursor, parameter, argument);
    json_t *array = json_array();
    while (depth < RECORD_DEPTH_LIMIT && record_next(&cursor)) {
        json_t *object = json_object();
        if (cursor.is_chain)
            json_object_set_new(object, "sType", json_string(cursor.shape->name));
        while (record_next_member(&cursor))
            if (!record_member_is_blank(&cursor))
                json_object_set_new(object, cursor.member->parameter.name,
                                    argument_json(trace, &cursor.call, 0, depth + 1));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *array_json(struct trace *trace, const struct call *call, unsigned index,
                          unsigned depth)
{
    const struct parameter *parameter = &call->signature->parameters[index];
    const struct argument *argument = &call->arguments[index];
    const char *data = argument->value.data;
    if (parameter->type == VALUE_RECORDS)
        return records_json(trace, parameter, argument, depth);
    json_t *array = json_array();
    if (parameter->type == VALUE_TEXTS)
        for (size_t at = 0; at < argument->size; at += strlen(data + at) + 1)
            json_array_append_new(array, json_from_text(data + at));
    else
        for (size_t element = 0; element < argument->size / value_size(parameter->type); element++)
            json_array_append_new(array, element_json(trace, call, index, element));
    return array;
}

static json_t *argument_json(struct trace *trace, const struct call *call, unsigned index,
                             unsigned depth)
{
    const struct argument *argument = &call->arguments[index];
    enum value_type type = call->signature->parameters[index].type;
    if (argument->form == FORM_SCALAR)
        return element_json(trace, call, index, 0);
    if (argument->form == FORM_ADDRESS)
        return argument->value.u ? json_sprintf("%#" PRIx64, argument->value.u) : json_null();
    if (argument->form == FORM_CONTENT || type == VALUE_BYTES)
        return JSON_OBJECT_OF({"bytes", json_from_unsigned(argument->size)});
    if (type == VALUE_TEXT)
        return json_from_sized_text(argument->value.data, argument->size);
    json_t *array = array_json(trace, call, index, depth);
    if (!(call->signature->parameters[index].flags & PARAMETER_SINGLE) || !json_array_size(array))
        return array;
    json_t *item = json_incref(json_array_get(array, 0));
    json_decref(array);
    return item;
}

static void add_error(struct trace *trace, const struct call *call, json_t *item)
{
    if (!call->error)
        return;
    trace->text.size = 0;
    print_raised(&trace->text, call);
    json_object_set_new(item, "error", json_from_text((const char *)trace->text.data));
}

static size_t trace_count(const void *result)
{
    return ((const struct trace *)result)->events.count;
}

static json_t *trace_item(void *result, size_t index)
{
    struct trace *trace = result;
    uint64_t event = trace->events.items[index];
    struct call call = load_call(trace, event);
    json_t *arguments = json_object();
    json_t *item = JSON_OBJECT_OF(
        {"id", json_from_unsigned(event)}, {"name", json_string(call.signature->name)},
        {"args", arguments}, {"thread", json_integer(call.thread)},
        {"context", json_integer(call.context)}, {"cpu_ns", json_from_unsigned(call.cpu_ns)});
    for (unsigned i = 0; i < call.signature->parameter_count; i++) {
        const struct parameter *parameter = &call.signature->parameters[i];
        bool is_result = parameter->flags & PARAMETER_RESULT;
        json_object_set_new(is_result ? item : arguments, is_result ? "result" : parameter->name,
                            argument_json(trace, &call, i, 0));
    }
    add_error(trace, &call, item);
    return item;
}

// Short lines, whatever the size of the calls' arrays.
static json_t *trace_binary(void *result, struct query_page page, struct bytes *data)
{
    (void)data;
    struct trace *trace = result;
    json_t *lines = json_array();
    page = query_page_within(page, trace->events.count);
    for (size_t i = 0; i < MINIMUM(page.count, LINE_LIMIT); i++) {
        uint64_t event = trace->events.items[page.from + i];
        struct call call = load_call(trace, event);
        trace->text.size = 0;
        print_arguments(&trace->text, &call, PRINT_SHORTENED);
        json_t *line = JSON_OBJECT_OF(
            {"id", json_from_unsigned(event)}, {"name", json_string(call.signature->name)},
            {"kind", call.action ? json_string(action_name(call.action)) : json_null()});
        json_object_set_new(line, "text", json_from_text((const char *)trace->text.data));
        json_object_set_new(line, "thread", json_integer(call.thread));
        json_object_set_new(line, "cpu_ns", json_from_unsigned(call.cpu_ns));
        add_error(trace, &call, line);
        json_array_append_new(lines, line);
    }
    return JSON_OBJECT_OF({"from", json_from_unsigned(page.from)},
                          {"length", json_from_unsigned(trace->events.count)}, {"lines", lines});
}

static void print_line(struct trace *trace, uint64_t event, int id_width,
                       const struct terminal *terminal)
{
    struct call call = load_call(trace, event);
    struct bytes *text = &trace->text;
    text->size = 0;
    bytes_print(text, "%*" PRIu64 "  ", id_width, event);
    if (trace->has_threads)
        bytes_print(text, "%6" PRIu32 "  ", call.thread);
    bytes_print(text, "%8s  ", terminal_duration(call.cpu_ns).text);
    terminal_write(terminal, STYLE_FAINT, (const char *)text->data);
    terminal_write(terminal, query_action_style(call.action), call.signature->name);

    text->size = 0;
    print_arguments(text, &call, PRINT_SHORTENED);
    terminal_write(terminal, STYLE_PLAIN, (const char *)text->data);
    if (call.error) {
        text->size = 0;
        text_append(text, " raised ");
        print_raised(text, &call);
        terminal_write(terminal, STYLE_BAD, (const char *)text->data);
    }
    fputc('\n', terminal->out);
}

// The widths are known beforehand, so that lines can stream out with no table behind them.
static void trace_print(void *result, const struct terminal *terminal)
{
    struct trace *trace = result;
    if (!trace->events.count) {
        terminal_print(terminal, STYLE_PLAIN,
                       trace->filter ? "No call has that text.\n" : "There are no calls.\n");
        return;
    }
    int digits = snprintf(NULL, 0, "%zu", trace->capture->events.count);
    int id_width = MAXIMUM(digits, 5);
    terminal_print(terminal, STYLE_FAINT, "%*s  %s%8s  CALL\n", id_width, "EVENT",
                   trace->has_threads ? "THREAD  " : "", "CPU");
    for (size_t i = 0; i < trace->events.count && !ferror(terminal->out); i++)
        print_line(trace, trace->events.items[i], id_width, terminal);
}

const struct query trace_query = {
    .usage.name = "trace",
    .usage.operands = "FILE",
    .usage.summary = "List every call, with its arguments",
    .usage.details =
        "A call's number is its event id. Long arrays and strings are shortened, but\n"
        "--grep searches them whole and --json gives them whole. It needs no graphics\n"
        "driver.\n",
    .usage.examples = "drawscope trace frame.dscap | less\n"
                      "drawscope trace frame.dscap --grep glDraw\n"
                      "drawscope trace frame.dscap --grep raised    # calls that raised an error\n",
    .usage.options = OPTIONS(OPTION_GREP),
    .result_size = sizeof(struct trace),
    .run = trace_run,
    .release = trace_release,
    .print = trace_print,
    .list = {"calls", trace_count, trace_item},
    .binary = trace_binary,
};
