#include "app/debug/console.h"

#include <errno.h>
#include <histedit.h>
#include <signal.h>
#include <string.h>

#include "app/signals.h"
#include "app/table.h"

enum {
    HISTORY_SIZE = 1000
};

static console_action help, quit;

// A name may be cut short. Of those that then fit, the first is meant.
static const struct console_command {
    const char *name, *alias, *operands, *help;
    console_action *act;
    int variant;
    bool repeats; // on an empty line
} commands[] = {
    {"step", "s", "[N]", "to the next line, into functions", console_move, MOTION_IN, true},
    {"next", "n", "[N]", "to the next line, over functions", console_move, MOTION_OVER, true},
    {"finish", "fin", "", "out of this function", console_move, MOTION_OUT, true},
    {"continue", "c", "[N]", "on to a breakpoint", console_move, MOTION_CONTINUE, true},
    {"until", "u", "PLACE", "on to a line or a function", console_until, 0, false},
    {"run", "r", "", "from the beginning, to a breakpoint", console_restart, MOTION_CONTINUE,
     false},
    {"start", "", "", "from the beginning, to the first line", console_restart, MOTION_IN, false},
    {"reverse-step", "rs", "[N]", "step, backwards", console_move, MOTION_BACK, true},
    {"reverse-next", "rn", "[N]", "next, backwards", console_move, MOTION_BACK_OVER, true},
    {"reverse-finish", "rf", "", "back to this function's call", console_move, MOTION_BACK_OUT,
     true},
    {"reverse-continue", "rc", "[N]", "back to a breakpoint", console_move, MOTION_REVERSE, true},
    {"break", "b", "[PLACE] [if COND]", "stop at a line or a function", console_break, 0, false},
    {"delete", "d", "[N]", "remove a breakpoint, or all", console_delete, 0, false},
    {"print", "p", "EXPRESSION", "show a GLSL expression", console_print, 0, false},
    {"across", "a", "EXPRESSION", "show it for every thread", console_across, 0, false},
    {"display", "watch", "EXPRESSION", "show it at each stop", console_display, 0, false},
    {"undisplay", "", "[N]", "stop showing one, or all", console_undisplay, 0, false},
    {"backtrace", "bt", "", "the call stack", console_backtrace, 0, false},
    {"where", "", "", NULL, console_backtrace, 0, false},
    {"advance", "", "", NULL, console_until, 0, false},
    {"frame", "f", "[N]", "look from a frame of the stack", console_frame, 0, false},
    {"up", "", "", "look from the caller", console_frame, 1, true},
    {"down", "", "", "look from the function that it called", console_frame, -1, true},
    {"thread", "t", "[N | X,Y,Z]", "follow another thread of the group", console_thread, 0, false},
    {"list", "l", "[LINE]", "the source", console_list, 0, true},
    {"info", "i", "WHAT", "locals, globals, threads, breakpoints, outputs or findings",
     console_info, 0, false},
    {"help", "h", "", "this list", help, 0, false},
    {"quit", "q", "", "leave", quit, 0, false},
    {"exit", "", "", NULL, quit, 0, false},
};

static bool help(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)rest, (void)variant, (void)error;
    struct table table = {.alignments = "lll"};
    ARRAY_EACH(command, commands) {
        if (!command->help)
            continue;
        table_format(&table, STYLE_ACCENT, "%s %s", command->name, command->operands);
        table_text(&table, STYLE_FAINT, command->alias);
        table_text(&table, STYLE_PLAIN, command->help);
    }
    table_flush(&table, &console->terminal);
    return true;
}

static bool quit(struct console *console, const char *rest, int variant, struct error *error)
{
    (void)rest, (void)variant, (void)error;
    return console->is_done = true;
}

bool console_read_number(const char *text, uint32_t least, uint32_t most, uint32_t *number,
                         struct error *error)
{
    unsigned long long given = strtoull(text, NULL, 10);
    if (*text && (text[strspn(text, "0123456789")] || given < least || given > most))
        return FAIL(error, ERROR_USAGE, "Give a number from %u to %u, not \"%s\".", least, most,
                    text);
    *number = *text ? (uint32_t)given : *number;
    return true;
}

static const struct console_command *find_command(const char *word, size_t size)
{
    ARRAY_EACH(command, commands)
        if (strlen(command->alias) == size && !strncmp(command->alias, word, size))
            return command;
    ARRAY_EACH(command, commands)
        if (!strncmp(command->name, word, size))
            return command;
    return NULL;
}

