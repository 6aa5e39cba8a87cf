// `drawscope debug`, where it runs to the end and reports each stop.
#include "app/debug/console.h"
#include "app/debug/report.h"

enum {
    STOP_LIMIT = 10000,
    NUMBER_LIMIT = 2000000, // in all stops
};

struct stop {
    enum debugger_reason reason;
    struct source_place place;
    VECTOR(const char *) stack;
    struct shown_list locals, watches;
    char *problem; // with the breakpoint's condition, or NULL
};

struct account {
    struct session *session;
    watch_list watches;
    VECTOR(struct stop) stops;
    size_t numbers;
    bool has_left_stops_out;
};

static bool account_check(const struct options *options, struct error *error)
{
    watch_list watches = {0};
    bool is_sound = selection_check(options, error) &&
                    session_add_watches(NULL, &options->watches, &watches, error);
    session_release_watches(&watches);
    return is_sound;
}

static void add_stop(struct account *account)
{
    const struct debugger *debugger = account->session->debugger;
    struct debugger_stack stack;
    debugger_stack(debugger, debugger->thread, &stack);
    struct stop stop = {debugger->reason, .place = debugger_place(stack.frames)};
    for (uint32_t i = 0; i < stack.count; i++)
        VECTOR_PUSH(&stop.stack, debugger_function(&stack.frames[i]));
    shown_add_scope(&stop.locals, stack.frames, SCOPE_LOCALS);
    VECTOR_EACH(watch, &account->watches)
        shown_add_watch(&stop.watches, *watch, stack.frames);
    if (debugger->reason == REASON_BREAKPOINT && debugger->problem.code)
        stop.problem = memory_copy(debugger->problem.message, sizeof(debugger->problem.message));
    account->numbers += stop.locals.numbers + stop.watches.numbers;
    VECTOR_PUSH(&account->stops, stop);
}

static bool account_run(struct document *document, const struct options *options, void *result,
                        struct error *error)
{
    struct account *account = result;
    struct session *session = account->session = session_open(document, options, error);
    if (!session || !session_add_breakpoints(session->debugger, &options->breaks, error) ||
        !session_add_watches(session->map, &options->watches, &account->watches, error))
        return false;
    struct debugger *debugger = session->debugger;
    for (debugger_start(debugger, MOTION_CONTINUE); debugger->reason == REASON_BREAKPOINT;
         debugger_move(debugger, MOTION_CONTINUE, 0)) {
        account->has_left_stops_out =
            account->stops.count == STOP_LIMIT || account->numbers > NUMBER_LIMIT;
        if (account->has_left_stops_out)
            breakpoint_remove_all(debugger);
        else
            add_stop(account);
    }
    if (debugger->reason >= REASON_FAILED) {
        *error = debugger->problem;
        return false;
    }
    if (debugger->reason == REASON_STEP_LIMIT)
        add_stop(account);
    return session_find_ending(session, error);
}

static void account_release(void *result)
{
    struct account *account = result;
    session_release_watches(&account->watches);
    VECTOR_EACH(stop, &account->stops) {
        VECTOR_RELEASE(&stop->stack);
        shown_release(&stop->locals);
        shown_release(&stop->watches);
        free(stop->problem);
    }
    VECTOR_RELEASE(&account->stops);
}

static json_t *account_json(void *result)
{
    struct account *account = result;
    const struct error *problem = &account->session->ending.problem;
    json_t *object = report_add_session(json_object(), account->session);
    json_object_set_new(object, "message",
                        problem->code ? json_from_text(problem->message) : json_null());
    json_object_set_new(object, "stops_are_complete", json_boolean(!account->has_left_stops_out));
    return object;
}

static size_t stop_count(const void *result)
{
    return ((const struct account *)result)->stops.count;
}

static json_t *stop_json(void *result, size_t index)
{
    const struct account *account = result;
    const struct stop *stop = &account->stops.items[index];
    json_t *stack = json_array(), *problems = json_object();
    VECTOR_EACH(name, &stop->stack)
        json_array_append_new(stack, json_from_text(*name));
    VECTOR_EACH(watch, &stop->watches.items)
        if (!watch->value)
            json_set_named(problems, watch->name, json_from_text(watch->text));
    if (stop->problem)
        json_object_set_new(problems, "if", json_from_text(stop->problem));
    json_t *object = JSON_OBJECT_OF(
        {"file", json_from_text(account->session->map->files.items[stop->place.file].name)},
        {"line", json_integer(stop->place.line)},
        {"reason", json_string(debugger_reason_name(stop->reason))}, {"stack", stack},
        {"locals", shown_json(&stop->locals)}, {"watches", shown_json(&stop->watches)});
    if (json_object_size(problems))
        json_object_set(object, "problems", problems);
    json_decref(problems);
    return object;
}

static void print_stop(const struct source_map *map, const struct stop *stop,
                       const struct terminal *terminal)
{
    fputc('\n', terminal->out);
    terminal_print(terminal, STYLE_STRONG, "%s at %s:%u",
                   stop->reason == REASON_BREAKPOINT ? "Breakpoint" : "The step limit",
                   map->files.items[stop->place.file].name, stop->place.line);
    VECTOR_EACH(name, &stop->stack)
        terminal_print(terminal, STYLE_PLAIN, ", %s %s", name == stop->stack.items ? "in" : "from",
                       *name);
    fputc('\n', terminal->out);
    if (stop->problem)
        terminal_print(terminal, STYLE_WARNING, "Its condition fails: %s\n", stop->problem);
    report_print_line(map, stop->place, true, terminal);
    shown_print(stop->watches.items.count ? &stop->watches : &stop->locals, 2, terminal);
}

static void account_print(void *result, const struct terminal *terminal)
{
    struct account *account = result;
    report_print_heading(account->session, terminal);
    VECTOR_EACH(stop, &account->stops)
        print_stop(account->session->map, stop, terminal);
    if (account->has_left_stops_out)
        terminal_print(
            terminal, STYLE_WARNING,
            "Later stops are left out. Add a condition, as in --break '12 if i == 3'.\n");
    fputc('\n', terminal->out);
    report_print_ending(account->session, terminal);
}

const struct query debug_query = {
    .usage.name = "debug",
    .usage.operands = "FILE --event E (--pixel X,Y | --vertex N | --group X,Y,Z --thread X,Y,Z)",
    .usage.summary = "Step through a shader for one pixel, vertex or thread",
    .usage.details =
        "Runs the shader in an interpreter, with its neighbours and the inputs that the\n"
        "driver had. On a terminal it takes commands as gdb does, and can go backwards.\n"
        "Otherwise it runs to the end and reports each stop, the outputs, whether they\n"
        "match the driver's, and any race, NaN or other finding.\n",
    .usage.examples =
        "drawscope debug frame.dscap --event 12 --pixel 100,80\n"
        "drawscope debug frame.dscap --event 9 --group 1,0,0 --thread 3,0,0 -b 8 -w b.speed "
        "--json\n"
        "drawscope debug frame.dscap --event 12 --stage geometry --primitive 4 -b '20 if i == 2'\n",
    .usage.options = OPTIONS(SELECTION_OPTIONS, OPTION_BREAK, OPTION_WATCH),
    .check = account_check,
    .result_size = sizeof(struct account),
    .run = account_run,
    .release = account_release,
    .converse = console_run,
    .print = account_print,
    .json = account_json,
    .list = {"stops", stop_count, stop_json},
};
