#include <inttypes.h>
#include <string.h>

#include "app/query.h"
#include "capture/event.h"

struct stack_result {
    const struct capture *capture;
    uint64_t event;
    const struct call_stack *stack;
};

static bool stack_check(const struct options *options, struct error *error)
{
    return options->given[OPTION_EVENT] ||
           FAIL(error, ERROR_USAGE, "Name an action with --event. `drawscope events` lists them.");
}

static bool explain_absence(const struct document *document, uint64_t event, struct error *error)
{
    const struct stacks *stacks = &document->capture->stacks;
    const struct call *call = event_call(document->capture, event);
    if (strcmp(capture_property(document->capture, "callstacks"), "kept"))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "%s has no call stacks. Capture again with --callstacks.", document->name);
    if (call->action || call->error)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "The stack of event %" PRIu64 " could not be read: the program's machine may "
                    "lack libgcc_s, with which libc unwinds.",
                    event);
    uint64_t next = 0;
    VECTOR_EACH(use, &stacks->uses)
        next = next < event ? use->event : next;
    struct bytes hint = {0};
    if (next)
        bytes_print(&hint, ", such as event %" PRIu64, next);
    error_set(error, ERROR_NO_SUCH_EVENT,
              "Event %" PRIu64 " (%s) has no call stack. Only actions and calls that failed have "
              "one%s.",
              event, call->signature->name, next ? (const char *)hint.data : "");
    bytes_release(&hint);
    return false;
}

static bool stack_run(struct document *document, const struct options *options, void *result,
                      struct error *error)
{
    struct stack_result *found = result;
    found->capture = document->capture;
    if (!document_find_event(document, options, &found->event, error))
        return false;
    found->stack = stacks_find(&document->capture->stacks, found->event);
    return found->stack || explain_absence(document, found->event, error);
}

static json_t *stack_json(void *result)
{
    const struct stack_result *found = result;
    const struct call *call = event_call(found->capture, found->event);
    return JSON_OBJECT_OF({"event", json_from_unsigned(found->event)},
                          {"call", json_string(call->signature->name)},
                          {"thread", json_from_unsigned(call->thread)});
}

static size_t stack_count(const void *result)
{
    return ((const struct stack_result *)result)->stack->count;
}

static json_t *text_or_null(const char *text)
{
    return *text ? json_from_text(text) : json_null();
}

static json_t *stack_item(void *result, size_t index)
{
    const struct stack_frame *frame = ((struct stack_result *)result)->stack->frames[index];
    return JSON_OBJECT_OF(
        {"function", text_or_null(frame->function)}, {"file", text_or_null(frame->file)},
        {"line", frame->line ? json_from_unsigned(frame->line) : json_null()},
        {"inlined", json_boolean(frame->is_inlined)}, {"module", text_or_null(frame->module)},
        {"offset", json_from_unsigned(frame->offset)});
}

static void stack_print(void *result, const struct terminal *terminal)
{
    const struct stack_result *found = result;
    const struct call *call = event_call(found->capture, found->event);
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64 ", %s, on thread %" PRIu32 "\n",
                   found->event, call->signature->name, call->thread);
    for (size_t i = 0; i < found->stack->count; i++) {
        const struct stack_frame *frame = found->stack->frames[i];
        terminal_print(terminal, STYLE_FAINT, "%3zu  ", i);
        if (*frame->function)
            terminal_print(terminal, STYLE_ACCENT, "%s  ", frame->function);
        if (*frame->file && frame->line)
            terminal_print(terminal, STYLE_PLAIN, "%s:%" PRIu64, frame->file, frame->line);
        else
            terminal_print(terminal, STYLE_FAINT, "%s%s%#" PRIx64, frame->module,
                           *frame->module ? "+" : "", frame->offset);
        terminal_print(terminal, STYLE_FAINT, "%s\n", frame->is_inlined ? " (inlined)" : "");
    }
}

const struct query stack_query = {
    .usage.name = "stack",
    .usage.operands = "FILE --event E",
    .usage.summary = "Show where in the program an action was made",
    .usage.details =
        "The capture must have been made with --callstacks. It holds the functions, files\n"
        "and lines itself, so this needs neither the program nor a graphics driver. In\n"
        "Vulkan the stack is where the command was recorded.\n",
    .usage.examples = "drawscope stack frame.dscap --event 120\n",
    .usage.options = OPTIONS(OPTION_EVENT),
    .check = stack_check,
    .result_size = sizeof(struct stack_result),
    .run = stack_run,
    .print = stack_print,
    .json = stack_json,
    .list = {"frames", stack_count, stack_item},
};