// Returns the command, if an empty line is to repeat it.
static const struct console_command *obey(struct console *console, const char *line,
                                          const struct console_command *last)
{
    size_t size = strcspn(line, " \t(");
    const struct console_command *command = !*line ? last : size ? find_command(line, size) : NULL;
    struct error error = {0};
    signals_interrupted = false;
    if (command)
        command->act(console, line + size + strspn(line + size, " \t"), command->variant, &error);
    else if (*line)
        error_set(&error, ERROR_USAGE, "There is no command \"%.*s\". `help` lists them.",
                  (int)MINIMUM(size ?: 1, 40), line);
    terminal_wrap(&console->terminal, STYLE_BAD, 0, error.message);
    return command && command->repeats && !error.code ? command : NULL;
}

static void offer(const char *name, const char *word, size_t size, struct bytes *common,
                  size_t *count)
{
    if (strncmp(name, word, size) != 0)
        return;
    if (!(*count)++)
        bytes_print(common, "%s", name + size);
    size_t same = 0;
    while (same < common->size && common->data[same] == (uint8_t)name[size + same])
        same++;
    common->data[common->size = same] = 0;
}

// Completes a command, or after one the name of a variable in scope or of a function.
static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    struct console *console;
    el_get(editor, EL_CLIENTDATA, &console);
    const LineInfo *line = el_line(editor);
    const char *word = line->cursor;
    while (word > line->buffer && !strchr(" ([.,+*/<>=!&|?:", word[-1]))
        word--;
    size_t size = (size_t)(line->cursor - word), count = 0;
    struct bytes common = {0};
    struct vantage vantage = console_vantage(console);
    if (word == line->buffer) {
        ARRAY_EACH(command, commands)
            offer(command->name, word, size, &common, &count);
    } else {
        VECTOR_EACH(variable, &vantage.map->variables)
            if (source_map_is_visible(variable, vantage.at))
                offer(variable->name, word, size, &common, &count);
        VECTOR_EACH(function, &vantage.map->functions)
            offer(function->name, word, size, &common, &count);
    }
    struct bytes safe = {0};
    text_escape(&safe, (const char *)common.data ?: "", common.size, "");
    bytes_print(&safe, "%s", count == 1 && word == line->buffer ? " " : "");
    bool has_added = safe.size && !el_insertstr(editor, (const char *)safe.data);
    bytes_release(&common);
    bytes_release(&safe);
    return has_added ? CC_REFRESH : CC_REFRESH_BEEP;
}

static char *prompt(EditLine *editor)
{
    (void)editor;
    return (char *)"(drawscope) ";
}

static void note_interrupt(int number)
{
    (void)number;
    signals_interrupted = true;
}

static char *trimmed(const char *line)
{
    line += strspn(line, " \t");
    size_t size = strlen(line);
    while (size && strchr(" \t\r\n", line[size - 1]))
        size--;
    return memory_copy(line, size);
}

static void converse(struct console *console, EditLine *editor, History *past)
{
    const struct console_command *last = NULL;
    while (!console->is_done && !fflush(stdout)) {
        int count;
        signals_interrupted = false;
        const char *given = el_gets(editor, &count);
        if (!given) {
            // Ctrl-C drops the line, and Ctrl-D leaves.
            console->is_done = !signals_interrupted;
            fputc('\n', stdout);
            continue;
        }
        char *line = trimmed(given);
        if (*line)
            history(past, &(HistEvent){0}, H_ENTER, line);
        last = obey(console, line, last);
        free(line);
    }
}

static void edit_lines(struct console *console)
{
    EditLine *editor = el_init("drawscope", stdin, stdout, stderr);
    History *past = history_init();
    history(past, &(HistEvent){0}, H_SETSIZE, HISTORY_SIZE);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_CLIENTDATA, console);
    el_set(editor, EL_ADDFN, "complete", "Complete a name", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    converse(console, editor, past);
    history_end(past);
    el_end(editor);
}

bool console_run(struct document *document, const struct options *options, struct error *error)
{
    // With no SA_RESTART, so that it ends a read at the prompt too.
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
    struct console console = {.session = session_open(document, options, error),
                              .terminal = terminal_of(stdout),
                              .last_breakpoint = (uint32_t)options->breaks.count};
    console.debugger = console.session ? console.session->debugger : NULL;
    bool worked =
        console.session && session_add_breakpoints(console.debugger, &options->breaks, error) &&
        session_add_watches(console.session->map, &options->watches, &console.displays, error);
    if (worked) {
        report_print_heading(console.session, &console.terminal);
        terminal_print(&console.terminal, STYLE_FAINT, "`help` lists the commands.\n");
        worked = console_restart(&console, "", options->breaks.count ? MOTION_CONTINUE : MOTION_IN,
                                 error);
    }
    if (worked)
        edit_lines(&console);
    session_release_watches(&console.displays);
    return worked;
}
