// The commands that show something, and change nothing in the run.
#include <string.h>

#include "app/debug/console.h"
#include "app/table.h"

enum {
    PRINT_ROOM = 2000,
    ACROSS_ROOM = 80,
    LISTED_LINES = 10,
};

static struct watch *read_watch(const struct console *console, const char *text,
                                struct error *error)
{
    if (*text)
        return watch_create(text, console->debugger->map, error);
    error_set(error, ERROR_USAGE, "Give an expression, such as color.rgb or lights[i].position.");
    return NULL;
}

bool console_print(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    struct watch *watch = read_watch(console, rest, error);
    struct vantage vantage = console_vantage(console);
    struct datum datum;
    bool worked = watch && watch_evaluate(watch, &vantage, &datum, error);
    if (worked) {
        struct bytes type = {0}, text = {0};
        datum_print_type(&datum, &type);
        datum_print(&datum, PRINT_ROOM, &text);
        terminal_print(&console->terminal, STYLE_FAINT, "%s ", type.data);
        terminal_print(&console->terminal, STYLE_PLAIN, "%s\n", text.data);
        bytes_release(&type);
        bytes_release(&text);
    }
    watch_destroy(watch);
    return worked;
}

// Neighbours of which the same is said share a row.
static void tabulate_threads(const struct console *console, struct watch *watch)
{
    const struct debugger *debugger = console->debugger;
    struct table table = {.alignments = "rll"};
    struct bytes run = {0};
    uint32_t count = machine_thread_count(debugger->machine);
    for (uint32_t thread = 0, first = 0; thread <= count; thread++) {
        struct bytes text = {0};
        struct debugger_stack stack;
        struct datum datum;
        struct error problem;
        debugger_stack(debugger, MINIMUM(thread, count - 1), &stack);
        if (!watch) {
            bytes_print(&text, "%s%s%s, in ", session_thread_state(&stack.state),
                        stack.state.is_helper ? ", a helper" : "",
                        stack.state.is_discarded ? ", discarded" : "");
            report_append_frame(stack.frames, &text);
        } else if (watch_evaluate(watch, &stack.frames[MINIMUM(console->frame, stack.count - 1)],
                                  &datum, &problem)) {
            datum_print(&datum, ACROSS_ROOM, &text);
        } else {
            bytes_print(&text, "%s", problem.message);
        }
        bool is_focus = first == debugger->thread, is_single = first + 1 == thread;
        if (thread && (thread == count || is_focus || thread == debugger->thread || count <= 4 ||
                       strcmp((const char *)run.data, (const char *)text.data) != 0)) {
            table_format(&table, is_focus ? STYLE_GOOD : STYLE_FAINT, "%s%u%s%.0u",
                         is_focus ? "> " : "", first, is_single ? "" : "-",
                         is_single ? 0 : thread - 1);
            table_format(&table, STYLE_PLAIN, "%s%s",
                         session_thread_name(console->session, first).text, is_single ? "" : " on");
            table_text(&table, STYLE_PLAIN, (const char *)run.data);
            first = thread;
        }
        bytes_release(&run);
        run = text;
    }
    bytes_release(&run);
    table_flush(&table, &console->terminal);
}

bool console_across(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    struct watch *watch = read_watch(console, rest, error);
    if (!watch)
        return false;
    tabulate_threads(console, watch);
    watch_destroy(watch);
    return true;
}

void console_show_displays(struct console *console)
{
    struct vantage vantage = console_vantage(console);
    for (size_t i = 0; i < console->displays.count; i++) {
        struct shown_list shown = {0};
        shown_add_watch(&shown, console->displays.items[i], &vantage);
        terminal_print(&console->terminal, STYLE_FAINT, "%zu:", i + 1);
        shown_print(&shown, 1, &console->terminal);
        shown_release(&shown);
    }
}

bool console_display(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    struct watch *watch = *rest ? read_watch(console, rest, error) : NULL;
    if (*rest && !watch)
        return false;
    if (watch)
        VECTOR_PUSH(&console->displays, watch);
    console_show_displays(console);
    return true;
}

bool console_undisplay(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    watch_list *displays = &console->displays;
    uint32_t number = 0;
    if (!displays->count)
        return FAIL(error, ERROR_OUT_OF_RANGE, "Nothing is displayed.");
    if (!console_read_number(rest, 1, (uint32_t)displays->count, &number, error))
        return false;
    if (!number) {
        session_release_watches(displays);
        return true;
    }
    watch_destroy(displays->items[number - 1]);
    memmove(displays->items + number - 1, displays->items + number,
            (displays->count-- - number) * sizeof(void *));
    return true;
}

