// `drawscope step`. Its answer is rendered from the session, which stands where the step ended.
#include <inttypes.h>
#include <string.h>

#include "app/debug/report.h"

enum {
    THREAD_TEXT_ROOM = 60
};

struct step {
    const struct options *options;
    struct session *session;
    struct debugger_stack stack;
    uint32_t frame;
    // For each that was given: no error, or why it is of no use. One such spoils no step.
    struct error *break_problems, *watch_problems;
    watch_list watches; // NULL where there is a problem
};

static bool read_motion(const char *text, enum debugger_motion *motion, struct error *error)
{
    static const char *const names[] = {
#define X(motion, name) name,
        DEBUGGER_MOTIONS(X)
#undef X
    };
    for (*motion = MOTION_IN; *motion <= MOTION_REVERSE; ++*motion)
        if (!strcmp(text, names[*motion]))
            return true;
    return options_refuse_choice(OPTION_MOTION, text, error);
}

static bool step_check(const struct options *options, struct error *error)
{
    enum debugger_motion motion;
    return selection_check(options, error) &&
           (!options->motion || read_motion(options->motion, &motion, error));
}

static void prepare(struct step *step)
{
    const struct option_list *breaks = &step->options->breaks, *watches = &step->options->watches;
    step->break_problems = memory_allocate((breaks->count + 1) * sizeof(struct error));
    step->watch_problems = memory_allocate((watches->count + 1) * sizeof(struct error));
    for (uint32_t i = 0; i < breaks->count; i++)
        breakpoint_add(step->session->debugger, breaks->items[i], i + 1, &step->break_problems[i]);
    for (size_t i = 0; i < watches->count; i++)
        VECTOR_PUSH(&step->watches,
                    watch_create(watches->items[i], step->session->map, &step->watch_problems[i]));
}

static bool go(struct step *step, struct error *error)
{
    const struct options *options = step->options;
    const struct ending *ending = &step->session->ending;
    struct debugger *debugger = step->session->debugger;
    enum debugger_motion motion = MOTION_IN;
    if (options->motion && !read_motion(options->motion, &motion, error))
        return false;
    if (options->position > ending->position)
        return FAIL(error, ERROR_OUT_OF_RANGE, "The run has positions 0 to %" PRIu64 ".",
                    ending->position);
    bool has_position = options->given[OPTION_POSITION];
    if (has_position)
        debugger_seek(debugger,
                      options->position < ending->position ? options->position : UINT64_MAX);
    else
        debugger_start(debugger, motion == MOTION_CONTINUE ? MOTION_CONTINUE : MOTION_IN);
    if (options->motion && (has_position || motion != MOTION_CONTINUE) &&
        debugger->reason != REASON_INTERRUPTED)
        debugger_move(debugger, motion, options->focus[1]);
    return debugger->reason != REASON_INTERRUPTED || FAIL(error, ERROR_INTERRUPTED, "Interrupted.");
}

static bool step_run(struct document *document, const struct options *options, void *result,
                     struct error *error)
{
    struct step *step = result;
    step->options = options;
    if (!(step->session = session_open(document, options, error)) ||
        !session_find_ending(step->session, error))
        return false;
    struct debugger *debugger = step->session->debugger;
    uint32_t threads = machine_thread_count(debugger->machine);
    if (options->focus[0] >= threads)
        return FAIL(error, ERROR_OUT_OF_RANGE, "The group has threads 0 to %u.", threads - 1);
    debugger->thread = options->given[OPTION_FOCUS] ? options->focus[0] : debugger->thread;
    prepare(step);
    if (!go(step, error))
        return false;
    debugger_stack(debugger, debugger->thread, &step->stack);
    step->frame = options->motion ? 0 : MINIMUM(options->focus[1], step->stack.count - 1);
    return true;
}

static void step_release(void *result)
{
    struct step *step = result;
    session_release_watches(&step->watches);
    free(step->break_problems);
    free(step->watch_problems);
}

static json_t *stack_json(const struct debugger_stack *stack)
{
    json_t *frames = json_array();
    for (const struct vantage *frame = stack->frames; frame < stack->frames + stack->count; frame++)
        json_array_append_new(
            frames,
            report_add_place(JSON_OBJECT_OF({"function", json_from_text(debugger_function(frame))}),
                             debugger_place(frame)));
    return frames;
}

static json_t *scopes_json(const struct vantage *vantage)
{
    json_t *scopes = json_array();
    for (enum scope_kind kind = 0; kind < SCOPE_COUNT; kind++) {
        struct scope scope = {0};
        json_t *variables = json_array();
        scope_list(&scope, vantage, kind);
        VECTOR_EACH(entry, &scope.entries)
            json_array_append_new(variables, shown_node(entry->name, &entry->datum));
        if (scope.entries.count)
            json_array_append_new(scopes, JSON_OBJECT_OF({"name", json_string(scope_name(kind))},
                                                         {"variables", json_incref(variables)}));
        json_decref(variables);
        scope_release(&scope);
    }
    return scopes;
}

static json_t *watches_json(const struct step *step)
{
    json_t *nodes = json_array();
    for (size_t i = 0; i < step->watches.count; i++) {
        const char *text = step->options->watches.items[i];
        struct watch *watch = step->watches.items[i];
        struct error problem = step->watch_problems[i];
        struct datum datum;
        json_array_append_new(
            nodes,
            watch && watch_evaluate(watch, &step->stack.frames[step->frame], &datum, &problem)
                ? shown_node(text, &datum)
                : JSON_OBJECT_OF({"name", json_from_text(text)},
                                 {"problem", json_from_text(problem.message)}));
    }
    return nodes;
}

