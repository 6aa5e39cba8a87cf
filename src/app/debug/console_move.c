// The commands that move the debugger or its focus, and those of breakpoints.
#include <stdio.h>
#include <string.h>

#include "app/debug/console.h"

enum {
    REPEAT_LIMIT = 1000000
};

static const uint32_t passing_breakpoint = UINT32_MAX;

struct vantage console_vantage(const struct console *console)
{
    struct debugger_stack stack;
    debugger_stack(console->debugger, console->debugger->thread, &stack);
    return stack.frames[MINIMUM(console->frame, stack.count - 1)];
}

// The function and the line of the frame in focus.
static void console_show_frame(struct console *console, bool names_function)
{
    struct vantage vantage = console_vantage(console);
    struct bytes frame = {0};
    report_append_frame(&vantage, &frame);
    if (names_function)
        terminal_print(&console->terminal, STYLE_STRONG, "%s\n", frame.data);
    report_print_line(vantage.map, debugger_place(&vantage), true, &console->terminal);
    console->listed = (struct source_place){0};
    bytes_release(&frame);
}

static void show_returned(const struct console *console)
{
    struct datum datum;
    struct shown_list returned = {0};
    if (debugger_returned(console->debugger, &datum))
        shown_add(&returned, "returned", &datum);
    shown_print(&returned, 2, &console->terminal);
    shown_release(&returned);
}

// `from` is the function that the motion started in.
static bool show_stop(struct console *console, const char *from, struct error *error)
{
    const struct debugger *debugger = console->debugger;
    const struct terminal *terminal = &console->terminal;
    console->frame = 0;
    if (debugger->reason == REASON_FINISHED) {
        if (!session_find_ending(console->session, error))
            return false;
        report_print_ending(console->session, terminal);
        return true;
    }
    if (debugger->reason == REASON_BREAKPOINT && debugger->problem.code)
        terminal_print(terminal, STYLE_WARNING, "The condition fails: %s\n",
                       debugger->problem.message);
    else
        terminal_wrap(terminal, STYLE_WARNING, 0, debugger->problem.message);
    if (debugger->reason == REASON_BREAKPOINT && debugger->hit != passing_breakpoint)
        terminal_print(terminal, STYLE_STRONG, "Breakpoint %u, ", debugger->hit);
    else if (debugger->reason == REASON_START && from)
        terminal_print(terminal, STYLE_WARNING, "This is the beginning.\n");
    struct vantage vantage = console_vantage(console);
    console_show_frame(console,
                       debugger->reason != REASON_STEP || debugger_function(&vantage) != from);
    show_returned(console);
    console_show_displays(console);
    return true;
}

static bool can_go_on(const struct console *console, struct error *error)
{
    return console->debugger->reason != REASON_FINISHED ||
           FAIL(error, ERROR_USAGE,
                "The shader has finished. Go back with `rs` or `rc`, or `start`.");
}

bool console_move(struct console *console, const char *rest, int variant, struct error *error)
{
    struct debugger *debugger = console->debugger;
    struct vantage from = console_vantage(console);
    uint32_t count = 1;
    if (!console_read_number(rest, 1, REPEAT_LIMIT, &count, error) ||
        (variant < MOTION_BACK && !can_go_on(console, error)))
        return false;
    bool is_run = variant == MOTION_CONTINUE || variant == MOTION_REVERSE;
    do {
        debugger_move(debugger, (enum debugger_motion)variant, console->frame);
        console->frame = 0;
    } while (--count && debugger->reason == (is_run ? REASON_BREAKPOINT : REASON_STEP));
    return show_stop(console, debugger_function(&from), error);
}

bool console_restart(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)rest;
    debugger_start(console->debugger, (enum debugger_motion)variant);
    return show_stop(console, NULL, error);
}

bool console_until(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    if (!*rest)
        return console_move(console, rest, MOTION_OVER, error);
    if (!can_go_on(console, error) ||
        !breakpoint_add(console->debugger, rest, passing_breakpoint, error))
        return false;
    debugger_move(console->debugger, MOTION_CONTINUE, 0);
    breakpoint_remove(console->debugger, passing_breakpoint);
    return show_stop(console, NULL, error);
}

bool console_break(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    struct vantage here = console_vantage(console);
    uint32_t number = console->last_breakpoint + 1;
    const struct breakpoint *added =
        *rest && strncmp(rest, "if ", strlen("if ")) != 0
            ? breakpoint_add(console->debugger, rest, number, error)
            : breakpoint_add_at(console->debugger, debugger_place(&here),
                                *rest ? rest + strlen("if ") : NULL, number, error);
    if (!added)
        return false;
    console->last_breakpoint = number;
    terminal_print(&console->terminal, STYLE_PLAIN, "Breakpoint %u at %s:%u\n", number,
                   here.map->files.items[added->place.file].name, added->place.line);
    return true;
}

bool console_delete(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    uint32_t number = 0;
    if (!console_read_number(rest, 1, REPEAT_LIMIT, &number, error))
        return false;
    if (!number)
        breakpoint_remove_all(console->debugger);
    return !number || breakpoint_remove(console->debugger, number) ||
           FAIL(error, ERROR_OUT_OF_RANGE, "There is no breakpoint %u.", number);
}

bool console_frame(struct console *console, const char *rest, int variant, struct error *error)
{
    struct debugger_stack stack;
    debugger_stack(console->debugger, console->debugger->thread, &stack);
    uint32_t frame = console->frame + (uint32_t)variant;
    if (frame >= stack.count)
        return FAIL(error, ERROR_OUT_OF_RANGE, "This is the %s frame.",
                    variant > 0 ? "outermost" : "innermost");
    if (!variant && !console_read_number(rest, 0, stack.count - 1, &frame, error))
        return false;
    console->frame = frame;
    terminal_print(&console->terminal, STYLE_FAINT, "#%u  ", frame);
    console_show_frame(console, true);
    return true;
}

// "X,Y,Z" in a workgroup, or "X,Y" for a pixel.
static bool find_thread(const struct console *console, const char *text, uint32_t *thread,
                        struct error *error)
{
    struct options given = {0};
    if (!options_set(&given, OPTION_THREAD, text, error))
        return false;
    bool is_compute = console->session->selection.stage == EDIT_STAGE_COMPUTE;
    for (*thread = 0; *thread < machine_thread_count(console->debugger->machine); ++*thread) {
        struct shading_subject subject = shading_subject_of(console->session->run, *thread);
        if (!memcmp(given.thread, is_compute ? subject.thread : (uint32_t[3]){subject.x, subject.y},
                    sizeof(given.thread)))
            return true;
    }
    return FAIL(error, ERROR_OUT_OF_RANGE, "The group has no thread %s. `info threads` lists them.",
                text);
}

bool console_thread(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)variant;
    struct debugger *debugger = console->debugger;
    uint32_t thread = debugger->thread, count = machine_thread_count(debugger->machine);
    if (strchr(rest, ',') ? !find_thread(console, rest, &thread, error)
                          : !console_read_number(rest, 0, count - 1, &thread, error))
        return false;
    struct machine_thread state;
    machine_thread(debugger->machine, thread, &state);
    debugger->thread = thread;
    console->frame = 0;
    terminal_print(&console->terminal, STYLE_PLAIN, "Thread %u: %s, %s\n", thread,
                   session_thread_name(console->session, thread).text,
                   session_thread_state(&state));
    console_show_frame(console, true);
    console_show_displays(console);
    return true;
}