bool console_backtrace(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)rest, (void)variant, (void)error;
    struct debugger_stack stack;
    debugger_stack(console->debugger, console->debugger->thread, &stack);
    for (uint32_t i = 0; i < stack.count; i++) {
        struct bytes frame = {0};
        report_append_frame(&stack.frames[i], &frame);
        terminal_print(&console->terminal, i == console->frame ? STYLE_STRONG : STYLE_PLAIN,
                       "#%u  %s\n", i, frame.data);
        bytes_release(&frame);
    }
    return true;
}

bool console_list(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    struct vantage vantage = console_vantage(console);
    struct source_place here = debugger_place(&vantage), *next = &console->listed;
    const struct source_file *file = &vantage.map->files.items[here.file];
    uint32_t middle = here.line;
    if (!console_read_number(rest, 1, file->line_count, &middle, error))
        return false;
    if (*rest || !next->line)
        *next = (struct source_place){here.file,
                                      MAXIMUM(middle, LISTED_LINES / 2 + 1) - LISTED_LINES / 2};
    if (next->line > file->line_count)
        return FAIL(error, ERROR_OUT_OF_RANGE, "%s has %u lines.", file->name, file->line_count);
    for (int i = 0; i < LISTED_LINES && next->line <= file->line_count; i++, next->line++)
        report_print_line(vantage.map, *next, next->line == here.line, &console->terminal);
    return true;
}

static void show_scopes(const struct console *console, enum scope_kind first, enum scope_kind last)
{
    struct vantage vantage = console_vantage(console);
    size_t count = 0;
    for (enum scope_kind kind = first; kind <= last; kind++) {
        struct shown_list shown = {0};
        shown_add_scope(&shown, &vantage, kind);
        if (first != last && shown.items.count)
            terminal_print(&console->terminal, STYLE_STRONG, "%s\n", scope_name(kind));
        shown_print(&shown, first == last ? 0 : 2, &console->terminal);
        count += shown.items.count;
        shown_release(&shown);
    }
    if (!count)
        terminal_print(&console->terminal, STYLE_PLAIN, "There are none.\n");
}

static void show_breakpoints(const struct console *console)
{
    const struct debugger *debugger = console->debugger;
    VECTOR_EACH(each, &debugger->breakpoints)
        terminal_print(&console->terminal, STYLE_PLAIN, "%u  %s:%u%s%s\n", each->number,
                       debugger->map->files.items[each->place.file].name, each->place.line,
                       each->condition ? " if " : "",
                       each->condition ? watch_text(each->condition) : "");
    if (!debugger->breakpoints.count)
        terminal_print(&console->terminal, STYLE_PLAIN, "There are none.\n");
}

// They are those of the whole run, so it goes to the end and comes back.
static bool show_findings(struct console *console, struct error *error)
{
    struct debugger *debugger = console->debugger;
    uint64_t position = machine_time(debugger->machine);
    bool worked = session_find_ending(console->session, error);
    if (machine_time(debugger->machine) != position)
        debugger_seek(debugger, position);
    if (worked)
        report_print_findings(console->session, &console->terminal);
    return worked;
}

static bool abbreviates(const char *text, const char *word)
{
    return *text && !strncmp(word, text, strlen(text));
}

bool console_info(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    if (abbreviates(rest, "locals") || abbreviates(rest, "args"))
        show_scopes(console, SCOPE_LOCALS, SCOPE_LOCALS);
    else if (abbreviates(rest, "globals") || abbreviates(rest, "variables"))
        show_scopes(console, SCOPE_GLOBALS, SCOPE_BUFFERS);
    else if (abbreviates(rest, "outputs"))
        show_scopes(console, SCOPE_OUTPUTS, SCOPE_OUTPUTS);
    else if (abbreviates(rest, "threads"))
        tabulate_threads(console, NULL);
    else if (abbreviates(rest, "breakpoints"))
        show_breakpoints(console);
    else if (abbreviates(rest, "findings"))
        return show_findings(console, error);
    else
        return FAIL(error, ERROR_USAGE,
                    "`info` takes locals, globals, threads, breakpoints, outputs or findings.");
    return true;
}
