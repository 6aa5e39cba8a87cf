// `drawscope debug` at a terminal, with gdb's habits.
#pragma once

#include "app/debug/report.h"

bool console_run(struct document *document, const struct options *options, struct error *error);

// -- For the files of commands --

struct console {
    struct session *session;
    struct debugger *debugger;
    struct terminal terminal;
    watch_list displays;
    uint32_t frame;
    uint32_t last_breakpoint;
    struct source_place listed; // where `list` goes on from; no place after a stop
    bool is_done;
};

// `rest` is what follows the command's name. `variant` is the table's.
typedef bool console_action(struct console *console, const char *rest, int variant,
                            struct error *error);

// console_move.c
console_action console_move, console_restart, console_until, console_break, console_delete,
    console_frame, console_thread;
// console_look.c
console_action console_print, console_across, console_display, console_undisplay, console_backtrace,
    console_list, console_info;

struct vantage console_vantage(const struct console *console);
void console_show_displays(struct console *console);
// A whole number from `least` to `most`; `number` stays as it is if the text is empty.
bool console_read_number(const char *text, uint32_t least, uint32_t most, uint32_t *number,
                         struct error *error);