static json_t *breakpoints_json(const struct step *step)
{
    json_t *all = json_array();
    for (uint32_t i = 0; i < step->options->breaks.count; i++) {
        const struct error *problem = &step->break_problems[i];
        struct source_place place = {0};
        VECTOR_EACH(breakpoint, &step->session->debugger->breakpoints)
            place = breakpoint->number == i + 1 ? breakpoint->place : place;
        json_t *object = JSON_OBJECT_OF(
            {"problem", problem->code ? json_from_text(problem->message) : json_null()});
        json_array_append_new(all, report_add_place(object, place));
    }
    return all;
}

static json_t *texts_json(const struct step *step, const struct vantage *vantage)
{
    json_t *texts = json_array();
    VECTOR_EACH(watch, &step->watches) {
        struct datum datum;
        struct error ignored;
        struct bytes text = {0};
        if (*watch && watch_evaluate(*watch, vantage, &datum, &ignored))
            datum_print(&datum, THREAD_TEXT_ROOM, &text);
        json_array_append_new(texts,
                              text.size ? json_from_text((const char *)text.data) : json_null());
        bytes_release(&text);
    }
    return texts;
}

static size_t thread_count(const void *result)
{
    return machine_thread_count(((const struct step *)result)->session->debugger->machine);
}

static json_t *thread_json(void *result, size_t index)
{
    const struct step *step = result;
    struct debugger_stack stack;
    debugger_stack(step->session->debugger, (uint32_t)index, &stack);
    json_t *object = JSON_OBJECT_OF(
        {"name", json_string(session_thread_name(step->session, (uint32_t)index).text)},
        {"state", json_string(session_thread_state(&stack.state))},
        {"helper", json_boolean(stack.state.is_helper)},
        {"discarded", json_boolean(stack.state.is_discarded)});
    if (step->options->given[OPTION_ALL])
        json_object_set_new(object, "watches",
                            texts_json(step, &stack.frames[MINIMUM(step->frame, stack.count - 1)]));
    return report_add_place(object, debugger_place(stack.frames));
}

static json_t *step_json(void *result)
{
    const struct step *step = result;
    const struct debugger *debugger = step->session->debugger;
    struct datum returned;
    json_t *object = JSON_OBJECT_OF(
        {"position", json_from_unsigned(machine_time(debugger->machine))},
        {"end", json_from_unsigned(step->session->ending.position)},
        {"reason", json_string(debugger_reason_name(debugger->reason))},
        {"message",
         debugger->problem.code ? json_from_text(debugger->problem.message) : json_null()},
        {"thread", json_integer(debugger->thread)}, {"frame", json_integer(step->frame)},
        {"stack", stack_json(&step->stack)},
        {"scopes", scopes_json(&step->stack.frames[step->frame])}, {"watches", watches_json(step)},
        {"returned",
         debugger_returned(debugger, &returned) ? shown_node("", &returned) : json_null()},
        {"breakpoints", breakpoints_json(step)});
    if (!step->options->given[OPTION_POSITION])
        json_object_set_new(object, "files", report_files_json(debugger->map));
    return report_add_session(object, step->session);
}

static void step_print(void *result, const struct terminal *terminal)
{
    const struct step *step = result;
    const struct debugger *debugger = step->session->debugger;
    const struct vantage *vantage = &step->stack.frames[step->frame];
    struct bytes frame = {0};
    struct shown_list values = {0};
    report_append_frame(vantage, &frame);
    terminal_print(terminal, STYLE_STRONG, "Position %" PRIu64 " of %" PRIu64 " (%s), in %s\n",
                   machine_time(debugger->machine), step->session->ending.position,
                   debugger_reason_name(debugger->reason), frame.data);
    terminal_wrap(terminal, STYLE_WARNING, 0, debugger->problem.message);
    for (size_t i = 0; i < step->options->breaks.count; i++)
        terminal_wrap(terminal, STYLE_WARNING, 0, step->break_problems[i].message);
    report_print_line(debugger->map, debugger_place(vantage), true, terminal);
    shown_add_scope(&values, vantage, SCOPE_LOCALS);
    for (size_t i = 0; i < step->watches.count; i++) {
        terminal_wrap(terminal, STYLE_WARNING, 0, step->watch_problems[i].message);
        if (step->watches.items[i])
            shown_add_watch(&values, step->watches.items[i], vantage);
    }
    shown_print(&values, 2, terminal);
    shown_release(&values);
    bytes_release(&frame);
}

const struct query step_query = {
    .usage.name = "step",
    .usage.operands = "FILE --event E (--pixel X,Y | --vertex N | --group X,Y,Z --thread X,Y,Z)",
    .usage.summary = "Make one motion of the shader debugger, for a page or a script",
    .usage.details =
        "Each answer has a position, from which the next step starts. In `batch` and over\n"
        "HTTP the session is kept, so a step takes no replay. With --all, each watch is\n"
        "also given for every thread of the group.\n",
    .usage.examples =
        "drawscope step frame.dscap --event 12 --pixel 100,80 --json\n"
        "drawscope step frame.dscap --event 12 --pixel 100,80 --position 41 --motion over\n",
    .usage.options = OPTIONS(SELECTION_OPTIONS, OPTION_BREAK, OPTION_WATCH, OPTION_POSITION,
                             OPTION_MOTION, OPTION_FOCUS, OPTION_ALL),
    .check = step_check,
    .result_size = sizeof(struct step),
    .run = step_run,
    .release = step_release,
    .print = step_print,
    .json = step_json,
    .list = {"threads", thread_count, thread_json},
};
