#include "app/cli/help.h"

#include <string.h>

#include "app/cli/arguments.h"
#include "app/cli/command.h"
#include "app/table.h"

static void print_heading(const char *heading, const struct terminal *terminal)
{
    fputc('\n', terminal->out);
    terminal_print(terminal, STYLE_STRONG, "%s\n", heading);
}

static void print_examples(const char *lines, const struct terminal *terminal)
{
    print_heading("Examples", terminal);
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        terminal_print(terminal, STYLE_PLAIN, "  %.*s\n", (int)(end - lines), lines);
}

static void add_command(struct table *table, const struct usage *usage)
{
    table_text(table, STYLE_ACCENT, usage->name);
    table_text(table, STYLE_PLAIN, usage->summary);
}

void help_print_overview(const struct terminal *terminal)
{
    fputs("Drawscope captures a frame of any OpenGL, GLES, Vulkan or Direct3D program,\n"
          "replays it exactly, and shows why it is wrong and why it is slow.\n",
          terminal->out);
    print_heading("Usage", terminal);
    fputs("  drawscope COMMAND [OPTIONS]\n  drawscope --version\n", terminal->out);

    print_heading("Commands", terminal);
    struct table table = {.alignments = "ll", .indent = 2};
    for (const struct command *const *command = command_table; *command; command++)
        add_command(&table, &(*command)->usage);
    for (const struct query *const *query = query_table; *query; query++)
        add_command(&table, &(*query)->usage);

    table_flush(&table, terminal);

    print_examples("drawscope capture --frame 300 -o frame.dscap -- glxgears\n"
                   "drawscope profile frame.dscap\n"
                   "drawscope image frame.dscap --event 12 -o partway.png\n",
                   terminal);
    fputs("\nEvery command takes --json and --help. Exit status: 0 done, 1 a check said no,\n"
          "2 wrong usage, 3 it could not be done.\n",
          terminal->out);
}

void help_print_command(const struct usage *usage, const struct terminal *terminal)
{
    fprintf(terminal->out, "%s.\n\n%s", usage->summary, usage->details);
    print_heading("Usage", terminal);
    fprintf(terminal->out, "  drawscope %s [OPTIONS]%s%s\n", usage->name,
            *usage->operands ? " " : "", usage->operands);

    print_heading("Options", terminal);
    struct table table = {.alignments = "ll", .indent = 2};
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &option_rows[id];
        if (!((usage->options | ARGUMENTS_COMMON) & UINT64_C(1) << id))
            continue;
        const char letter[] = {'-', row->letter, ',', ' ', 0};
        table_format(&table, STYLE_ACCENT, "%s--%s%s%s", row->letter ? letter : "", row->name,
                     row->value ? " " : "", row->value ? row->value : "");
        table_text(&table, STYLE_PLAIN, row->help);
    }
    table_flush(&table, terminal);
    print_examples(usage->examples, terminal);
}
